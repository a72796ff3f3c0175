// Players' names, and the rows of a list of moves, for any game.

import { h } from "../core/dom.js";
import { button } from "../core/widgets.js";

/**
 * @import { Scene } from "./families.js"
 * @import { View } from "../core/dom.js"
 */

/** @type {(seat: { name: string, colour: string }, sign?: View) => View} */
export const named = ({ name, colour }, sign) =>
  h(
    "span",
    { class: "player" },
    sign ?? h("i", { class: "dot", style: `background: ${colour}` }),
    h("bdi", {}, name),
  );

/** @type {(move: string, contents: View, scene: Scene) => View} */
export function moveButton(move, contents, { advice, marks, onMove }) {
  const worth = advice?.moves.find((each) => each.move === move);
  const mark = marks?.[move];
  const kind = mark?.kind ?? (worth && worth === advice?.moves[0] ? "best" : "");
  const beside = h(
    "span",
    { class: "worth" },
    worth?.text,
    h("small", {}, mark?.word ?? worth?.gap),
  );
  return button(`move:${move}`, [contents, beside], () => onMove?.(move), {
    class: `move ${kind}`,
    "aria-disabled": !onMove && "true",
  });
}

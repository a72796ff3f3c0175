// The list of a game's moves.

import { h } from "../core/dom.js";
import { button } from "../core/widgets.js";
import { familyOf } from "./families.js";
import { named } from "./seats.js";

/**
 * @param {import("../core/api.js").Position} position
 * @param {import("../core/api.js").ListedMove[]} moves
 * @param {(index: number) => unknown} onChoose
 * @param {number} [current]
 */
export function historyList(position, moves, onChoose, current) {
  const isShared = !familyOf(position).ownBoards;
  const items = moves.map(({ seat, draw, move }, index) => {
    const parts = [
      h("small", {}, index + 1),
      isShared && named(position.seats[seat]),
      h("span", {}, draw),
      h("b", {}, move),
    ];
    const props = { "aria-current": index === current && "step" };
    return h(
      "li",
      {},
      button(`turn:${index + 1}`, parts, () => onChoose(index), props),
    );
  });
  return h("ol", { class: isShared ? "history shared" : "history" }, items);
}

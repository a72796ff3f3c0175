// The frame in which any game is shown: the bar, the board and the dock fill the first screen.

import { h } from "../core/dom.js";
import { noticeView } from "../core/notices.js";
import { router } from "../core/router.js";
import { Store } from "../core/store.js";
import { button } from "../core/widgets.js";
import { familyOf, hasRivalBoards } from "./families.js";

/**
 * @import { Position } from "../core/api.js"
 * @import { View } from "../core/dom.js"
 * @import { Scene } from "./families.js"
 */

const room = new Store({ frame: [1, 1] });
const observer = new ResizeObserver(([{ contentRect }]) => {
  if (contentRect.width) room.set({ frame: [contentRect.width, contentRect.height] });
});
/** @type {Element | null} */
let observed = null;

/** To be called after each drawing, as a board's layout depends on its room. */
export function measureBoard() {
  const board = document.getElementById("board");
  if (board === observed) return;
  observer.disconnect();
  if (board) observer.observe(board);
  observed = board;
}

/**
 * @param {Position} position
 * @param {Scene} scene
 * @param {object} parts
 * @param {View} parts.bar
 * @param {View} parts.status
 * @param {View} parts.choices
 * @param {View} [parts.aside] a smaller line of the status
 * @param {View} [parts.tools] beside the status
 * @param {View} [parts.details]
 * @param {View} [parts.board] in place of the family's
 * @param {((seat: number) => unknown) | null} [parts.onSeat]
 */
export function stage(position, scene, parts) {
  const count = hasRivalBoards(position) && "onSeat" in parts ? position.seats.length : null;
  const board = parts.board ?? familyOf(position).board(position, { ...scene, ...room.state });
  return h(
    "div",
    { class: "stage", "data-family": position.family, "data-seats": count },
    parts.bar,
    h("div", { id: "board" }, board),
    h(
      "section",
      { id: "dock", "aria-label": "Your turn" },
      count && seats(position, scene, parts.onSeat),
      h(
        "div",
        { id: "prompt" },
        h("p", { id: "status", role: "status" }, h("span", {}, parts.status), parts.aside),
        parts.tools,
      ),
      h("div", { id: "choices" }, parts.choices),
    ),
    h("div", { id: "notices", role: "alert" }, !router.state.dialog && noticeView(true)),
    h("div", { id: "details" }, parts.details),
  );
}

/** @type {(position: Position, scene: Scene, onSeat?: ((seat: number) => unknown) | null) => View} */
const seats = (position, { advice }, onSeat) =>
  h(
    "div",
    { id: "seats", role: "group", "aria-label": "Standings: points, and the chance to win" },
    position.seats.map(({ name, colour, total, match_total: all, has_placed: hasPlaced }, seat) => {
      const points =
        all === null || all === total
          ? total
          : position.seats.length > 4
            ? all
            : `${all - total}+${total}`;
      const contents = [
        h("span", {}, hasPlaced && "✓ ", h("bdi", {}, name)),
        h("span", {}, h("b", {}, points), " ", h("small", {}, advice?.values[seat])),
      ];
      return button(`showSeat:${seat}`, contents, () => onSeat?.(seat), {
        style: `--seat: ${colour}`,
        title: all !== null && `${total} in this round, ${all} in the match`,
        "aria-pressed": String(seat === position.mover),
        disabled: !onSeat,
      });
    }),
  );

/**
 * The draw in hand. The list beside it keeps its place for as long as `key` stays.
 * @type {(position: Position, beside: View, under?: View, key?: string) => View}
 */
export const hand = (position, beside, under, key = `${position.progress} ${position.draw}`) =>
  h(
    "div",
    { class: "in-hand", key },
    h("div", { class: "held" }, familyOf(position).drawPicture(position), under),
    h("div", { class: "moves" }, beside),
  );

/** @type {(scene: Scene) => View} How the values were found. */
export const foresight = ({ advice, isThinking }) =>
  advice && h("small", { class: isThinking && "thinking" }, advice.foresight);

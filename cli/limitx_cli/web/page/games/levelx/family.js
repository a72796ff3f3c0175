// Level X: the table that is played at, and its moves.

import { h } from "../../core/dom.js";
import { card, table } from "../../core/widgets.js";
import { moveButton } from "../seats.js";
import { die, groupedDice, picker, sum } from "./dice.js";
import { boardOf, piece, player, rowsPicture } from "./rows.js";

/**
 * @import { Advice, Grouping, Position } from "../../core/api.js"
 * @import { View } from "../../core/dom.js"
 * @import { Family } from "../families.js"
 */

/** @type {Family["board"]} */
function board(position, { advice }) {
  const { recent, last_round: isLastRound, bonuses_left: bonuses } = boardOf(position);
  const latest = recent.map(({ seat, move }) =>
    h("span", { class: "player" }, piece(position, seat), move),
  );
  return [
    rowsPicture(position),
    h(
      "div",
      { class: "tidings" },
      h("p", { role: "group", "aria-label": "Latest moves" }, latest),
      isLastRound && !position.finished && h("b", { class: "last-round" }, "Last round"),
      h(
        "p",
        { role: "group", "aria-label": "Bonus tiles left" },
        bonuses.map((points) => h("b", { class: "bonus" }, points)),
      ),
    ),
    holdings(position, advice),
  ];
}

/** @type {(position: Position, advice?: Advice | null) => View} */
function holdings(position, advice) {
  const own = boardOf(position);
  const rows = own.holdings.map(({ chips, bonuses }, seat) => [
    [
      h("span", { class: "turn" }, seat === position.mover && !position.finished && "▸"),
      player(position, seat),
    ],
    ...chips.map((count) => count || "·"),
    sum(bonuses) || "·",
    h("b", { class: "total" }, position.seats[seat].total),
    ...(advice ? [advice.values[seat]] : []),
  ]);
  const chips = own.rows.map(({ number }) => h("b", {}, number));
  const headings = ["", ...chips, "Bonus", "Score", ...(advice ? ["Win"] : [])];
  return h("div", { class: advice ? "holdings advised" : "holdings" }, table(headings, rows));
}

/** @param {Grouping} option */
const turn = (option) =>
  h(
    "span",
    { class: "what" },
    groupedDice(option),
    h("span", { class: "effects" }, option.results.join("; ")),
  );

/** @type {Family["moves"]} */
function moves(position, scene) {
  const { options } = boardOf(position);
  const { order, isThinking } = scene;
  // Until the quick answer is in, a list would only be reordered under the player's finger.
  if (isThinking && !order) return null;
  const place = (/** @type {Grouping} */ { move }) => (order?.indexOf(move) ?? -1) + 1 || Infinity;
  const sorted = [...options].sort(
    (a, b) => place(a) - place(b) || Number(!a.groups.length) - Number(!b.groups.length),
  );
  return sorted.map((option) => moveButton(option.move, turn(option), scene));
}

/** @type {Family["picture"]} */
function picture(position, marks = {}) {
  const keys = boardOf(position)
    .options.filter(({ move }) => marks[move])
    .map((option) => {
      const { kind, word } = marks[option.move];
      return h("p", { class: "key" }, h("b", { class: kind }, word), groupedDice(option));
    });
  /** @type {(row: number, field: number) => { kind: string }} */
  const look = (row, field) => ({
    kind: Object.values(marks)
      .filter(({ steps }) => steps?.some(([r, f]) => r === row && f === field))
      .map(({ kind }) => kind)
      .join(" "),
  });
  return [keys, rowsPicture(position, { look })];
}

/** @type {Family} */
export const levelx = {
  ownBoards: false,
  board,
  picker,
  moves,
  picture,
  drawPicture: (position) =>
    h("span", { class: "roll" }, ...boardOf(position).dice.map((face) => die(face))),
  details(position) {
    const turns = boardOf(position).recent.map((option) =>
      h("div", { class: "recent" }, player(position, option.seat), turn(option)),
    );
    return turns.length > 0 && !position.finished && card("Latest turns", turns);
  },
  prompt: (position) =>
    h("span", { class: "whose" }, player(position, position.mover), !position.draw && "to roll"),
  example: ({ draw }) => (draw ? "rows" : "1134"),
};

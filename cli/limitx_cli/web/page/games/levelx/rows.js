// The board of Level X: its rows, and the players' pieces.

import { h } from "../../core/dom.js";
import { named } from "../seats.js";

/**
 * @import { LevelXBoard, Position, Row } from "../../core/api.js"
 * @import { Props, View } from "../../core/dom.js"
 */

/** @param {Position} position */
export const boardOf = (position) => /** @type {LevelXBoard} */ (position.board);

/** @type {(position: Position, seat: number) => View} It has a number as well as a colour. */
export const piece = ({ seats }, seat) =>
  h("span", { class: "piece", key: seat, style: `background: ${seats[seat].colour}` }, seat + 1);

/** @type {(position: Position, seat: number) => View} */
export const player = (position, seat) =>
  named(position.seats[seat], position.finished ? undefined : piece(position, seat));

/** @param {Row} row */
const pile = ({ stack }) =>
  h(
    "div",
    { class: "pile" },
    stack ? `${stack} left` : "closed",
    h("span", {}, ...Array.from({ length: stack }, () => h("i", {}))),
  );

/**
 * @param {Position} position
 * @param {object} options
 * @param {Row[]} [options.rows]
 * @param {(row: number, field: number) => { kind?: string, control?: Props }} [options.look]
 * @param {(row: Row) => View} [options.end]
 */
export function rowsPicture(position, { rows = boardOf(position).rows, look, end = pile } = {}) {
  /** @type {(row: Row, place: number) => View} */
  const field = ({ number, fields, pieces }, place) => {
    const isLast = place === fields;
    const seats = [...pieces.keys()].filter((seat) => pieces[seat] === place);
    const holders = seats.map((seat) => `, ${position.seats[seat].name}`).join("");
    const { kind = "", control } = look?.(number, place) ?? {};
    const props = {
      class: `field ${isLast ? "last" : ""} ${seats.length > 2 ? "crowded" : ""} ${kind}`,
      style: `grid-column: ${place - fields - 3}`,
      role: "img",
      ...control,
      "aria-label": `Row ${number}, field ${isLast ? "X" : place}${holders}`,
    };
    const standing = pieces.map((at, seat) => at === place && piece(position, seat));
    return h("div", props, standing, !seats.length && (isLast ? "X" : number));
  };
  const drawn = rows.map((row) =>
    h(
      "div",
      { class: row.stack ? "row" : "row closed" },
      h("b", { class: "chip" }, row.number),
      Array.from({ length: row.fields }, (_, index) => field(row, index + 1)),
      end(row),
    ),
  );
  return h("div", { class: "rows", role: "group", "aria-label": "Board" }, drawn);
}

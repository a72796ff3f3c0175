// The three stripes of a tile: naming a tile by them, and showing one.

import { h } from "../../core/dom.js";
import { button } from "../../core/widgets.js";
import { DIRECTIONS, boardOf } from "./hexagons.js";

/**
 * @import { TileBoard } from "../../core/api.js"
 * @import { Family, Picked } from "../families.js"
 */

const DIRECTION_ICONS = ["M0-9V9", "M-8 4.5 8-4.5", "M-8-4.5 8 4.5"];

/** @param {number} way */
export const directionIcon = (way) =>
  h(
    "svg",
    { class: "direction", viewBox: "-12 -12 24 24", role: "img", "aria-label": DIRECTIONS[way] },
    h("path", { d: DIRECTION_ICONS[way] }),
  );

/** @type {(board: TileBoard, picked: Picked) => number} The tiles left that have these numbers. */
export const countMatching = ({ left, tiles }, picked) =>
  left.filter((name) =>
    tiles[name].numbers.every((number, way) => Number(picked[way] ?? number) === number),
  ).length;

/** @type {(picked: Picked, way: number, number: number) => Picked} */
export const withNumber = (picked, way, number) =>
  DIRECTIONS.map((_, each) => (each === way ? String(number) : (picked[each] ?? null)));

/** @type {Family["picker"]} */
export function picker(position, { picked, onPick, offersAll }) {
  const board = boardOf(position);
  /** @type {(way: number, number: number) => import("../../core/dom.js").View} */
  const choice = (way, number) => {
    const parts = withNumber(picked, way, number);
    const draw = parts.every(Boolean) ? parts.join("-") : null;
    return button(`pick:${way}:${number}`, number, () => onPick(parts, draw), {
      style: `--stripe: ${board.colours[number]}`,
      "aria-pressed": String(Number(picked[way]) === number),
      "data-repeatable": !draw,
      disabled: !offersAll && !countMatching(board, parts),
    });
  };
  const rows = DIRECTIONS.map((name, way) => {
    const numbers = new Set(Object.values(board.tiles).map((tile) => tile.numbers[way]));
    return h(
      "div",
      { class: "numbers", role: "group", "aria-label": `${name} stripe` },
      directionIcon(way),
      [...numbers].sort((a, b) => a - b).map((number) => choice(way, number)),
    );
  });
  return h("div", { class: "tile-picker", key: "picker" }, rows);
}

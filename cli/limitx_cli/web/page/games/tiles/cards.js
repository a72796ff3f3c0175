// What stands below the board of a tile game: the lines, the tiles left and what has scored.

import { h } from "../../core/dom.js";
import { card, quiet, table } from "../../core/widgets.js";
import { DIRECTIONS, boardOf, boardPicture, tilePicture } from "./hexagons.js";
import { countMatching, directionIcon, withNumber } from "./stripes.js";

/**
 * @import { TileBoard } from "../../core/api.js"
 * @import { View } from "../../core/dom.js"
 */

/** @type {(board: TileBoard, number: number | null) => View} */
const swatch = ({ colours }, number) =>
  number !== null && h("b", { class: "swatch", style: `background: ${colours[number]}` }, number);

/** @type {import("../families.js").Family["details"]} */
export function details(position) {
  const board = boardOf(position);
  const { rival, opponent } = position.practice ?? {};
  const scored = board.scored.map(({ number, text, points }) => [
    [swatch(board, number), " ", text],
    points,
  ]);
  return [
    !position.finished && [linesAlive(board), tilesLeft(board)],
    scored.length > 0 &&
      card(`What scored: ${position.seats[position.mover].total}`, table(null, scored)),
    rival && card(`${opponent}: ${rival.seats[0].total}`, boardPicture(boardOf(rival))),
  ];
}

/** @param {TileBoard} board */
function linesAlive(board) {
  const rows = board.lines
    .filter((line) => line.state === "alive")
    .map((line) => ({ ...line, number: line.number ?? 0, way: DIRECTIONS.indexOf(line.direction) }))
    .sort((a, b) => Number(a.scrapyard) - Number(b.scrapyard) || b.number - a.number)
    .map(({ number, way, cells, needed }) => [
      [swatch(board, number), directionIcon(way), `${cells[0]}–${cells.at(-1)}`],
      needed,
      countMatching(board, withNumber([], way, number)),
    ]);
  const untouched = board.lines.filter((line) => line.state === "empty").length;
  return card(
    `Lines alive: ${rows.length}`,
    rows.length > 0 && table(["Line", "Needs", "Tiles left"], rows),
    untouched > 0 && quiet(`Not yet begun: ${untouched}`),
  );
}

/** @param {TileBoard} board */
function tilesLeft(board) {
  const names = Object.keys(board.tiles);
  const slots = names.map((name) =>
    board.left.includes(name) ? tilePicture(board, name) : h("span", { class: "gone" }),
  );
  const style = `--across: ${names.length % 8 ? 9 : 8}`;
  return card(`Tiles left: ${board.left.length}`, h("div", { class: "bag", style }, slots));
}

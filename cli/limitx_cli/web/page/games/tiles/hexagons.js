// The boards of the tile games, as SVG. The measures come with the board.

import { h } from "../../core/dom.js";

/**
 * @import { BoardLine, Chance, Layout, Position, TileBoard, TileFace } from "../../core/api.js"
 * @import { Props, View } from "../../core/dom.js"
 * @typedef {object} Look of one cell
 * @property {string} [value]
 * @property {string} [word]
 * @property {string} [kind]
 * @property {number} [warmth] from 0 to 1
 * @property {string} [landing] the tile that is put there
 * @property {Props | null} [control] makes it a button
 */

export const DIRECTIONS = ["vertical", "rising", "falling"];

const MARGIN = 2;
const NUMBER_PLACE = 0.66; // of the way from a tile's centre to its edge
const TAG_PLACE = 0.78;
const SUN_RAYS = "M0-6V6M-6 0H6M-4.3-4.3 4.3 4.3M-4.3 4.3 4.3-4.3";
const MOON = "M1.3-5.2A5.4 5.4 0 1 0 5 2.1 4.5 4.5 0 0 1 1.3-5.2Z";

/** @param {Position} position */
export const boardOf = (position) => /** @type {TileBoard} */ (position.board);

/** @type {(x: number, y: number, kind: string, text: View) => View} */
export const label = (x, y, kind, text) => h("text", { x, y, class: kind }, text);

/** @type {(board: TileBoard, scale: number, props: Props) => View} */
const hexagon = ({ shapes }, scale, props) =>
  h("polygon", { points: shapes.corners, transform: `scale(${scale})`, ...props });

/**
 * The point at `part` of the way from the centre to the numbered end of a stripe.
 * @type {(board: TileBoard, way: number, part: number) => number[]}
 */
const along = ({ shapes }, way, part) =>
  shapes.stripe_ends[way].map((length) => +(length * part).toFixed(2));

/** @type {(board: TileBoard, frame?: number[]) => Layout} The one that is drawn largest there. */
export function bestLayout({ shapes }, frame = [1, 1]) {
  /** @param {Layout} layout */
  const scale = ({ size }) => Math.min(frame[0] / size[0], frame[1] / size[1]);
  return shapes.layouts.reduce((best, each) => (scale(each) > scale(best) ? each : best));
}

/** @type {(board: TileBoard, name: string, face?: TileFace) => View} One tile on its own. */
export function tilePicture(board, name, face = board.tiles[name]) {
  const { radius, apothem } = board.shapes;
  const viewBox = `${-radius} ${-apothem} ${2 * radius} ${2 * apothem}`;
  const props = { class: "tile-picture", viewBox, role: "img", "aria-label": describe(name, face) };
  return h("svg", props, tileShape(board, face, []));
}

/**
 * @param {TileBoard} board
 * @param {{ layout?: Layout, look?: (cell: string) => Look | undefined, extras?: View }} options
 */
export function boardPicture(board, { layout = bestLayout(board), look, extras } = {}) {
  /** @type {(name: string, index: number) => View} */
  const cell = (name, index) => {
    const lines = DIRECTIONS.map((way) =>
      board.lines.find((line) => line.direction === way && line.cells.includes(name)),
    );
    const marks = look?.(name) ?? {};
    const tile = board.placed[name] ?? marks.landing;
    const contents = tile ? describe(tile, board.tiles[tile]) : (marks.value ?? "empty");
    const props = {
      transform: `translate(${layout.centres[index]})`,
      role: "img",
      ...marks.control,
      key: name, // a cell stays itself, so that no tap on it is lost to a drawing
      "data-does": marks.control?.key,
      class: `cell ${marks.kind ?? ""}`,
      "data-cell": name,
      "aria-label": [`${name}: ${contents}`, marks.word].filter(Boolean).join(", "),
    };
    const tileProps = { key: tile, class: marks.landing ? "tile landing" : "tile" };
    return h(
      "g",
      props,
      tile
        ? h("g", tileProps, tileShape(board, board.tiles[tile], lines))
        : h("g", {}, emptyCell(board, name, lines, marks)),
      name === board.latest && hexagon(board, 0.94, { class: "latest" }),
      hexagon(board, 0.92, { class: "ring" }),
    );
  };
  const [width, height] = layout.size.map((length) => length + 2 * MARGIN);
  const viewBox = `${-MARGIN} ${-MARGIN} ${width} ${height}`;
  const props = { class: "boards", viewBox, role: "group", "aria-label": "Board" };
  return h("svg", props, board.cells.map(cell), extras);
}

/**
 * Each line runs on through its empty cells, the wider the likelier, and bears its chance.
 * @type {(board: TileBoard, layout: Layout, chances: Chance[]) => View}
 */
export function chanceMarks(board, { centres }, chances) {
  /** @type {(cell: string, line: Chance, part: number) => number[]} */
  const point = (cell, { direction }, part) =>
    along(board, DIRECTIONS.indexOf(direction), part).map(
      (length, axis) => length + centres[board.cells.indexOf(cell)][axis],
    );
  /** @param {Chance} line The middle of a cell stays free for its name. */
  const band = (line) => {
    const halves = line.empty.flatMap((cell) =>
      [1, -1].map((end) => `M${point(cell, line, 0.38 * end)}L${point(cell, line, end)}`),
    );
    const stroke = board.colours[line.number];
    return h("path", { d: halves.join(""), stroke, "stroke-width": 1.5 + 14 * line.chance });
  };
  /** @param {Chance} line */
  const tag = (line) =>
    h(
      "g",
      { transform: `translate(${point(line.at, line, TAG_PLACE)})` },
      h("rect", {
        x: -15,
        y: -7.5,
        width: 30,
        height: 15,
        rx: 5,
        fill: board.colours[line.number],
      }),
      label(0, 0, "number", line.text),
    );
  return h("g", { class: "chances" }, chances.map(band), chances.map(tag));
}

/** @type {(board: TileBoard, name: string, lines: (BoardLine | undefined)[], look: Look) => View} */
function emptyCell(board, name, lines, { value, word, warmth = 0 }) {
  const stubs = lines.map((line, way) => {
    if (line?.state !== "alive") return null;
    const ends = [1, -1].map((end) => [0.96, 0.82].map((part) => along(board, way, part * end)));
    const d = ends.map(([from, to]) => `M${from}L${to}`).join("");
    return h("path", { d, class: "stub", stroke: board.colours[line.number ?? 0] });
  });
  return [
    hexagon(board, 0.97, { class: "empty" }),
    warmth > 0 && hexagon(board, 0.97, { class: "warmth", opacity: warmth }),
    stubs,
    label(0, value ? -13 : word ? -7 : 0, "name", name),
    value && label(0, 1, "value", value),
    word && label(0, value ? 15 : 8, "word", word),
  ];
}

/**
 * A stripe whose line is dead is drawn thin and faint.
 * @type {(board: TileBoard, face: TileFace, lines: (BoardLine | undefined)[]) => View}
 */
function tileShape(board, { numbers, symbol, bonus }, lines) {
  const stripes = numbers.map((number, way) => {
    const isDead = lines[way]?.state === "dead";
    const d = `M${along(board, way, 0.97)}L${along(board, way, -0.97)}`;
    const [x, y] = along(board, way, NUMBER_PLACE);
    return {
      isDead,
      band: h("path", {
        d,
        class: isDead ? "stripe dead" : "stripe",
        stroke: board.colours[number],
      }),
      text: label(x, y, isDead ? "number dead" : "number", number),
    };
  });
  const layers = [...stripes].reverse().sort((a, b) => Number(b.isDead) - Number(a.isDead));
  return [
    hexagon(board, 0.97, { class: "ground" }),
    layers.map(({ band }) => band),
    symbol && h("circle", { r: 7.5, class: "hub" }),
    symbol === "sun" && h("g", { class: "sun" }, h("path", { d: SUN_RAYS }), h("circle", { r: 3 })),
    symbol === "moon" && h("path", { d: MOON, class: "moon" }),
    bonus > 0 && [
      h("rect", { x: -10, y: 14, width: 20, height: 13, rx: 5, class: `badge worth-${bonus}` }),
      label(0, 20.5, "number", bonus),
    ],
    stripes.map(({ text }) => text),
  ];
}

/** @type {(name: string, face: TileFace) => string} */
const describe = (name, { symbol, bonus }) =>
  [name, symbol, bonus && `bonus ${bonus}`].filter(Boolean).join(", ");

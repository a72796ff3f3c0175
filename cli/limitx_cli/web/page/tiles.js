// Take it to the Limit! and Take It Easy!: everything around the hexagons.

import { card, does, html, svg, table } from "./dom.js";
import { boardPicture, DIRECTIONS, tilePicture } from "./hexagons.js";

const LISTED_MOVES = 3;
const DIRECTION_ICONS = ["M0-9V9", "M-8 4.5 8-4.5", "M-8-4.5 8 4.5"];
const PARTS = { lines: "Lines", bonus: "Bonus", ray: "Ray", scrapyard: "ScrapYard" };

const figure = (name, value) => html("div", {}, html("dt", {}, name), html("dd", {}, value));

const span = (cells) => `${cells[0]}–${cells.at(-1)}`;

const swatch = (position, number) =>
  html("b", { class: "swatch", style: `background: ${position.colours[number]}` }, number);

const directionIcon = (way) =>
  svg(
    "svg",
    { class: "direction", viewBox: "-12 -12 24 24", role: "img", "aria-label": DIRECTIONS[way] },
    svg("path", { d: DIRECTION_ICONS[way] }),
  );

function numbersOf(position, way) {
  const numbers = new Set(Object.values(position.tiles).map((tile) => tile.numbers[way]));
  return [...numbers].sort((a, b) => a - b);
}

/** The tiles left that have these numbers, by direction; a gap matches any. */
const matching = (position, numbers) =>
  position.left.filter((name) =>
    position.tiles[name].numbers.every((number, way) => (numbers[way] ?? number) === number),
  );

const withNumber = (picked, way, number) => Object.assign([...picked], { [way]: number });

export function pick({ picked }, value) {
  const [way, number] = value.split(":").map(Number);
  const next = withNumber(picked, way, picked[way] === number ? null : number);
  const complete = DIRECTIONS.every((_, each) => next[each]);
  return { picked: next, draw: complete && next.join("-") };
}

export function example({ position, advice }) {
  if (!position.draw) return `or type ${position.left.at(-1) ?? ""}`;
  return advice ? `Enter for ${advice.moves[0].move}` : "or type a cell";
}

export function status({ position, advice, settingUp }) {
  const { draw, rival, score } = position;
  if (settingUp) return draw ? `Tap the cell of ${draw}` : "Add a tile, or tap one to lift it";
  if (position.finished) {
    return [
      "Final score: ",
      html("b", { id: "total" }, score.total),
      rival && verdict(score, rival.score),
    ];
  }
  if (!draw) return "Which tile was called?";
  return [`Place ${draw}`, advice && html("small", {}, advice.method)];
}

function verdict(own, rival) {
  const lead = own.total - rival.total;
  if (!lead) return ", a tie with the engine";
  return `, ${Math.abs(lead)} ${lead > 0 ? "ahead of" : "behind"} the engine`;
}

export function board(state) {
  const { position, advice, hints, settingUp } = state;
  const expects = hints && !position.finished && !settingUp;
  return [
    html(
      "dl",
      { class: "figures" },
      figure("Placed", `${Object.keys(position.board).length}/${position.cells.length}`),
      figure("Score", position.score.total),
      expects && figure("Expected", advice?.values[0] ?? "…"),
      position.rival && figure("Engine", position.rival.score.total),
    ),
    html("div", { class: "frame" }, boardPicture(position, { advice, settingUp, live: true })),
  ];
}

export function picker({ position, picked }) {
  const choice = (way) => (number) =>
    html(
      "button",
      {
        ...does("pick", `${way}:${number}`),
        style: `--stripe: ${position.colours[number]}`,
        "aria-pressed": String(picked[way] === number),
        disabled: !matching(position, withNumber(picked, way, number)).length,
      },
      number,
    );
  const row = (name, way) =>
    html(
      "div",
      { class: "numbers", role: "group", "aria-label": `${name} stripe` },
      directionIcon(way),
      numbersOf(position, way).map(choice(way)),
    );
  return html("div", { class: "tile-picker", "data-key": "picker" }, DIRECTIONS.map(row));
}

export function moves({ position, advice, seed, thinking }) {
  const choice = ({ move, text, gap, loss, effects }, rank) =>
    html(
      "button",
      { ...does("enter", move), class: rank ? "move" : "move best" },
      html("b", {}, move),
      html("span", { class: "effects" }, effects.join("; ")),
      html(
        "span",
        { class: "worth" },
        text,
        html("small", {}, rank ? (loss ? `−${gap}` : "tie") : "best"),
      ),
    );
  return html(
    "div",
    { class: "in-hand", "data-key": "moves" },
    html(
      "div",
      { class: "held" },
      tilePicture(position, position.draw),
      seed === null && html("button", does("dropDraw"), "Change"),
    ),
    html(
      "div",
      { class: "best-cells" },
      advice?.moves.slice(0, LISTED_MOVES).map(choice),
      !advice && !thinking && html("p", { class: "quiet" }, "Tap any empty cell."),
    ),
  );
}

export function result({ position: { score, rival } }) {
  const parts = score.scrapyard_standing ? Object.keys(PARTS) : ["lines"];
  const row = (name, each) =>
    [name, parts.map((part) => each[part]), html("b", {}, each.total)].flat();
  const rows = [row("You", score), ...(rival ? [row("Engine", rival.score)] : [])];
  return table(["", ...parts.map((part) => PARTS[part]), "Total"], rows);
}

export const details = ({ position }) => [
  position.rival &&
    card(`The engine's board: ${position.rival.score.total}`, boardPicture(position.rival)),
  !position.finished && [linesAlive(position), tilesLeft(position)],
  banked(position),
];

const lineName = (position, line) => [
  swatch(position, line.number),
  directionIcon(DIRECTIONS.indexOf(line.direction)),
  span(line.cells),
];

function linesAlive(position) {
  const rows = position.lines
    .filter((line) => line.state === "alive")
    .sort((a, b) => a.scrapyard - b.scrapyard || b.number - a.number)
    .map((line) => [
      lineName(position, line),
      line.needed,
      matching(position, withNumber([], DIRECTIONS.indexOf(line.direction), line.number)).length,
    ]);
  const untouched = position.lines.filter((line) => line.state === "empty").length;
  return card(
    `Lines alive: ${rows.length}`,
    rows.length > 0 && table(["Line", "Needs", "Tiles left"], rows),
    untouched > 0 && html("p", { class: "quiet" }, `Not yet begun: ${untouched}`),
  );
}

function tilesLeft(position) {
  const slot = (name) =>
    position.left.includes(name) ? tilePicture(position, name) : html("span", { class: "gone" });
  const names = Object.keys(position.tiles);
  const style = `--across: ${names.length % 8 ? 9 : 8}`;
  return card(
    `Tiles left: ${position.left.length}`,
    html("div", { class: "bag", style }, names.map(slot)),
  );
}

function banked(position) {
  const { score } = position;
  const scoring = ({ scrapyard, points }) => !scrapyard && points > 0;
  const rows = [
    ...score.complete_lines.filter(scoring).map((line) => [lineName(position, line), line.points]),
    ...score.bonus_tiles.filter(scoring).map((tile) => [`Bonus tile on ${tile.cell}`, tile.points]),
    score.ray > 0 && [`Ray ${span(score.ray_cells)}`, score.ray],
    score.scrapyard < 0 && ["ScrapYard", score.scrapyard],
  ].filter(Boolean);
  return rows.length > 0 && card(`Score: ${score.total}`, table(null, rows));
}

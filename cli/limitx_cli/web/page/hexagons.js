// The boards of the tile games, as SVG.

import { does, svg } from "./dom.js";

export const DIRECTIONS = ["vertical", "rising", "falling"];

const RADIUS = 32; // from a hexagon's centre to a corner
const APOTHEM = (RADIUS * Math.sqrt(3)) / 2;
const MARGIN = 4;
const STRIPE_ANGLES = [-90, 150, 30]; // towards the end that carries the number; y points down
const SCRAPYARD_OFFSET = { columns: 4.15, halfRows: 13 }; // tucked under the lower right edge
const SUN_RAYS = "M0-7V7M-7 0H7M-5-5 5 5M-5 5 5-5";
const MOON = "M1.5-6A6.2 6.2 0 1 0 5.8 2.4 5.2 5.2 0 0 1 1.5-6Z";

const polar = (length, degrees) =>
  [Math.cos, Math.sin].map((part) => +(length * part((degrees * Math.PI) / 180)).toFixed(2));

const hexagon = (radius, attributes) =>
  svg("polygon", {
    points: [0, 60, 120, 180, 240, 300].map((a) => polar(radius, a)).join(" "),
    ...attributes,
  });

const label = (x, y, kind, text) => svg("text", { x, y, class: kind }, text);

const at = ([x, y]) => ({ transform: `translate(${x} ${y})` });

function centre({ column, half_row, scrapyard }) {
  const { columns, halfRows } = scrapyard ? SCRAPYARD_OFFSET : { columns: 0, halfRows: 0 };
  return [RADIUS * (1 + 1.5 * (column + columns)), APOTHEM * (1 + half_row + halfRows)];
}

/** One tile on its own. */
export const tilePicture = (position, name) =>
  svg(
    "svg",
    {
      class: "tile-picture",
      viewBox: "-33 -29 66 58",
      role: "img",
      "aria-label": describe(position.tiles[name]),
    },
    tileShape(position, name, []),
  );

/** Both boards. With `live`, the cells that can be tapped are buttons. */
export function boardPicture(position, { advice = null, settingUp = false, live = false } = {}) {
  const ranked = advice?.moves ?? [];
  const heat = heatScale(ranked);
  const centres = position.cells.map(centre);
  const [width, height] = [RADIUS, APOTHEM].map(
    (edge, axis) => Math.max(...centres.map((point) => point[axis])) + edge + 2 * MARGIN,
  );
  const cells = position.cells.map(({ name }, index) => {
    const lines = DIRECTIONS.map((way) =>
      position.lines.find((line) => line.direction === way && line.cells.includes(name)),
    );
    const tile = position.board[name];
    const entry = ranked.find(({ move }) => move === name);
    const best = entry !== undefined && entry === ranked[0];
    const action = tile ? settingUp && "clearCell" : position.draw && "enter";
    const contents = tile ? describe(position.tiles[tile]) : (entry?.text ?? "empty");
    return svg(
      "g",
      {
        ...at(centres[index]),
        ...(live && action
          ? { ...does(action, name), role: "button", tabindex: 0 }
          : { role: "img" }),
        class: best ? "cell best" : "cell",
        "aria-label": `${name}: ${contents}${best ? ", best" : ""}`,
      },
      tile ? tileShape(position, tile, lines) : emptyCell(position, name, lines, entry, best, heat),
      name === position.history.at(-1)?.[1] && hexagon(RADIUS - 2, { class: "latest" }),
      hexagon(RADIUS - 2.5, { class: "ring" }),
    );
  });
  return svg(
    "svg",
    {
      class: "boards",
      viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`,
      role: "group",
      "aria-label": "Board",
    },
    cells,
    scrapyardLabel(position.score.scrapyard_standing, height),
  );
}

/** From 1 for the best move towards 0; the middling move sets the scale. */
function heatScale(ranked) {
  const typicalLoss = Math.max(ranked[ranked.length >> 1]?.loss ?? 0, 1);
  return (loss) => Math.exp((-2 * loss) / typicalLoss);
}

function emptyCell(position, name, lines, entry, best, heat) {
  const warmth = entry ? heat(entry.loss) : 0;
  const colour = `fill: hsl(${55 + 85 * warmth} ${70 - 12 * warmth}% ${95 - 35 * warmth}%)`;
  const stubs = lines.map((line, way) => {
    if (line?.state !== "alive") return null;
    const stub = (angle) => `M${polar(APOTHEM - 1, angle)}L${polar(APOTHEM - 5.5, angle)}`;
    const d = stub(STRIPE_ANGLES[way]) + stub(STRIPE_ANGLES[way] + 180);
    return svg("path", { d, class: "stub", stroke: position.colours[line.number] });
  });
  return [
    hexagon(RADIUS - 1, { class: "empty", style: entry && !best ? colour : null }),
    stubs,
    label(0, entry ? -11 : 0, "name", name),
    entry && label(0, 3, "value", entry.text),
    best && label(0, 15, "verdict", "BEST"),
  ];
}

/** A stripe whose line is dead is drawn thin and faint. */
function tileShape(position, name, lines) {
  const { numbers, symbol, bonus } = position.tiles[name];
  const stripes = numbers.map((number, way) => {
    const [x, y] = polar(APOTHEM - 0.9, STRIPE_ANGLES[way]);
    const dead = lines[way]?.state === "dead";
    const stroke = position.colours[number];
    return {
      dead,
      band: svg("path", {
        d: `M${x} ${y}L${-x} ${-y}`,
        class: dead ? "stripe dead" : "stripe",
        stroke,
      }),
      text: label(0.68 * x, 0.68 * y, dead ? "number dead" : "number", number),
    };
  });
  const layers = [...stripes].reverse().sort((a, b) => b.dead - a.dead);
  return [
    hexagon(RADIUS - 1, { class: "ground" }),
    layers.map(({ band }) => band),
    stripes.map(({ text }) => text),
    symbol && svg("circle", { r: 9, class: "ground" }),
    symbol === "sun" &&
      svg("g", { class: "sun" }, svg("path", { d: SUN_RAYS }), svg("circle", { r: 3.4 })),
    symbol === "moon" && svg("path", { d: MOON, class: "moon" }),
    bonus > 0 && [
      svg("rect", { x: -10, y: 12, width: 20, height: 13, rx: 6.5, class: `badge worth-${bonus}` }),
      label(0, 18.5, "number badge-text", bonus),
    ],
  ];
}

const describe = ({ name, symbol, bonus }) =>
  [name, symbol, bonus && `bonus ${bonus}`].filter(Boolean).join(", ");

function scrapyardLabel(yard, height) {
  if (!yard) return null;
  const verdict = {
    open: `${Math.max(yard.lines, yard.silver, yard.gold)} of ${yard.target}`,
    safe: "safe ✓",
    lost: `lost, −${yard.penalty}`,
  }[yard.state];
  return svg(
    "g",
    { ...at([RADIUS * 5.9, height - 2.9 * APOTHEM]), class: `yard ${yard.state}` },
    label(0, 0, "caption", "ScrapYard"),
    label(0, 22, "standing", verdict),
    label(0, 44, "caption", `lines ${yard.lines} · silver ${yard.silver} · gold ${yard.gold}`),
  );
}

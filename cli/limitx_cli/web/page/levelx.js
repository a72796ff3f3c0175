// Level X: the rows, the players, the dice and the moves.

import { card, does, html, svg, table } from "./dom.js";

const DICE = 4;
// For each face, its pips on a grid of three by three.
const PIPS = {
  1: [4],
  2: [2, 6],
  3: [2, 4, 6],
  4: [0, 2, 6, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
};

const die = (face, kind = "") =>
  svg(
    "svg",
    {
      class: `die ${kind}`,
      viewBox: "-13 -13 26 26",
      role: "img",
      "aria-label": `${face ?? "no die"} ${kind}`.trim(),
    },
    svg("rect", { x: -12, y: -12, width: 24, height: 24, rx: 5 }),
    PIPS[face]?.map((pip) =>
      svg("circle", { cx: 6.2 * ((pip % 3) - 1), cy: 6.2 * (Math.floor(pip / 3) - 1), r: 2.4 }),
    ),
  );

const piece = (seat) => html("span", { class: `piece seat-${seat}` }, seat + 1);

const named = (position, seat) =>
  html("span", { class: "player" }, piece(seat), html("bdi", {}, position.players[seat].name));

const roll = (draw) =>
  html(
    "span",
    { class: "roll" },
    draw.split(",").map((face) => die(face)),
  );

export function pick({ picked }, face) {
  const next = [...picked, face];
  return { picked: next, draw: next.length === DICE && next.join(",") };
}

export function example({ position, advice }) {
  if (!position.draw) return "or type 1134";
  return advice ? `Enter for ${advice.moves[0].move}` : "or type rows";
}

export function status({ position, advice }) {
  if (position.finished) {
    const winners = position.players.flatMap(({ share }, seat) =>
      share ? [named(position, seat)] : [],
    );
    return [winners.length > 1 ? "A shared win: " : "Winner: ", winners];
  }
  return [
    named(position, position.mover),
    position.draw ? roll(position.draw) : " to roll",
    position.draw && advice && html("small", {}, advice.method),
  ];
}

export function board({ position, advice, seed }) {
  const { bonuses_left: bonuses, last_round: lastRound } = position;
  return [
    html("div", { class: "rows", role: "group", "aria-label": "Board" }, position.rows.map(row)),
    html(
      "p",
      { class: "bonuses" },
      lastRound && html("b", { class: "last-round" }, "Last round"),
      bonuses.length ? "Bonus tiles left" : "No bonus tile left",
      bonuses.map((points) => html("b", { class: "bonus" }, points)),
    ),
    holdings(position, advice),
    seed !== null &&
      html("div", { class: "engine-turns" }, position.recent.filter(({ seat }) => seat).map(brief)),
  ];
}

const brief = (option) =>
  html("div", { class: "recent" }, piece(option.seat), "played", groupedDice(option));

function row({ number, fields, stack, pieces }) {
  const field = (_, index) => {
    const name = index + 1 === fields ? "X" : index + 1;
    const seats = pieces.flatMap((place, seat) => (place === index + 1 ? [seat] : []));
    const holders = seats.map((seat) => `, player ${seat + 1}`).join("");
    return html(
      "div",
      {
        class: name === "X" ? "field last" : "field",
        style: `grid-column: ${index - fields - 2}`,
        role: "img",
        "aria-label": `Row ${number}, field ${name}${holders}`,
      },
      seats.length ? seats.map(piece) : name === "X" ? name : number,
    );
  };
  const chips = Array.from({ length: stack }, () => html("i", {}));
  return html(
    "div",
    { class: stack ? "row" : "row closed" },
    html("b", { class: "chip" }, number),
    Array.from({ length: fields }, field),
    html("div", { class: "pile" }, stack ? `${stack} left` : "closed", html("span", {}, chips)),
  );
}

function holdings(position, advice) {
  const numbers = position.rows.map(({ number }) => number);
  const rows = position.players.map(({ chips, bonuses, total }, seat) => [
    [
      html("span", { class: "turn" }, seat === position.mover && !position.finished && "▸"),
      named(position, seat),
    ],
    ...numbers.map((number) => chips[number] || "·"),
    sum(bonuses) || "·",
    html("b", { class: "total" }, total),
    advice?.values[seat],
  ]);
  const headings = [
    "",
    ...numbers.map((number) => `${number}s`),
    "Bonus",
    "Score",
    advice && "Win",
  ];
  return html("div", { class: "holdings" }, table(headings, rows));
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function picker({ picked }) {
  const face = (number) =>
    html("button", { ...does("pick", number), "aria-label": number }, die(number));
  return html(
    "div",
    { class: "dice-picker", "data-key": "picker" },
    html(
      "div",
      { class: "faces", role: "group", "aria-label": "Dice" },
      Object.keys(PIPS).map(face),
    ),
    html(
      "div",
      { class: "tray" },
      Array.from({ length: DICE }, (_, index) => die(picked[index], picked[index] ? "" : "blank")),
      html("button", { ...does("unpick"), disabled: !picked.length }, "Erase"),
    ),
  );
}

/** The dice in their groups, with the 1s that are turned marked. */
function groupedDice({ groups, ones_to: onesTo }) {
  const turned = [...onesTo];
  const grouped = (face) => {
    const index = turned.indexOf(face);
    if (index >= 0) turned.splice(index, 1);
    return die(face, index >= 0 ? "turned" : "");
  };
  const group = (faces) =>
    html("span", { class: "group" }, faces.map(grouped), html("b", {}, sum(faces)));
  return html(
    "span",
    { class: "groups" },
    groups.length ? groups.map(group) : html("b", {}, "Pass"),
  );
}

// The picture of the dice says what a phrase such as "use 1+4" would.
const effects = (option) =>
  html(
    "span",
    { class: "effects" },
    option.effects.filter((phrase) => !phrase.startsWith("use ")).join("; "),
  );

export function moves({ position, advice, seed, thinking }) {
  const choice = ({ move, text }, rank) => {
    const option = position.options.find((each) => each.move === move);
    const best = Boolean(advice) && rank === 0;
    return html(
      "button",
      { ...does("enter", move), class: best ? "move best" : "move" },
      html("span", { class: "what" }, groupedDice(option), effects(option)),
      html("span", { class: "worth" }, text, best && html("small", {}, "best")),
    );
  };
  // Until the quick answer is in, a list would only be reordered under the player's finger.
  const listed = advice?.moves ?? (thinking ? [] : position.options);
  return html(
    "div",
    { class: "dice-moves", "data-key": `${position.history.length} ${position.draw}` },
    listed.map(choice),
    seed === null && html("button", does("dropDraw"), "Change the roll"),
  );
}

export function result({ position }) {
  const rows = position.players.map(({ bonuses, total }, seat) => [
    named(position, seat),
    total - sum(bonuses),
    sum(bonuses),
    html("b", {}, total),
  ]);
  return table(["", "Chips", "Bonus", "Total"], rows);
}

export function details({ position }) {
  const turn = (option) =>
    html(
      "div",
      { class: "recent" },
      named(position, option.seat),
      groupedDice(option),
      effects(option),
    );
  return position.recent.length > 0 && card("Latest turns", position.recent.map(turn));
}

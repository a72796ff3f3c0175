// Draws the state. A family of games supplies board, picker, moves, result and details.

import { byId, card, does, html, update } from "./dom.js";
import { holdsOwnDraw, state } from "./game.js";
import * as levelx from "./levelx.js";
import * as storage from "./storage.js";
import * as tiles from "./tiles.js";

const TITLES = { limit: "Limit", easy: "Take It Easy!", levelx: "Level X" };

export const familyOf = (position) => ({ tiles, levelx })[position.family];

export function render() {
  const { position, message, busy, thinking } = state;
  const focused = document.activeElement;
  document.body.dataset.family = position?.family ?? "";
  document.body.ariaBusy = busy;
  update(byId("bar"), bar(state));
  update(byId("message"), message);
  byId("prompt").hidden = !position;
  byId("status").classList.toggle("thinking", thinking && Boolean(position.draw));
  if (position) renderGame(familyOf(position));
  else update(byId("choices"), !busy && welcome());
  if (!focused.isConnected || focused.disabled) {
    const next = byId("choices").querySelector("button:enabled");
    next?.focus({ preventScroll: true });
  }
}

function renderGame(family) {
  const { position, advice, hints, seed, settingUp } = state;
  const over = position.finished && !settingUp;
  byId("entry-form").hidden = over;
  byId("entry").placeholder = family.example(state);
  redraw("board", [position, advice, hints], () => family.board(state));
  update(byId("status"), family.status(state));
  update(
    byId("choices"),
    over
      ? [family.result(state), afterwards(position)]
      : family[position.draw ? "moves" : "picker"](state),
  );
  redraw("details", [position.file, seed, settingUp], () => [
    family.details(state),
    !settingUp && history(position, seed),
  ]);
}

const drawnFrom = new Map();

/** For the large parts, which most taps leave as they are. */
function redraw(id, sources, contents) {
  if (sources.every((source, index) => source === drawnFrom.get(id)?.[index])) return;
  drawnFrom.set(id, sources);
  update(byId(id), contents());
}

function bar({ position, seed, hints, settingUp }) {
  const button = (action, label, more = {}) => html("button", { ...does(action), ...more }, label);
  if (settingUp) {
    return [
      html("h1", {}, "Set up a position"),
      button("resume", "Cancel"),
      button("endSetUp", "Done", { class: "primary" }),
    ];
  }
  if (!position) return [html("h1", {}, "limitx"), button("menu", "Menu")];
  return [
    html("h1", {}, TITLES[position.name], seed !== null && html("small", {}, "Practice")),
    button("undo", "Undo", { disabled: !position.history.length && !holdsOwnDraw() }),
    button("hints", hints ? "Hints on" : "Hints off", { class: hints ? "lit" : null }),
    button("menu", "Menu"),
  ];
}

const welcome = () =>
  html(
    "div",
    { class: "buttons" },
    storage.load("current") && html("button", does("resume"), "Try again"),
    html("button", does("upload"), "Upload"),
    html("button", { ...does("newGame"), class: "primary" }, "New game"),
  );

const afterwards = (position) =>
  html(
    "div",
    { class: "buttons" },
    position.history.length > 0 &&
      html("button", { ...does("review"), class: "primary" }, "Review"),
    html("button", does("download"), "Download"),
    html("button", does("newGame"), "New game"),
  );

const history = (position, seed) =>
  position.history.length > 0 &&
  card(
    seed === null ? "Moves" : `Moves, with seed ${seed}`,
    html(
      "ol",
      { class: "history" },
      position.history.map(([draw, move]) => html("li", {}, `${draw} `, html("b", {}, move))),
    ),
  );

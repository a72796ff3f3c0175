// The form for a new game.

import { byId } from "./dom.js";
import { add, askPosition, attempt } from "./session.js";
import { beginSetUp } from "./setup.js";
import { set, state } from "./state.js";

const form = byId("new-form");
const { game, mode, boards, seats, seed } = form.elements;
const nameFields = [...byId("names").children];

const practising = () => mode.value === "practice";
const counter = () => (game.value === "levelx" ? seats : boards);

/** In practice the player has the first seat, and the engine names the others. */
function names() {
  const count = Number(counter().value);
  return nameFields.slice(0, count).map((field, seat) => {
    if (practising() && seat) return count > 2 ? `Engine ${seat + 1}` : "Engine";
    return field.value.trim() || field.placeholder;
  });
}

function fit() {
  for (const each of [seats, boards]) each.hidden = each.disabled = each !== counter();
  const tableSetUp = mode.value === "setup" && boards.value !== "1";
  boards.setCustomValidity(tableSetUp ? "A set-up is of one board, so choose 1 player." : "");
  byId("seed").hidden = seed.disabled = !practising();
  nameFields.forEach((field, seat) => {
    field.hidden = field.disabled = seat >= (practising() ? 1 : Number(counter().value));
    field.placeholder = practising() ? "You" : `Player ${seat + 1}`;
  });
  const plain = names().map((name) => name.normalize().toLowerCase());
  nameFields.forEach((field, seat) => {
    const taken = plain.some((name, other) => other !== seat && name === plain[seat]);
    field.setCustomValidity(taken ? "Two players have this name." : "");
  });
}

export function prepareNewGame() {
  if (state.position) game.value = state.position.name;
  seed.value = "";
  fit();
}

function start(event) {
  event.preventDefault();
  const contents = { game: game.value, started: new Date().toISOString() };
  if (names().length > 1 || nameFields[0].value.trim()) {
    contents.players = names().map((name) => ({ name }));
  }
  const chosenSeed = seed.value || String(Math.floor(Math.random() * 1e6));
  if (practising()) contents.practice = { seed: chosenSeed };
  const file = JSON.stringify(contents);
  const fromPosition = mode.value === "setup";
  set({ dialog: null });
  attempt(async () => (fromPosition ? beginSetUp(file) : add(await askPosition("position", file))));
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "mode" && practising() && boards.value === "1") boards.value = "2";
  fit();
});
form.addEventListener("change", fit);
form.addEventListener("submit", start);

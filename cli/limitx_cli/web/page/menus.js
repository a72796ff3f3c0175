// The game menu and the form for a new game.

import { byId, does, html, offerFile, update } from "./dom.js";
import { attempt, replace, state } from "./game.js";
import * as storage from "./storage.js";

const form = byId("new-form");

export function openMenu() {
  const { position } = state;
  const item = (action, label) => html("button", does(action), label);
  update(
    byId("menu-items"),
    item("newGame", "New game"),
    position?.family === "tiles" && item("beginSetUp", "Set up a position"),
    position?.history.length > 0 && item("review", "Review the moves"),
    storage.load("current") && item("download", "Download the game file"),
    item("upload", "Upload a game file"),
    storage.load("previous") && item("previous", "Back to the previous game"),
    item("close", "Close"),
  );
  byId("menu").showModal();
}

export function openNewGame() {
  if (state.position) form.elements.game.value = state.position.name;
  fitForm();
  byId("new-game").showModal();
}

export function download() {
  const { file, name = "game" } = state.position ?? storage.load("current");
  offerFile(`${name}.json`, "application/json", file);
}

const practising = () => form.elements.mode.value === "practice";

function defaultName(seat) {
  if (!practising()) return `Player ${seat + 1}`;
  return seat === 0 ? "You" : `Engine ${seat + 1}`;
}

function fitForm() {
  byId("players").hidden = form.elements.game.value !== "levelx";
  byId("seed").hidden = form.elements.seed.disabled = !practising();
  const nameField = (_, seat) =>
    html("input", {
      "aria-label": `Name of player ${seat + 1}`,
      placeholder: defaultName(seat),
      maxlength: 40,
      autocomplete: "off",
    });
  update(byId("names"), Array.from({ length: Number(form.elements.seats.value) }, nameField));
}

form.addEventListener("change", fitForm);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const setup = { game: form.elements.game.value };
  if (!byId("players").hidden) {
    const fields = [...byId("names").children];
    setup.players = fields.map((field) => ({ name: field.value.trim() || field.placeholder }));
  }
  const randomSeed = String(Math.floor(Math.random() * 1e6));
  const seed = practising() ? form.elements.seed.value || randomSeed : null;
  byId("new-game").close();
  attempt(() => replace({ file: JSON.stringify(setup), seed, hints: state.hints }));
});

byId("upload").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  await attempt(() =>
    replace({ file }).catch((error) => {
      error.message = `${file.name}: ${error.message}`;
      throw error;
    }),
  );
  target.value = ""; // so that choosing the same file again counts as a change
});

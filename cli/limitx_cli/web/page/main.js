// Starts the page, and turns taps and keys into changes of the game.

import { byId } from "./dom.js";
import * as game from "./game.js";
import { attempt, set, state } from "./game.js";
import { download, openMenu, openNewGame } from "./menus.js";
import { familyOf, render } from "./render.js";
import { openReview } from "./review.js";
import * as storage from "./storage.js";

const actions = {
  pick(value) {
    const { picked, draw } = familyOf(state.position).pick(state, value);
    set({ picked, message: "" });
    if (draw) attempt(() => game.enter(draw)).then(() => set({ picked: [] }));
  },
  unpick: () => set({ picked: state.picked.slice(0, -1) }),
  enter: (text) => attempt(() => game.enter(text)),
  dropDraw: () => attempt(game.dropDraw),
  undo: () => attempt(game.undo),
  hints: game.toggleHints,
  beginSetUp: () => attempt(game.beginSetUp),
  clearCell: (cell) => attempt(() => game.clearCell(cell)),
  endSetUp: () => attempt(game.endSetUp),
  resume: () => attempt(() => game.resume()),
  previous: () => attempt(() => game.replace(storage.load("previous"))),
  upload: () => byId("upload").click(),
  download,
  menu: openMenu,
  newGame: openNewGame,
  review: openReview,
  close() {}, // every action closes the dialog that it stands in
};

function act(element) {
  if (!element || state.busy) return; // the second half of a double tap must not move again
  element.closest("dialog")?.close();
  actions[element.dataset.action](element.dataset.value);
}

addEventListener("click", ({ target }) => act(target.closest("[data-action]")));

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog")) return;
  if (target.matches("g[data-action]") && (key === "Enter" || key === " ")) {
    event.preventDefault();
    act(target);
  } else if (/^[a-z0-9]$/i.test(key)) {
    byId("entry").focus();
  }
});

byId("entry-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const entry = byId("entry");
  const text = entry.value.trim();
  entry.value = "";
  const command = { "": game.takeBest, u: game.undo, undo: game.undo };
  const word = text.toLowerCase();
  const worked = await attempt(
    Object.hasOwn(command, word) ? command[word] : () => game.enter(text),
  );
  if (!worked && !entry.value) {
    entry.value = text;
    entry.select();
  }
});

game.watch(render);
storage.whenAnotherTabSaves(actions.resume);
if (storage.load("current")) actions.resume();
else {
  render();
  openNewGame();
}

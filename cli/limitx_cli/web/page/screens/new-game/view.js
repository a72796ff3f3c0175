// The form for a new game, at a table or in practice.

import { fieldOf, h } from "../../core/dom.js";
import { keepNote, note } from "../../core/notes.js";
import { counted, quiet, sheet } from "../../core/widgets.js";
import { familyNamed } from "../../games/families.js";
import { gameChooser } from "./chooser.js";
import { NewGame } from "./controller.js";
import { nameFields, namesFault } from "./names.js";

/** @import { View } from "../../core/dom.js" */

const OPPONENTS = [
  ["level:1", "Level 1: a first game"],
  ...[2, 3, 4, 5, 6, 7].map((level) => [`level:${level}`, `Level ${level}`]),
  ["level:8", "Level 8: the engine"],
  ["thumb", "The rules of thumb"],
];
const ROUNDS = [1, 2, 3, 4, 5, 6];

/** @type {(label: string, id: string, options: View[][], value: unknown, onChoose: (value: string) => void) => View} */
const chooser = (label, id, options, value, onChoose) =>
  h(
    "label",
    { class: "labelled", key: id },
    label,
    h(
      "select",
      { id, onchange: (/** @type {Event} */ event) => onChoose(fieldOf(event).value) },
      options.map(([each, text]) =>
        h("option", { value: String(each), selected: each === value }, text),
      ),
    ),
  );

/** @type {import("../../core/router.js").Opener} */
export function openNewGame([mode]) {
  const form = new NewGame(mode === "practice");
  return { view: () => sheet(form.isPractice ? "Practise" : "Hints at my table", formView(form)) };
}

/** @param {NewGame} form */
function formView(form) {
  const { game, isStarting } = form.state;
  const seats = form.possibleSeats.map((count) => [
    count,
    count > 1 ? `${count} players` : "One board",
  ]);
  const fault = namesFault(form.names);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    void form.start();
  };
  const choose = (/** @type {string} */ name) => {
    form.set({ game: name });
    void keepNote("choice", name, "game");
  };
  const hasBox = Object.keys(note("box") ?? {}).length > 0;
  return h(
    "form",
    { id: "new-form", class: "form", onsubmit },
    gameChooser(game, choose),
    chooser("Players", "seats", seats, form.seats, (count) => form.set({ players: Number(count) })),
    h("div", { class: "form" }, form.isPractice ? practiceFields(form) : tableFields(form)),
    game === "limit" &&
      quiet(
        note("boxFault")
          ? "Your last changes are unfinished, and do not count yet: "
          : hasBox
            ? "By your own rules: "
            : "Does your box differ? ",
        h("a", { href: "#box" }, "My box"),
      ),
    fault && h("p", { class: "fault", role: "alert" }, fault),
    h("button", { id: "start", class: "primary", disabled: Boolean(fault) || isStarting }, "Start"),
  );
}

/** @param {NewGame} form */
function tableFields(form) {
  const { game, names, rounds, isUnderWay } = form.state;
  const rename = (/** @type {string[]} */ changed) =>
    form.set({ names: [...changed, ...names.slice(changed.length)] });
  const options = ROUNDS.map((count) => [count, counted(count, "round")]);
  const onchange = (/** @type {Event} */ event) => form.set({ isUnderWay: fieldOf(event).checked });
  return [
    !familyNamed(game).ownBoards &&
      quiet(`In the order of play${isUnderWay ? "" : "; the first begins"}.`),
    h("div", { id: "names" }, nameFields(form.names, rename)),
    form.hasRounds &&
      chooser("Match", "rounds", options, rounds, (count) => form.set({ rounds: Number(count) })),
    h(
      "label",
      { class: "check" },
      h("input", { id: "under-way", type: "checkbox", checked: isUnderWay, onchange }),
      "We are in mid-game: set it up first",
    ),
  ];
}

/** @param {NewGame} form */
const practiceFields = (form) => [
  chooser("Opponent", "opponent", OPPONENTS, form.state.opponent, (opponent) =>
    form.set({ opponent }),
  ),
  h(
    "label",
    { class: "labelled" },
    "Seed, to repeat a game",
    h("input", {
      id: "seed",
      inputmode: "numeric",
      pattern: " *[0-9]{1,20} *",
      placeholder: "random",
      title: "A whole number",
      autocomplete: "off",
      value: form.state.seed,
      oninput: (/** @type {Event} */ event) => form.set({ seed: fieldOf(event).value }),
    }),
  ),
  quiet("You choose first, and then hear how good the move was."),
];

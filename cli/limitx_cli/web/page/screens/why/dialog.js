// Why one move is better than another. The dialog has no control that changes a game.

import { fieldOf, h } from "../../core/dom.js";
import { Silence, Unwanted, messageOf } from "../../core/failures.js";
import { bar } from "../../core/notices.js";
import { Latest, ask } from "../../core/requests.js";
import { openDialog } from "../../core/router.js";
import { Store } from "../../core/store.js";
import { button, buttons, quiet, table, tappable, toggle } from "../../core/widgets.js";
import { bestLayout, boardOf, boardPicture, chanceMarks } from "../../games/tiles/hexagons.js";

/**
 * @import { ExplainedBoard, Explanation } from "../../core/api.js"
 * @import { View } from "../../core/dom.js"
 * @typedef {object} Question with no `other`, `move` is compared with the best of the rest
 * @property {import("../../core/api.js").Spot | import("../../core/api.js").Position} position
 * @property {string} move
 * @property {string | null} [other]
 * @property {boolean} [tutor]
 * @typedef {object} State
 * @property {Explanation | null} answer
 * @property {View} note
 * @property {string} drawn the move whose lines are on the board
 */

/** @type {(question: Question, signal: AbortSignal) => Promise<Explanation>} */
export function askWhy({ position: { file, draw, mover }, move, other, tutor }, signal) {
  return ask("why", file, { player: mover + 1, draw, move, other, tutor, deep: true }, { signal });
}

/** @extends {Store<State>} */
class Why extends Store {
  question;
  #searches;

  /**
   * @param {Question} question
   * @param {AbortSignal} leaving
   */
  constructor(question, leaving) {
    super({ answer: null, note: "", drawn: question.move });
    this.question = question;
    this.#searches = new Latest(leaving);
    void this.compare(question.other);
  }

  /** @param {string | null} [other] */
  async compare(other) {
    if (other === this.question.move) return this.set({ drawn: other });
    this.set({ note: ["Playing on after each move …", bar("Playing on")] });
    try {
      const answer = await askWhy({ ...this.question, other }, this.#searches.begin());
      this.set({ answer, note: answer.summary, drawn: other ?? this.question.move });
    } catch (error) {
      const retry = error instanceof Silence && button("retry", "Retry", () => this.compare(other));
      if (!(error instanceof Unwanted)) this.set({ note: [messageOf(error), retry] });
    }
  }
}

/** @type {(question: Question, adviser?: import("../../games/adviser.js").Adviser) => Promise<void>} */
export function explain(question, adviser) {
  const closing = new AbortController();
  adviser?.pause();
  const why = new Why(question, closing.signal);
  return openDialog({
    id: "why",
    title: "Why",
    view: () => [
      h("p", { id: "why-note", role: "status" }, why.state.note),
      why.state.answer && report(why, why.state.answer),
    ],
    onClose() {
      closing.abort();
      adviser?.resume();
    },
  });
}

/** @type {(why: Why, answer: Explanation) => View} */
function report(why, { moves, choices, values, reasons, sections, source, boards }) {
  const { drawn } = why.state;
  const board = boards[moves.indexOf(drawn)];
  const toggles = moves.map((move) =>
    toggle(`drawLines:${move}`, `After ${move}`, move === drawn, () => why.set({ drawn: move })),
  );
  const options = choices
    .filter((move) => move !== why.question.move)
    .map((move) => h("option", { selected: moves.includes(move) }, move));
  const onchange = (/** @type {Event} */ event) => void why.compare(fieldOf(event).value);
  return [
    buttons(
      board && toggles,
      options.length > 0 &&
        h("label", {}, "Against ", h("select", { key: `${moves}`, onchange }, options)),
    ),
    board && picture(why, board, choices),
    h(
      "div",
      { class: "figures" },
      table(["", ...moves], values),
      reasons.length > 0 && table([`${moves[0]} against ${moves[1]}`, "worth"], reasons),
      sections.map(([title, rows]) => table([title, ...moves], rows)),
      quiet(source),
    ),
  ];
}

/** @type {(why: Why, explained: ExplainedBoard, choices: string[]) => View} */
function picture(why, { position, chances }, choices) {
  const board = boardOf(position);
  const layout = bestLayout(board);
  const look = (/** @type {string} */ cell) => ({
    control: choices.includes(cell) ? tappable(`compare:${cell}`, () => why.compare(cell)) : null,
    kind: cell === why.state.drawn ? "explained" : "",
  });
  return boardPicture(board, { layout, look, extras: chanceMarks(board, layout, chances) });
}

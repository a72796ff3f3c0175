// Why one move is better than another. Its dialog has no control that changes the game, and may
// lie over a review.

import { button, byId, does, html, table, update } from "./dom.js";
import { Silence } from "./failures.js";
import { boardPicture, chanceMarks } from "./hexagons.js";
import { ask } from "./requests.js";
import { asker, state } from "./state.js";
import { markChange } from "./taps.js";

const dialog = byId("why");

let leaving = new AbortController();
let asked = null; // { position, move, other }
let answer = null;
let drawn = null; // the move whose lines are on the board

dialog.addEventListener("close", () => !dialog.open && leaving.abort());
dialog.addEventListener("change", ({ target }) => compare(target.value));

/** For the draw of `position`. With no `other`, `move` is compared with the best of the others. */
export async function explain(position, move, other) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  asked = { position, move, other };
  dialog.classList.toggle("with-board", position.family === "tiles");
  if (!dialog.open) answer = null;
  show(["Playing on after each move …", html("progress", {})]);
  if (!dialog.open) dialog.showModal();
  const query = { ...asker(position), draw: position.draw, move, other, deep: 1 };
  try {
    const fresh = await ask("why", position.file, query, { signal });
    if (signal.aborted) return;
    [answer, drawn] = [fresh, other ?? move];
    show(answer.summary);
  } catch (error) {
    const retry = error instanceof Silence && button("compare", other ?? "", "Retry");
    if (!signal.aborted) show([error.message, retry]);
  }
}

export const explainHint = () => explain(state.position, state.advice.moves[0].move);

export function compare(other) {
  if (other === asked.move) drawLines(other);
  else explain(asked.position, asked.move, other || null);
}

export function drawLines(move) {
  drawn = move;
  update(byId("why-body"), report(answer));
}

export const closeWhy = () => dialog.close();

function show(note) {
  markChange();
  update(byId("why-note"), note);
  update(byId("why-body"), answer && report(answer));
}

function report({ moves, choices, values, reasons, sections, source, boards }) {
  const board = boards[moves.indexOf(drawn)];
  const toggle = (move) =>
    button("drawLines", move, `After ${move}`, { "aria-pressed": String(move === drawn) });
  const others = choices.filter((move) => move !== asked.move);
  const option = (move) => html("option", { selected: moves.includes(move) && "" }, move);
  const section = ([title, rows]) => table([title, ...moves], rows);
  return [
    html(
      "div",
      { class: "buttons" },
      board && moves.map(toggle),
      others.length > 0 &&
        html("label", { "data-key": moves }, "Against ", html("select", {}, others.map(option))),
    ),
    board && picture(board, choices),
    html(
      "div",
      { class: "figures" },
      section(["", values]),
      reasons.length > 0 && table([`${moves[0]} against ${moves[1]}`, "worth"], reasons),
      sections.map(section),
      html("p", { class: "quiet" }, source),
    ),
  ];
}

function picture({ position, chances }, choices) {
  const look = (cell) => ({
    control: choices.includes(cell) && does("compare", cell),
    kind: cell === drawn ? "explained" : "",
  });
  const layout = position.shapes.layouts.at(-1);
  return boardPicture(position, { layout, look, extras: chanceMarks(position, layout, chances) });
}

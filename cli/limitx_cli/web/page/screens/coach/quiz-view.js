// The screen of a puzzle or a drill. Nothing on it gives the answer away.

import { h } from "../../core/dom.js";
import { bar } from "../../core/notices.js";
import { PRIMARY, button, quiet, sheet, titleBar } from "../../core/widgets.js";
import { details } from "../../games/details.js";
import { familyOf } from "../../games/families.js";
import { hand, stage } from "../../games/stage.js";
import { explain } from "../why/dialog.js";
import { Quiz } from "./quiz.js";

/**
 * @import { Riddle } from "../../core/api.js"
 * @import { View } from "../../core/dom.js"
 * @import { Scene } from "../../games/families.js"
 */

/** @type {(source: import("./quiz.js").Source, leaving: AbortSignal) => import("../../core/router.js").Screen} */
export function quizScreen(source, leaving) {
  const quiz = new Quiz(source, leaving);
  const view = () => {
    const { riddle, isEmpty } = quiz.state;
    if (riddle) return riddleView(quiz, riddle);
    const waiting = [quiet("Finding a position, and checking its answer …"), bar("Finding")];
    return sheet(source.title, isEmpty ? source.empty?.() : waiting);
  };
  return { view };
}

/** @type {(quiz: Quiz, riddle: Riddle) => View} */
function riddleView(quiz, { position, advice, theme }) {
  const { source, question } = quiz;
  const { wrong, right, isRevealed } = quiz.state;
  const family = familyOf(position);
  /** @type {Scene} */
  const scene = {
    marks: Object.fromEntries(wrong.map(({ move }) => [move, { kind: "played", word: "tried" }])),
    ...(isRevealed
      ? { advice, order: advice.moves.map(({ move }) => move) }
      : { onMove: (move) => quiz.choose(move) }),
  };
  const ending = right ? (wrong.length ? "Found in the end" : "Solved") : "The answer";
  const onward = source.onward?.() ?? button("nextRiddle", "Next", () => quiz.next(), PRIMARY);
  const why = question && button("why", "Why?", () => explain(question));
  return stage(position, scene, {
    bar: titleBar(source.title, source.subtitle()),
    status: isRevealed ? ending : family.prompt(position),
    aside: h("small", {}, isRevealed ? theme : family.ownBoards ? "for the best score" : "to win"),
    tools: isRevealed ? [why, onward] : button("showMe", "Give up", () => quiz.giveUp()),
    choices: hand(position, [verdict(quiz), !family.ownBoards && family.moves(position, scene)]),
    details: details(position),
  });
}

/** @param {Quiz} quiz */
function verdict(quiz) {
  const { wrong, right, isRevealed, reason } = quiz.state;
  const last = right ?? (isRevealed ? null : wrong.at(-1));
  const said = last && [h("b", {}, `${last.move}:`), ` ${last.verdict} `];
  const rest = isRevealed
    ? h("span", { id: "reason" }, reason || "Finding the reason …")
    : last
      ? "Try again."
      : (quiz.source.brief?.() ?? "Find the best move.");
  return h("div", { class: `verdict ${last?.kind ?? ""}`, role: "status" }, h("p", {}, said, rest));
}

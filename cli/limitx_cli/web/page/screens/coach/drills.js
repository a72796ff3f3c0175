// The player's own mistakes, each asked again when it is due.

import { Refusal } from "../../core/failures.js";
import { dayOf } from "../../core/files.js";
import { keepNote, notesOf } from "../../core/notes.js";
import { ask } from "../../core/requests.js";
import { link, quiet } from "../../core/widgets.js";
import { isRight } from "./quiz.js";
import { quizScreen } from "./quiz-view.js";

/** @typedef {import("../../core/notes.js").Kinds["drill"]} Drill */

const DAY = new Intl.DateTimeFormat(undefined, { weekday: "long", day: "numeric", month: "long" });

const byDate = () =>
  notesOf("drill")
    .filter(({ due }) => due >= 0)
    .sort((a, b) => a.due - b.due);

/** At any hour of their day. */
export const dueDrills = () =>
  byDate().filter(({ due }) => !(due * 1000 > Date.now()) || dayOf(due * 1000) === dayOf());

/**
 * Null if the deeper search finds nothing wrong with the move, or the drill cannot be read.
 * @type {(drill: Drill, signal: AbortSignal) => Promise<import("../../core/api.js").Riddle | null>}
 */
async function riddleOf({ file, draw, tempting }, signal) {
  try {
    const { position } = await ask("look", file, { held: draw }, { signal });
    const advice = await ask("advice", file, { draw, deep: true }, { signal });
    const isConfirmed = advice.moves.some((each) => each.move === tempting && !isRight(each));
    const theme = `you chose ${tempting} then`;
    return isConfirmed ? { position, advice, tempting, theme, difficulty: 0 } : null;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

function nothingDue() {
  const [next] = byDate();
  return [
    quiet(
      next
        ? `No drill is due. The next comes back on ${DAY.format(next.due * 1000)}.`
        : "No drills yet. The mistakes of your finished games come back here.",
    ),
    link("new/practice", "Practise"),
    link("coach", "Puzzles"),
  ];
}

/** @type {import("../../core/router.js").Opener} */
export function openDrills(_, leaving) {
  /** @type {Drill} */
  let asked;
  return quizScreen(
    {
      title: "Drills",
      subtitle: () => `${dueDrills().length} due`,
      brief: () => "You were here once. Find the best move.",
      empty: nothingDue,
      async next(signal) {
        for (asked of dueDrills()) {
          const riddle = await riddleOf(asked, signal);
          if (riddle) return riddle;
          await keepNote("drill", null, asked.key);
        }
        return null;
      },
      async record(solved) {
        const query = {
          card: JSON.stringify(asked.card),
          solved,
          now: Math.floor(Date.now() / 1000),
        };
        await keepNote(
          "drill",
          { ...asked, ...(await ask("schedule", asked.file, query)) },
          asked.key,
        );
      },
    },
    leaving,
  );
}

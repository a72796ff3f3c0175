// Puzzles without end, which get harder as they are solved; and those of one lesson.

import { keepNote, note } from "../../core/notes.js";
import { ask } from "../../core/requests.js";
import { TITLES, isGame } from "../../games/families.js";
import { boxed } from "../../games/starting.js";
import { openCoach } from "./hub.js";
import { quizScreen } from "./quiz-view.js";

/** @import { Opener } from "../../core/router.js" */

/** @type {Opener} */
export function openPuzzles([game = ""], leaving) {
  if (!isGame(game)) return openCoach([], leaving);
  const file = JSON.stringify(boxed(game));
  const first = { rating: 1, seed: Math.floor(Math.random() * 1e9), number: 0, solved: 0 };
  if (!note("puzzles", game)) void keepNote("puzzles", first, game);
  const solver = () => note("puzzles", game) ?? first;
  return quizScreen(
    {
      title: `Puzzles: ${TITLES[game]}`,
      subtitle: () => `difficulty ${Math.floor(solver().rating)} of 5, ${solver().solved} solved`,
      next(signal) {
        const { seed, number, rating } = solver();
        return ask("puzzle", file, { seed, number, difficulty: Math.floor(rating) }, { signal });
      },
      async record(solved) {
        const { seed, number, solved: count, rating: before } = solver();
        const { rating } = await ask("rate", file, { rating: Math.round(100 * before), solved });
        await keepNote(
          "puzzles",
          { rating, seed, number: number + 1, solved: count + Number(solved) },
          game,
        );
      },
    },
    leaving,
  );
}

/** @type {Opener} */
export function openLesson([game = "", lesson = ""], leaving) {
  if (!isGame(game)) return openCoach([], leaving);
  const [file, name] = [JSON.stringify(boxed(game)), `${game}/${lesson}`];
  let rule = { name: `Lesson ${lesson}`, text: "" };
  const done = () => note("lesson", name) ?? { tried: 0, solved: 0 };
  return quizScreen(
    {
      title: `Lesson ${lesson}`,
      subtitle: () => `${rule.name}: ${done().solved} solved`,
      brief: () => rule.text,
      async next(signal) {
        rule = (await ask("lessons", file, {}, { signal }))[Number(lesson) - 1] ?? rule;
        return ask("puzzle", file, { lesson, number: done().tried }, { signal });
      },
      record: (isSolved) =>
        keepNote(
          "lesson",
          { tried: done().tried + 1, solved: done().solved + Number(isSolved) },
          name,
        ),
    },
    leaving,
  );
}

// The daily puzzle and the daily deal. The date is the seed, and the rules are the usual ones, so
// they are the same for everyone. A link has the game, the date and the sender's result.

import { dayOf } from "../../core/files.js";
import { addressOf, share } from "../../core/links.js";
import { keepNote, note } from "../../core/notes.js";
import { attempt } from "../../core/notices.js";
import { ask } from "../../core/requests.js";
import { go } from "../../core/router.js";
import * as shelf from "../../core/shelf.js";
import { PRIMARY, button, card, quiet, sheet } from "../../core/widgets.js";
import { TITLES, familyNamed, isGame } from "../../games/families.js";
import { start } from "../../games/starting.js";
import { practiceFile } from "../new-game/controller.js";
import { quizScreen } from "./quiz-view.js";

/** @import { Opener } from "../../core/router.js" */

const DIFFICULTY = 3;
const OPPONENT = "level:5";

/** @type {(game: string, day: string) => boolean} */
const isDaily = (game, day) => isGame(game) && /^\d{4}-\d\d-\d\d$/.test(day);

const damaged = {
  view: () => sheet("A link", quiet("The link is cut short or damaged; ask for it again.")),
};

/** @type {(text: string, path: string) => Promise<void>} */
const shareResult = (text, path) =>
  share([{ id: "result-link", label: text, text: addressOf(path) }]);

/** @type {Opener} */
export function openDailyPuzzle([game = "", day = dayOf(), theirs], leaving) {
  if (!isDaily(game, day)) return damaged;
  const name = `${game}/${day}`;
  const query = { seed: day.replaceAll("-", ""), difficulty: DIFFICULTY };
  const own = () => (note("daily", name) ? "solved" : "missed");
  const friend = ["solved", "missed"].includes(theirs) ? `Whoever sent this ${theirs} it. ` : "";
  const send = () =>
    shareResult(`I ${own()} the puzzle of ${day} in ${TITLES[game]}`, `daily/${name}/${own()}`);
  return quizScreen(
    {
      title: "Daily puzzle",
      subtitle: () => `${day}${note("daily", name) === undefined ? "" : `, ${own()}`}`,
      brief: () => `${friend}Find the best move.`,
      next: (signal) => ask("puzzle", JSON.stringify({ game }), query, { signal }),
      record: (isSolved) => keepNote("daily", note("daily", name) ?? isSolved, name),
      onward: () => button("shareDaily", "Share", send, PRIMARY),
    },
    leaving,
  );
}

/** @type {Opener} */
export function openDailyDeal([game = "", day = dayOf(), theirs = "", help]) {
  if (!isDaily(game, day)) return damaged;
  const { ownBoards } = familyNamed(game);
  const play = async () => {
    const { games } = await shelf.all();
    const begun = games.find((each) => each.daily === day && shelf.contentsOf(each).game === game);
    if (begun) return go(`play/${begun.id}`, { replace: true });
    const contents = practiceFile(game, ownBoards ? 1 : 2, OPPONENT, day.replaceAll("-", ""));
    return start(contents, { me: 0, daily: day });
  };
  const view = () =>
    sheet(
      "Daily deal",
      card(
        `${TITLES[game]}, ${day}`,
        quiet(`Everyone gets the same ${ownBoards ? "tiles" : "dice"}, against level 5.`),
        /^-?\d{1,4}$/.test(theirs) &&
          `Whoever sent this scored ${theirs}${help ? ", with help" : ""}.`,
      ),
      button("playDeal", "Play, or go on", () => attempt(play), PRIMARY),
    );
  return { view };
}

/** @type {(game: shelf.Game, position: import("../../core/api.js").Position) => Promise<void>} */
export function shareDeal({ daily }, { name, seats: [{ total }], practice }) {
  const help = practice?.is_helped;
  const text = `I scored ${total}${help ? ", with help," : ""} in the deal of ${daily} in ${TITLES[name]}`;
  return shareResult(text, `deal/${name}/${daily}/${total}${help ? "/help" : ""}`);
}

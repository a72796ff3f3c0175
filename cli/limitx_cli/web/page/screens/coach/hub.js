// The way to puzzles, drills and lessons; and the list of a game's lessons.

import { h } from "../../core/dom.js";
import { dayOf } from "../../core/files.js";
import { keepNote, note } from "../../core/notes.js";
import { attempt } from "../../core/notices.js";
import { ask } from "../../core/requests.js";
import { Store } from "../../core/store.js";
import { buttons, card, link, quiet, sheet } from "../../core/widgets.js";
import { gameChooser } from "../new-game/chooser.js";
import { favouriteGame } from "../new-game/controller.js";
import { dueDrills } from "./drills.js";

/** @import { Opener } from "../../core/router.js" */

/** @type {(path: string, title: string, more: string) => import("../../core/dom.js").View} */
const offer = (path, title, more) =>
  link(path, [title, h("small", {}, more)], { class: "button offer" });

/** @type {Opener} */
export const openCoach = () => ({
  view() {
    const [game, day] = [favouriteGame(), dayOf()];
    const daily = note("daily", `${game}/${day}`);
    const { rating = 1, solved = 0 } = note("puzzles", game) ?? {};
    const today =
      daily === undefined ? "The same for everyone" : `${daily ? "Solved" : "Missed"} today`;
    return sheet(
      "Puzzles",
      gameChooser(game, (name) => keepNote("choice", name, "game")),
      offer(
        `puzzles/${game}`,
        "Puzzles",
        `Difficulty ${Math.floor(rating)} of 5; ${solved} solved`,
      ),
      offer(`daily/${game}/${day}`, "Daily puzzle", today),
      offer(`deal/${game}/${day}`, "Daily deal", "A whole game, to compare with friends"),
      offer("drills", "Drills", `Your own mistakes; ${dueDrills().length} due`),
      offer("lessons", "Lessons", "Rules of thumb to carry in your head"),
    );
  },
});

/** @type {Opener} */
export function openLessons(_, leaving) {
  const page = new Store({
    game: "",
    lessons: /** @type {import("../../core/api.js").Lesson[]} */ ([]),
  });
  const load = (/** @type {string} */ game) =>
    attempt(async () => {
      const lessons = await ask("lessons", JSON.stringify({ game }), {}, { signal: leaving });
      page.set({ game, lessons });
      await keepNote("choice", game, "game");
    });
  void load(favouriteGame());
  const view = () => {
    const { game, lessons } = page.state;
    const cards = lessons.map(({ name, text }, index) => {
      const path = `${game}/${index + 1}`;
      const solved = note("lesson", path)?.solved;
      const label = solved ? `Puzzles: ${solved} solved` : "Puzzles";
      return card(
        `${index + 1}. ${name}`,
        h("p", {}, text),
        buttons(link(`lesson/${path}`, label)),
      );
    });
    return sheet(
      "Lessons",
      gameChooser(game, load),
      quiet(
        "Count two or three likely moves by these rules, and take the highest. The first rules matter most.",
      ),
      cards,
    );
  };
  return { view };
}

// Progress: level and score over time, luck apart from skill, and the costliest habits.

import { chart } from "../../core/chart.js";
import { h } from "../../core/dom.js";
import { attempt, bar } from "../../core/notices.js";
import { Latest, ask } from "../../core/requests.js";
import * as shelf from "../../core/shelf.js";
import { Store } from "../../core/store.js";
import { buttons, card, counted, link, quiet, sheet, table, toggle } from "../../core/widgets.js";
import { TITLES } from "../../games/families.js";
import { favouriteGame } from "../new-game/controller.js";
import { gradeOf, isGraded } from "./grading.js";

/**
 * @import { Graph, ShownHabit, Standing } from "../../core/api.js"
 * @import { View } from "../../core/dom.js"
 * @import { Game } from "../../core/shelf.js"
 * @typedef {object} State
 * @property {Map<string, Game[]> | null} groups by game and rules, as a game file; the oldest first
 * @property {string} chosen
 * @property {Standing | null} standing
 */

const MOST_GAMES = 1000;
const COLOURS = ["var(--focus)", "var(--good)"];

/** @param {Game} game */
const begunAt = (game) => Date.parse(shelf.contentsOf(game).started ?? "") || game.stamp;

/** @extends {Store<State>} */
class Progress extends Store {
  #summing;

  /** @param {AbortSignal} leaving */
  constructor(leaving) {
    super({ groups: null, chosen: "", standing: null });
    this.#summing = new Latest(leaving);
    void attempt(async () => {
      const own = (await shelf.all()).games.filter(({ finished, me }) => finished && me !== null);
      /** @type {Map<string, Game[]>} */
      const groups = new Map();
      for (const each of own.sort((a, b) => begunAt(a) - begunAt(b))) {
        const { game, rules } = shelf.contentsOf(each);
        const key = JSON.stringify({ game, rules });
        groups.set(key, [...(groups.get(key) ?? []), each]);
      }
      const keys = [...groups.keys()];
      this.set({ groups });
      const first = keys.findLast((key) => JSON.parse(key).game === favouriteGame()) ?? keys[0];
      if (first) this.choose(first);
    });
  }

  /** @param {string} chosen Games that were left before their grade came get it now. */
  choose(chosen) {
    const signal = this.#summing.begin();
    this.set({ chosen, standing: null });
    void attempt(async () => {
      const digests = [];
      for (const { id } of this.state.groups?.get(chosen)?.slice(-MOST_GAMES) ?? []) {
        const game = await shelf.load(id);
        if (!game) continue;
        const grade = isGraded(game) ? game.grade : await gradeOf(game, { signal });
        if (grade !== game.grade) await shelf.annotate(id, { grade });
        if (grade?.digest) digests.push([id, grade.digest]);
      }
      const body = JSON.stringify({ game: JSON.parse(chosen), digests });
      this.set({ standing: await ask("progress", body, {}, { signal }) });
    });
  }
}

/** @type {import("../../core/router.js").Opener} */
export function openProgress(_, leaving) {
  const progress = new Progress(leaving);
  const view = () => {
    const { groups, chosen, standing } = progress.state;
    if (groups && !groups.size) {
      const text =
        "Finish a practice game, or say at the end of a game at a table which player you were.";
      return sheet("Progress", quiet(`Nothing yet. ${text}`), link("new/practice", "Practise"));
    }
    const tabs = [...(groups?.keys() ?? [])].map((key, index) => {
      const { game, rules } = JSON.parse(key);
      const label = `${TITLES[game]}${rules ? ", own rules" : ""}`;
      return toggle(`group:${index}`, label, key === chosen, () => progress.choose(key));
    });
    return sheet(
      "Progress",
      h("div", { class: "buttons tabs" }, tabs),
      standing ? standingView(standing, groups?.get(chosen) ?? []) : bar("Summing up"),
    );
  };
  return { view };
}

/** @type {(standing: Standing, games: Game[]) => View} */
const standingView = ({ level, basis, figures, graphs, habits }, games) => [
  card(
    h("span", { id: "level" }, level ? `Level ${level} of 8` : "No level yet"),
    quiet(basis),
    table(null, figures),
  ),
  graphs.map(graphView),
  habits.map((habit) => habitView(habit, games)),
  level &&
    !habits.length &&
    card("Habits", quiet("None shows more in your games than in others of your level.")),
];

/** @param {Graph} graph */
function graphView({ title, legend, curves }) {
  const keys = legend.map((text, index) => h("b", { style: `color: ${COLOURS[index]}` }, text));
  const captions = ["first game", ...keys, counted(curves.moves + 1, "game")];
  return card(title, chart(curves, { label: `${title} over time`, colours: COLOURS, captions }));
}

/** @type {(habit: ShownHabit, games: Game[]) => View} */
function habitView({ name, cost, definition, advice, examples }, games) {
  const links = examples.map(({ game, number, loss }) => {
    const seat = games.find(({ id }) => id === game)?.me ?? 0;
    return link(`moves/${game}/${number}/${seat}`, `−${loss}`, {
      "aria-label": `An example that lost ${loss}`,
    });
  });
  return card(
    `Habit: ${name}`,
    quiet(`${definition} It costs you ${cost}.`),
    h("p", {}, advice),
    buttons(h("small", {}, "From your games"), links),
  );
}

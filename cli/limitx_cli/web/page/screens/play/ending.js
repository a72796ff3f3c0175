// What follows a finished game: its grade, the best board, and the next game.

import { attempt } from "../../core/notices.js";
import { Latest, ask } from "../../core/requests.js";
import { Store } from "../../core/store.js";
import { begin, fromTheStart, start } from "../../games/starting.js";
import { forgetDrillsOf, gradeOf, isGraded } from "../coach/grading.js";

/**
 * @typedef {object} State
 * @property {import("../../core/api.js").Position | null} best
 * @property {boolean} isSeekingBest
 */

/** @extends {Store<State>} */
export class Ending extends Store {
  #session;
  #gradings;

  /** @param {import("../../games/session.js").Session} session */
  constructor(session) {
    super({ best: null, isSeekingBest: false });
    this.#session = session;
    this.#gradings = new Latest(session.leaving);
  }

  begin() {
    const signal = this.#gradings.begin();
    const { game, isOver } = this.#session;
    if (!isOver || game.me === null || isGraded(game)) return;
    void attempt(async () => this.#session.annotate({ grade: await gradeOf(game, { signal }) }));
  }

  /** @param {number | null} me */
  async claim(me) {
    this.#gradings.stop();
    await this.#session.annotate({ me, grade: null });
    await forgetDrillsOf(this.#session.game);
    this.begin();
  }

  seekBest() {
    const { game, leaving } = this.#session;
    void attempt(async () => {
      this.set({ isSeekingBest: true });
      const best = await ask("best", game.file, {}, { signal: leaving }).finally(() =>
        this.set({ isSeekingBest: false }),
      );
      this.set({ best });
      setTimeout(() => document.getElementById("best-board")?.scrollIntoView({ block: "nearest" }));
    });
  }

  /** The draws are known by now, so it counts for no grade. */
  again() {
    void attempt(() => start(fromTheStart(this.#session.game)));
  }

  nextRound() {
    const { file, me } = this.#session.game;
    void attempt(async () => begin(await ask("round", file), { me }));
  }
}

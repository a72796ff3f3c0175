// What follows a finished game: its grade, the best board, and the next game.

import { attempt, say } from "../../core/notices.js";
import { Latest, ask } from "../../core/requests.js";
import { go } from "../../core/router.js";
import * as shelf from "../../core/shelf.js";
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
    const { game, isOver, position } = this.#session;
    if (position.outcome?.has_next_round) void attempt(() => this.#passOnTotals());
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
    const { id, file, me } = this.#session.game;
    void attempt(async () => {
      const next = await this.#begunNextRound();
      if (next) await go(`play/${next.id}`, { replace: true });
      else await begin(await ask("round", file), { me, follows: id });
    });
  }

  async #begunNextRound() {
    const { id } = this.#session.game;
    return (await shelf.all()).games.find(({ follows }) => follows === id);
  }

  /** A mend of this round changes the points that the next began with. */
  async #passOnTotals() {
    const { seats } = this.#session.position;
    const next = await this.#begunNextRound();
    const contents = next && shelf.contentsOf(next);
    if (!next || !Array.isArray(contents?.players)) return;
    const players = contents.players.map((player) => {
      const carried = seats.find(({ name }) => name === player.name)?.match_total;
      return typeof carried === "number" ? { ...player, carried } : player;
    });
    const position = await ask("position", JSON.stringify({ ...contents, players }));
    if (position.file === next.file) return;
    await shelf.annotate(next.id, { file: position.file, undo: [], redo: [] });
    say("The next round now starts from these totals.");
  }
}

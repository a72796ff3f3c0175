// Stepping through a game, which stays as it is. Another move is tried in a copy.

import { hintsAreOn } from "../../core/notes.js";
import { attempt, say } from "../../core/notices.js";
import { Latest, ask } from "../../core/requests.js";
import { go } from "../../core/router.js";
import { add } from "../../core/shelf.js";
import { Store } from "../../core/store.js";
import { Session } from "../../games/session.js";

/**
 * @typedef {object} State
 * @property {number} at how many moves have been made
 * @property {import("../../core/api.js").Moment | null} moment
 * @property {boolean} isTrying
 */

/** @extends {Store<State>} */
export class Replay extends Store {
  session;
  #looks;
  #wanted; // runs ahead of `at` while the engine is slow

  /**
   * @param {string[]} parts the game's id, and perhaps the number of a move and a seat
   * @param {AbortSignal} leaving
   */
  constructor([id = "", number, seat], leaving) {
    super({ at: 0, moment: null, isTrying: false });
    this.#looks = new Latest(leaving);
    this.#wanted = Number(number) > 0 ? Math.floor(Number(number)) - 1 : Infinity;
    const first = () => this.show(this.#wanted, /^\d$/.test(seat) ? Number(seat) : undefined);
    this.session = new Session(id, leaving, first);
  }

  /** @type {(wanted: number, seat?: number) => void} */
  show(wanted, seat) {
    const { game, position, adviser } = this.session;
    const at = (this.#wanted = Math.min(Math.max(wanted, 0), position.history.length));
    const player = (seat ?? (this.state.moment?.position ?? position).mover) + 1;
    const signal = this.#looks.begin();
    adviser.pause();
    void attempt(async () => {
      const moment = await ask("look", game.file, { at, player }, { signal });
      this.set({ at, moment, isTrying: false });
      const isAdvised = hintsAreOn() && at < position.history.length;
      adviser.turnTo(isAdvised ? moment.position : null, Boolean(position.practice));
      setTimeout(() => {
        const row =
          document.querySelector("[aria-current=step]") ??
          document.querySelector(".history li:last-child");
        row?.scrollIntoView({ block: "nearest" });
      });
    });
  }

  /** @param {number} count */
  step(count) {
    if (this.session.state.position) this.show(this.#wanted + count);
  }

  /** @param {string} move */
  tryMove(move) {
    const { at, moment } = this.state;
    this.session.tap(async () => {
      const query = { at, move, player: (moment?.position.mover ?? 0) + 1 };
      const copy = await add(await this.session.ask("branch", query));
      const here = `#moves/${this.session.game.id}/${at + 1}/${query.player - 1}`;
      history.replaceState({}, "", here); // for Back
      await go(`play/${copy.id}`);
      say("This is a copy. The game itself stays as it was played.");
    });
  }
}

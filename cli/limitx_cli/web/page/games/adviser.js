// The hint for a position: a quick one, and then a deeper one.

import { report } from "../core/notices.js";
import { Latest, ask } from "../core/requests.js";
import { Store } from "../core/store.js";
import { familyOf } from "./families.js";

/**
 * @import { Advice, Position } from "../core/api.js"
 * @typedef {object} State
 * @property {Advice | null} advice
 * @property {string[] | null} order the moves as they were first shown
 * @property {boolean} isThinking an answer, or a deeper one, is on its way
 * @property {boolean} isDeep
 */

/** @type {State} */
const NONE = { advice: null, order: null, isThinking: false, isDeep: false };

/** @extends {Store<State>} */
export class Adviser extends Store {
  #searches;
  /** @type {{ position: Position, tutor: boolean } | null} */
  #subject = null;
  /** @type {Promise<unknown>} */
  #first = Promise.resolve();

  /** @param {AbortSignal} leaving */
  constructor(leaving) {
    super(NONE);
    this.#searches = new Latest(leaving);
  }

  /**
   * @param {Position | null} position
   * @param {boolean} tutor whether it is for the score on the mover's own board
   */
  turnTo(position, tutor = false) {
    this.#subject = position && !position.finished ? { position, tutor } : null;
    this.set(NONE);
    this.resume();
  }

  /** An engine may have one thread, so other requests come first. */
  pause() {
    this.#searches.stop();
  }

  resume() {
    const signal = this.#searches.begin();
    if (!this.#subject || this.state.isDeep) return;
    const { position, tutor } = this.#subject;
    /** @param {boolean} deep */
    const search = async (deep) => {
      const query = { player: position.mover + 1, draw: position.draw, tutor, deep };
      const advice = await ask("advice", position.file, query, { signal });
      if (signal.aborted) return;
      const order = this.state.order ?? advice.moves.map(({ move }) => move);
      this.set({ advice, order, isThinking: !deep, isDeep: deep });
    };
    this.set({ isThinking: true });
    this.#first = this.state.advice ? Promise.resolve() : search(false);
    this.#first
      .then(() => search(true))
      .catch((error) => {
        if (signal.aborted) return;
        this.set({ isThinking: false });
        if (!this.state.advice) report(error, () => this.resume());
      });
  }

  /** Once the quick answer is in. */
  async firstAnswer() {
    if (!this.state.advice && !this.state.isThinking) this.resume();
    await this.#first;
    return this.state.advice;
  }

  /** Whether the list that stays in its order no longer begins with the best move. */
  get isUnsorted() {
    const { advice, order } = this.state;
    const isListed = this.#subject && !familyOf(this.#subject.position).ownBoards;
    return Boolean(isListed) && advice?.moves[0]?.move !== order?.[0];
  }

  sort() {
    this.set({ order: this.state.advice?.moves.map(({ move }) => move) });
  }
}

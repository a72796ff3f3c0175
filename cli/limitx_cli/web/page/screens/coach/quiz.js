// One position after another, each with an answer to find. The first choice is the one that counts.

import { Silence, messageOf } from "../../core/failures.js";
import { attempt } from "../../core/notices.js";
import { Latest } from "../../core/requests.js";
import { Store } from "../../core/store.js";
import { askWhy } from "../why/dialog.js";

/**
 * @import { AdvisedMove, Riddle } from "../../core/api.js"
 * @import { View } from "../../core/dom.js"
 * @typedef {object} Source of the positions
 * @property {string} title
 * @property {() => string} subtitle
 * @property {(signal: AbortSignal) => Promise<Riddle | null>} next null once there is none
 * @property {(isSolved: boolean) => Promise<unknown>} record the first choice for the latest
 * @property {() => View} [brief] shown before the answer
 * @property {() => View} [onward] in place of the button for the next
 * @property {() => View} [empty]
 *
 * @typedef {object} State
 * @property {Riddle | null} riddle
 * @property {boolean} isEmpty
 * @property {AdvisedMove[]} wrong
 * @property {AdvisedMove | null} right
 * @property {boolean} isRevealed
 * @property {string} reason
 */

const FRESH = {
  riddle: null,
  isEmpty: false,
  wrong: [],
  right: null,
  isRevealed: false,
  reason: "",
};

/** @param {AdvisedMove} entry */
export const isRight = ({ kind }) => kind === "best" || kind === "right";

/** @extends {Store<State>} */
export class Quiz extends Store {
  source;
  #leaving;
  #reasons;
  /** @type {Promise<unknown>} */
  #recorded = Promise.resolve();
  /** @type {Promise<Riddle | null> | null} It is looked for while the player reads the reason. */
  #upcoming = null;

  /**
   * @param {Source} source
   * @param {AbortSignal} leaving
   */
  constructor(source, leaving) {
    super(FRESH);
    this.source = source;
    this.#leaving = leaving;
    this.#reasons = new Latest(leaving);
    this.next();
  }

  #find() {
    return (this.#upcoming ??= this.#recorded.then(() => this.source.next(this.#leaving)));
  }

  next() {
    this.#reasons.stop();
    this.set(FRESH);
    void attempt(async () => {
      const riddle = await this.#find().finally(() => (this.#upcoming = null));
      this.set({ riddle, isEmpty: !riddle });
    });
  }

  /** @param {string} move */
  choose(move) {
    const { riddle, wrong } = this.state;
    const entry = riddle?.advice.moves.find((each) => each.move === move);
    if (!entry) return;
    if (!wrong.length) this.#recorded = attempt(() => this.source.record(isRight(entry)));
    if (isRight(entry)) this.#end({ right: entry });
    else this.set({ wrong: [...wrong, entry] });
  }

  giveUp() {
    if (!this.state.wrong.length) this.#recorded = attempt(() => this.source.record(false));
    this.#end({});
  }

  /** The best move against the player's own wrong one, or else the one that tempts. */
  get question() {
    const { riddle, wrong } = this.state;
    const other = wrong[0]?.move ?? riddle?.tempting;
    return riddle && { position: riddle.position, move: riddle.advice.moves[0].move, other };
  }

  /** @param {Partial<State>} changes */
  #end(changes) {
    this.set({ ...changes, isRevealed: true });
    const { question } = this;
    const signal = this.#reasons.begin();
    if (!question) return;
    askWhy(question, signal).then(
      ({ summary }) => {
        this.set({ reason: summary });
        if (!this.source.onward) this.#find().catch(() => (this.#upcoming = null));
      },
      (error) =>
        !signal.aborted && error instanceof Silence && this.set({ reason: messageOf(error) }),
    );
  }
}

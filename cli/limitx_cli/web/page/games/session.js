// One stored game on a screen, and how it changes: in turn, once the engine has agreed, and saved
// at once.

import { tellThisTab, watch } from "../core/database.js";
import { Refusal, Silence, Unwanted, messageOf } from "../core/failures.js";
import { download } from "../core/files.js";
import { attempt, clearMessage, say } from "../core/notices.js";
import { ask } from "../core/requests.js";
import { go } from "../core/router.js";
import * as shelf from "../core/shelf.js";
import { Store } from "../core/store.js";
import { markLastTapVoid } from "../core/taps.js";
import { button, buttons, link, quiet, sheet } from "../core/widgets.js";
import { Adviser } from "./adviser.js";
import { familyOf } from "./families.js";

/**
 * @import { Answers, Position } from "../core/api.js"
 * @import { Query } from "../core/requests.js"
 * @import { Game, Step } from "../core/shelf.js"
 * @typedef {object} State
 * @property {Game | null} game
 * @property {Position | null} position
 * @property {string} failure why the game is not open
 * @property {number} changes that await the engine
 * @property {string} remark on the latest tap, in a few words
 */

const MOST_STEPS = 60;
const DELETED = "That game has been deleted.";

/** @extends {Store<State>} */
export class Session extends Store {
  adviser;
  leaving;
  #id;
  #onShow;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #silences = 0;

  /**
   * @param {string} id
   * @param {AbortSignal} leaving
   * @param {() => void} onShow called for each position that is shown
   */
  constructor(id, leaving, onShow = () => {}) {
    super({ game: null, position: null, failure: "", changes: 0, remark: "" });
    this.#id = id;
    this.leaving = leaving;
    this.#onShow = onShow;
    this.adviser = new Adviser(leaving);
    void this.change(() => this.#open());
    watch(
      "games",
      () => (this.#queue = this.#queue.then(() => attempt(() => this.#open()))),
      leaving,
    );
  }

  /** Once the game is open. */
  get game() {
    if (!this.state.game) throw new Unwanted();
    return this.state.game;
  }

  get position() {
    if (!this.state.position) throw new Unwanted();
    return this.state.position;
  }

  get isOver() {
    return this.position.finished && !this.game.setUp;
  }

  /** Also catches up with what another tab has done. */
  async #open() {
    const [game, before] = [await shelf.load(this.#id), this.state];
    if (!game) return this.set({ game, position: null, failure: DELETED });
    const isSame = game.file === before.game?.file && game.draw === before.game.draw;
    if (isSame && before.position) return this.set({ game });
    if (!before.position) this.set({ game, failure: "" });
    try {
      this.#show(game, await shelf.positionOf(game, this.leaving));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.set({
        game,
        position: null,
        failure: `This game cannot be opened: ${messageOf(error)}`,
      });
    }
  }

  /** @type {(game: Game, position: Position) => void} */
  #show(game, position) {
    this.set({ game, position });
    this.#onShow();
  }

  /** What stands in for a game that is not open. */
  closedView() {
    const { game, failure } = this.state;
    return sheet(
      "Game",
      quiet(failure || (game && "Your game is stored, and opens once the engine answers.")),
      buttons(
        game && button("download", "Download", () => download(game)),
        (game || failure) && link("games", "My games"),
      ),
    );
  }

  /**
   * Runs changes one after another. Says whether this one worked.
   * @param {() => Promise<unknown> | unknown} work
   * @returns {Promise<boolean>}
   */
  change(work) {
    const [earlier, silences] = [this.#queue, this.#silences];
    clearMessage();
    this.set({ changes: this.state.changes + 1, remark: "" });
    const run = async () => {
      await earlier;
      try {
        // What was entered ahead builds on the changes before it, so it falls with one of those.
        if (silences !== this.#silences) throw new Unwanted();
        await work();
      } catch (error) {
        if (error instanceof Silence) this.#silences += 1;
        else this.adviser.resume();
        throw error;
      } finally {
        this.set({ changes: this.state.changes - 1 });
      }
    };
    return (this.#queue = attempt(run, () => void this.change(work)));
  }

  /** @param {string} remark why a tap does nothing */
  refuse(remark) {
    markLastTapVoid();
    this.set({ remark });
  }

  /** @param {() => Promise<unknown>} work of a tap, which was meant for the screen as it is */
  tap(work) {
    if (this.state.changes) this.refuse("Too soon: tap again");
    else void this.change(work);
  }

  /**
   * About the board on show. It is answered even if the screen is left, so that no move is lost.
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {Query} query
   */
  ask(route, query = {}) {
    const { file, mover, draw } = this.position;
    this.adviser.pause();
    return ask(route, file, { player: mover + 1, held: draw, ...query });
  }

  /** @type {(label: string) => Step} */
  #step(label) {
    const { draw, mover } = this.position;
    return { file: this.game.file, draw, seat: mover, hinted: this.game.hinted, label };
  }

  /**
   * Makes `position` that of the game, with a step for Undo. In practice the engine takes moves
   * back, as it has to note them.
   * @type {(position: Position, label: string, changes?: Partial<Game>) => Promise<void>}
   */
  async commit(position, label, changes = {}) {
    const undo = position.practice ? [] : [...this.game.undo, this.#step(label)];
    await this.#replace(position, { undo: undo.slice(-MOST_STEPS), redo: [], ...changes });
  }

  /** @type {(position: Position, changes: Partial<Game>) => Promise<void>} */
  async #replace(position, changes) {
    // When names swap, the player's claim goes with theirs.
    const ownName = this.position.seats[this.game.me ?? -1]?.name;
    const seat = position.seats.findIndex(({ name }) => name === ownName);
    const me = seat < 0 || position.practice ? this.game.me : seat;
    this.#show(await this.store(position, { picked: [], hinted: false, me, ...changes }), position);
  }

  /** @type {(position: Position, changes: Partial<Game>) => Promise<Game>} */
  async store(position, changes) {
    const game = await shelf.playOn(this.game, { ...shelf.stateOf(position), ...changes });
    await shelf.keepPosition(game, position);
    if (this.leaving.aborted) tellThisTab("games");
    else if (game.id !== this.#id) {
      await go(`play/${game.id}`, { replace: true });
      say("Another tab had changed that game, so this goes on in a copy. My games has both.");
    }
    return game;
  }

  /** @param {Partial<Game>} changes that leave its date as it is */
  annotate(changes) {
    this.set({ game: { ...this.game, ...changes } });
    return shelf.annotate(this.#id, changes);
  }

  /** @param {number} seat Only looks, so nothing is stored. */
  async showSeat(seat) {
    const { pending, draw } = this.position;
    const position = await this.ask("position", { player: seat + 1, held: pending ? null : draw });
    this.#show(this.game, position);
  }

  /** What Undo would take back, if anything. A finished game is a record, but for its mends. */
  get undoLabel() {
    const { draw, pending, practice, history } = this.position;
    const step = this.game.undo.at(-1);
    if (this.game.picked.some(Boolean)) return "the taps";
    if (step || this.isOver) return step?.label;
    if (draw && !practice && !pending) return `naming ${draw}`;
    const isAnyones = !practice || familyOf(this.position).ownBoards;
    const canGoBack = history.some(({ seat }) => isAnyones || !seat);
    return canGoBack ? "the last move" : undefined;
  }

  async undo() {
    const { game, undoLabel: label } = this;
    const step = game.undo.at(-1);
    if (!label) throw new Refusal("There is nothing to undo.");
    if (game.picked.some(Boolean)) return void (await this.annotate({ picked: [] }));
    const steps = { undo: game.undo.slice(0, -1), redo: [...game.redo, this.#step(label)] };
    const { draw, pending, practice } = this.position;
    if (step) await this.#restore(step, steps);
    else if (draw && !pending && !practice) {
      await this.#replace(await this.ask("position", { held: null }), steps);
    } else await this.#replace(await this.ask("undo", { player: null }), steps);
    this.set({ remark: `Undone: ${label}` });
  }

  async redo() {
    const { undo, redo } = this.game;
    const step = redo.at(-1);
    if (!step) throw new Refusal("There is nothing to redo.");
    const back = this.position.practice ? [] : [...undo, this.#step(step.label)];
    await this.#restore(step, { undo: back, redo: redo.slice(0, -1) });
    this.set({ remark: `Redone: ${step.label}` });
  }

  /** @type {(step: Step, steps: Partial<Game>) => Promise<void>} */
  async #restore({ file, draw, seat, hinted = false }, steps) {
    this.adviser.pause();
    const query = { held: draw, player: seat === undefined ? null : seat + 1 };
    await this.#replace(await ask("position", file, query), { hinted, ...steps });
  }
}

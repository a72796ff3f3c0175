// Setting up Level X. A set-up is stored from its first step, though it may be impossible as yet,
// and its edits do not wait for the engine, so that no tap is lost while counting chips.

import { Refusal } from "../../core/failures.js";
import { attempt } from "../../core/notices.js";
import { Latest, ask } from "../../core/requests.js";
import { go } from "../../core/router.js";
import * as shelf from "../../core/shelf.js";
import { Store } from "../../core/store.js";
import { finishSetUp, pathOf } from "../../games/starting.js";

/**
 * @import { Game } from "../../core/shelf.js"
 * @typedef {object} Player
 * @property {string} [name]
 * @property {Record<string, number | string>} pieces
 * @property {Record<string, number>} chips
 * @property {number[]} bonuses
 * @typedef {{ players: Player[], to_move: number }} Draft
 * @typedef {object} State
 * @property {Game | null} game
 * @property {import("../../core/api.js").Position | null} position with which it began
 * @property {number} seat whose pieces are placed
 * @property {string} fault why it is not yet possible
 */

const MOST_STEPS = 60;

/** @extends {Store<State>} */
export class SetUp extends Store {
  #checks;
  /** @type {Promise<Game | null>} As it is stored. */
  #saved;

  /**
   * @param {string} id
   * @param {AbortSignal} leaving
   */
  constructor(id, leaving) {
    super({ game: null, position: null, seat: 0, fault: "" });
    this.#checks = new Latest(leaving);
    this.#saved = shelf.load(id);
    void attempt(async () => {
      const game = await this.#saved;
      if (!game?.setUp) return go(game ? pathOf(game) : "games", { replace: true });
      this.set({ game, position: await ask("position", game.setUp.file, {}, { signal: leaving }) });
      await this.#check(game.file);
    });
  }

  /** @returns {Draft} with nothing left out */
  get draft() {
    const contents = JSON.parse(this.state.game?.file ?? "{}");
    const players = (this.state.position?.seats ?? []).map((_, seat) => ({
      ...{ pieces: {}, chips: {}, bonuses: [] },
      ...contents.players[seat],
    }));
    return { to_move: 1, ...contents, players };
  }

  /** @param {string} file */
  async #check(file) {
    try {
      await ask("position", file, {}, { signal: this.#checks.begin() });
      this.set({ fault: "" });
    } catch (error) {
      if (error instanceof Refusal) this.set({ fault: this.#forPlayers(error.message) });
    }
  }

  /** @param {string} fault as the library words it for a file */
  #forPlayers(fault) {
    const seats = this.state.position?.seats ?? [];
    return fault
      .replace(/; add it to .*/, ": tap it above")
      .replace(
        /(\d+)( [a-z ]+?)\(s\)/g,
        (_, count, thing) => count + thing + (count === "1" ? "" : "s"),
      )
      .replace(/player (\d)/g, (_, number) => seats[number - 1].name);
  }

  /** @param {Pick<Game, "file" | "undo">} changes */
  #keep(changes) {
    const { game } = this.state;
    this.set({ game: game && { ...game, ...changes } });
    this.#saved = this.#saved.then((saved) => saved && shelf.playOn(saved, changes));
    void attempt(() => Promise.all([this.#saved, this.#check(changes.file)]));
  }

  /** @param {(player: Player, draft: Draft) => unknown} change */
  #edit(change) {
    const { draft } = this;
    const { game, seat } = this.state;
    if (!game) return;
    change(draft.players[seat], draft);
    const undo = [...game.undo, { file: game.file, draw: null, label: "a change" }];
    this.#keep({ file: JSON.stringify(draft), undo: undo.slice(-MOST_STEPS) });
  }

  undo() {
    const { undo = [] } = this.state.game ?? {};
    const step = undo.at(-1);
    if (step) this.#keep({ file: step.file, undo: undo.slice(0, -1) });
  }

  /** @type {(row: number, field: number | "X") => void} */
  placePiece(row, field) {
    this.#edit(({ pieces }) => (pieces[row] = String(pieces[row]) === String(field) ? 0 : field));
  }

  /** @type {(row: number, change: number) => void} */
  countChips(row, change) {
    this.#edit(({ chips }) => (chips[row] = Math.max((chips[row] ?? 0) + change, 0)));
  }

  /** @param {number} points */
  toggleBonus(points) {
    this.#edit((player, { players }) => {
      const isHeld = player.bonuses.includes(points);
      for (const each of players) each.bonuses = each.bonuses.filter((tile) => tile !== points);
      if (!isHeld) player.bonuses.push(points);
    });
  }

  giveTurn() {
    this.#edit((_, draft) => (draft.to_move = this.state.seat + 1));
  }

  /** @param {number} first who began the game, and so takes the first seat */
  finish(first) {
    const { players, to_move: next, ...rest } = this.draft;
    const seats = this.state.position?.seats ?? [];
    const kept = first
      ? players.map((each, seat) => ({ ...each, name: seats[seat].name }))
      : players;
    const file = JSON.stringify({
      ...rest,
      players: [...kept.slice(first), ...kept.slice(0, first)],
      to_move: ((next - 1 - first + players.length) % players.length) + 1,
    });
    void attempt(async () => {
      const game = await this.#saved;
      if (game) await finishSetUp(game, file);
    });
  }
}

// The choices for a new game. The form begins as it was last used.

import { keepNote, note } from "../../core/notes.js";
import { attempt } from "../../core/notices.js";
import { Store } from "../../core/store.js";
import { familyNamed, isGame } from "../../games/families.js";
import { beginSetUp, boxed, start, startedNow } from "../../games/starting.js";
import { filledIn } from "./names.js";

/**
 * @typedef {object} State
 * @property {string} game
 * @property {number} players as chosen, which the game may not allow
 * @property {string[]} names for the most seats there can be
 * @property {number} rounds
 * @property {boolean} isUnderWay
 * @property {string} opponent
 * @property {string} seed
 * @property {boolean} isStarting
 */

const RANDOM_SEEDS = 1e6; // few enough to tell a friend

/** The game that the player chose last, anywhere. */
export const favouriteGame = () => [note("choice", "game") ?? ""].find(isGame) ?? "limit";

/** @type {(game: string, seats: number, opponent: string, seed: string) => import("../../core/shelf.js").File} */
export function practiceFile(game, seats, opponent, seed) {
  const rival = opponent[0].toUpperCase() + opponent.slice(1).replace(":", " ");
  const players = Array.from({ length: seats }, (_, seat) => ({
    name: seat ? `${rival}${seats > 2 ? ` ${"ABCDE"[seat - 1]}` : ""}` : "You",
  }));
  return { game, players: seats > 1 ? players : undefined, practice: { seed, opponent } };
}

/** @extends {Store<State>} */
export class NewGame extends Store {
  isPractice;

  /** @param {boolean} isPractice */
  constructor(isPractice) {
    super({
      game: favouriteGame(),
      players: 1,
      names: Array(6).fill(""),
      rounds: 1,
      isUnderWay: false,
      opponent: note("choice", "opponent") ?? "level:3",
      seed: "",
      isStarting: false,
    });
    this.isPractice = isPractice;
  }

  get possibleSeats() {
    return familyNamed(this.state.game).ownBoards ? [1, 2, 3, 4, 5, 6] : [2, 3, 4];
  }

  get seats() {
    const possible = this.possibleSeats;
    return Math.min(Math.max(this.state.players, possible[0]), Math.max(...possible));
  }

  get names() {
    return this.isPractice || this.seats === 1 ? [] : this.state.names.slice(0, this.seats);
  }

  get hasRounds() {
    return this.names.length > 0 && familyNamed(this.state.game).ownBoards;
  }

  async start() {
    if (this.state.isStarting) return;
    this.set({ isStarting: true });
    await attempt(() => this.#begin());
    this.set({ isStarting: false });
  }

  async #begin() {
    const { game, opponent, rounds, isUnderWay } = this.state;
    await keepNote("choice", game, "game");
    if (this.isPractice) {
      await keepNote("choice", opponent, "opponent");
      const seed = this.state.seed.trim() || String(Math.floor(Math.random() * RANDOM_SEEDS));
      return start(
        { ...boxed(game), ...practiceFile(game, this.seats, opponent, seed) },
        { me: 0 },
      );
    }
    const contents = {
      ...boxed(game),
      players: this.names.length ? filledIn(this.names).map((name) => ({ name })) : undefined,
      match: this.hasRounds && rounds > 1 ? { round: 1, of: rounds } : undefined,
    };
    return isUnderWay ? beginSetUp(startedNow(contents)) : start(contents);
  }
}

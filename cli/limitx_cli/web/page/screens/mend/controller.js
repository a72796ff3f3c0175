// Mending a slip in what was entered. The later moves stay.

import { ask } from "../../core/requests.js";
import { Store } from "../../core/store.js";
import { Session } from "../../games/session.js";
import { boardOf } from "../../games/tiles/hexagons.js";

/**
 * @import { Position } from "../../core/api.js"
 * @import { Query } from "../../core/requests.js"
 * @import { Picked } from "../../games/families.js"
 * @typedef {object} State
 * @property {string | null} cell of the tile that is chosen
 * @property {{ index: number, position: Position } | null} turn that is chosen, as it began
 * @property {Picked | null} picked while another draw is being named
 * @property {string} said of the latest mend
 */

const NOTHING = { cell: null, turn: null, picked: null, said: "" };

/** @extends {Store<State>} */
export class Mend extends Store {
  session;

  /**
   * @param {string[]} parts the game's id, a seat, and perhaps a cell
   * @param {AbortSignal} leaving
   */
  constructor([id = "", seat = "0", cell], leaving) {
    super(NOTHING);
    this.session = new Session(id, leaving, () => this.set(NOTHING));
    void this.session.change(async () => {
      const { position } = this.session;
      if (position.family !== "tiles") return;
      if (position.mover !== Number(seat)) await this.session.showSeat(Number(seat));
      if (Object.hasOwn(this.#placed, cell)) this.set({ cell });
    });
  }

  get #placed() {
    return boardOf(this.session.position).placed;
  }

  /** @type {(wish: Query, label: string, said: string) => void} */
  #mend(wish, label, said) {
    const { session } = this;
    session.tap(async () => {
      await session.commit(await session.ask("mend", wish), label);
      this.set({ said });
    });
  }

  /** @param {string} to */
  tapCell(to) {
    const { cell } = this.state;
    const placed = this.#placed;
    if (cell === to) this.cancel();
    else if (!cell && placed[to]) this.set({ cell: to, said: "" });
    else if (!cell) this.session.refuse("Tap a tile first");
    else if (placed[to]) {
      const said = `Swapped: ${placed[cell]} is now on ${to}, and ${placed[to]} on ${cell}.`;
      this.#mend({ cell, to }, `the swap of ${cell} and ${to}`, said);
    } else {
      const said = `Moved ${placed[cell]} from ${cell} to ${to}.`;
      this.#mend({ cell, to }, `the move from ${cell} to ${to}`, said);
    }
  }

  takeOff() {
    const cell = this.state.cell ?? "";
    const tile = this.#placed[cell];
    this.#mend({ cell }, `taking off ${tile}`, `Took off ${tile}.`);
  }

  /** @param {string} tile */
  #rename(tile) {
    const cell = this.state.cell ?? "";
    const was = this.#placed[cell];
    if (tile === was) return this.cancel();
    const isUsed = Object.values(this.#placed).includes(tile);
    const said = isUsed ? `${was} and ${tile} have changed places` : `${was} is now ${tile}`;
    const everywhere = this.session.position.seats.length > 1 ? " on every board" : "";
    this.#mend({ cell, tile }, `the change of ${was}`, `${said}${everywhere}.`);
  }

  /** @type {(index: number, held?: string) => void} */
  chooseTurn(index, held) {
    this.session.tap(async () => {
      const { position } = await ask("look", this.session.game.file, { at: index, held });
      this.set({ turn: { index, position }, picked: null, said: "" });
    });
  }

  /** @param {string} move */
  replaceTurn(move) {
    const { turn } = this.state;
    if (!turn) return;
    const [number, { draw }] = [turn.index + 1, turn.position];
    const said = `Move ${number} is now ${draw} as ${move}.`;
    this.#mend({ number, draw, move }, `the mend of move ${number}`, said);
  }

  /** @type {(picked: Picked, draw?: string | null) => void} */
  pick(picked, draw) {
    const { turn } = this.state;
    this.set({ picked });
    if (draw && turn) this.chooseTurn(turn.index, draw);
    else if (draw) this.#rename(draw);
  }

  cancel() {
    this.set(NOTHING);
  }
}

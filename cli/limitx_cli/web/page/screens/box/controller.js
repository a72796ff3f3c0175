// My box: the bonus tiles, suns and scoring of the player's own copy of Limit. The draft is kept as
// it is tapped, and becomes the rules of new games whenever it is possible.

import { Refusal } from "../../core/failures.js";
import { keepNote, note } from "../../core/notes.js";
import { attempt } from "../../core/notices.js";
import { Latest, ask } from "../../core/requests.js";
import { contentsOf } from "../../core/shelf.js";
import { Store } from "../../core/store.js";
import { boardOf } from "../../games/tiles/hexagons.js";

/**
 * @typedef {"gold" | "silver" | "suns"} Brush
 * @typedef {Record<Brush, string[]> & { rays: string, scrapyard: string }} Draft
 * @typedef {object} State
 * @property {import("../../core/api.js").TileBoard | null} board with the usual tiles
 * @property {Brush} brush
 * @property {string} fault
 * @property {string[]} remarks on the rules in use
 */

export const WORTH = { gold: 80, silver: 40 };

/** @extends {Store<State>} */
export class Box extends Store {
  #checks;

  /** @param {AbortSignal} leaving */
  constructor(leaving) {
    super({ board: null, brush: "gold", fault: "", remarks: [] });
    this.#checks = new Latest(new AbortController().signal); // a last tap counts, even on leaving
    void attempt(async () => {
      this.set({
        board: boardOf(await ask("position", '{"game": "limit"}', {}, { signal: leaving })),
      });
      if (note("boxDraft")) await this.#adopt();
    });
  }

  /** @returns {Draft} */
  get draft() {
    const tiles = Object.entries(this.state.board?.tiles ?? {});
    /** @param {(face: import("../../core/api.js").TileFace) => boolean} test */
    const names = (test) => tiles.filter(([, face]) => test(face)).map(([name]) => name);
    return {
      gold: names(({ bonus }) => bonus === WORTH.gold),
      silver: names(({ bonus }) => bonus === WORTH.silver),
      suns: names(({ symbol }) => symbol === "sun"),
      rays: "longest",
      scrapyard: "best",
      ...note("boxDraft"),
    };
  }

  /** @param {Partial<Draft> | null} changes null goes back to the usual rules */
  edit(changes) {
    void keepNote("boxDraft", changes ? { ...this.draft, ...changes } : {});
    void attempt(() => this.#adopt());
  }

  /** @param {string} tile */
  tap(tile) {
    const { draft } = this;
    const { brush } = this.state;
    const without = (/** @type {Brush} */ list) => draft[list].filter((name) => name !== tile);
    const metals = brush === "suns" ? {} : { gold: without("gold"), silver: without("silver") };
    this.edit({
      ...metals,
      [brush]: draft[brush].includes(tile) ? without(brush) : [...draft[brush], tile],
    });
  }

  async #adopt() {
    const file = JSON.stringify({ game: "limit", rules: this.draft });
    try {
      const position = await ask("position", file, {}, { signal: this.#checks.begin() });
      await keepNote("box", contentsOf(position).rules ?? null);
      await keepNote("boxFault", null);
      this.set({ fault: "", remarks: position.remarks });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await keepNote("boxFault", true);
      this.set({ fault: error.message.replace(/^"rules": /, "") });
    }
  }
}

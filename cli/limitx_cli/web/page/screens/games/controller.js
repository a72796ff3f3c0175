// The list of stored games: its filters, and the boards of those on show.

import { watch } from "../../core/database.js";
import { Refusal } from "../../core/failures.js";
import { attempt } from "../../core/notices.js";
import { Latest } from "../../core/requests.js";
import * as shelf from "../../core/shelf.js";
import { Store } from "../../core/store.js";

/**
 * @import { Position } from "../../core/api.js"
 * @import { Game } from "../../core/shelf.js"
 * @typedef {{ game: string, kind: string, name: string }} Filter an empty one lets all pass
 * @typedef {object} State
 * @property {Game[] | null} games
 * @property {[string, unknown][]} unreadable
 * @property {Map<string, Position | string>} described by file; or why the engine refuses it
 * @property {Filter} filter
 * @property {number} limit of the games on show
 * @property {string} doomed the id of the entry that one more tap deletes
 */

const PAGE = 20;

/** @type {(game: Game, filter: Filter) => boolean} */
function passes(game, filter) {
  const contents = shelf.contentsOf(game);
  const isPractice = Boolean(contents.practice ?? contents.notes?.practice_seed);
  const kinds = ["", game.finished ? "finished" : "unfinished", isPractice ? "practice" : "table"];
  const names = Array.isArray(contents.players) ? contents.players.map((each) => each?.name) : [];
  return (
    ["", contents.game].includes(filter.game) &&
    kinds.includes(filter.kind) &&
    names.join("\n").toLowerCase().includes(filter.name.trim().toLowerCase())
  );
}

/** @extends {Store<State>} */
export class Games extends Store {
  #describing;

  /** @param {AbortSignal} leaving */
  constructor(leaving) {
    const filter = { game: "", kind: "", name: "" };
    super({ games: null, unreadable: [], described: new Map(), filter, limit: PAGE, doomed: "" });
    this.#describing = new Latest(leaving);
    watch("games", () => this.load(), leaving);
    this.load();
  }

  load() {
    void attempt(async () => {
      const { games, unreadable } = await shelf.all();
      this.#show({ games: games.filter((game) => !shelf.isBlankSetUp(game)), unreadable });
    });
  }

  get matching() {
    return (this.state.games ?? []).filter((game) => passes(game, this.state.filter));
  }

  /** @param {Partial<Filter>} changes */
  filterBy(changes) {
    this.#show({ filter: { ...this.state.filter, ...changes }, limit: PAGE });
  }

  showMore() {
    this.#show({ limit: this.state.limit + PAGE });
  }

  /** @param {Partial<State>} changes */
  #show(changes) {
    this.set(changes);
    const signal = this.#describing.begin();
    void attempt(
      async () => {
        for (const game of this.matching.slice(0, this.state.limit)) {
          if (this.state.described.has(game.file) || signal.aborted) continue;
          const found = await shelf.positionOf(game, signal).catch((error) => {
            if (error instanceof Refusal) return error.message;
            throw error;
          });
          this.set({ described: new Map(this.state.described).set(game.file, found) });
        }
      },
      () => this.load(),
    );
  }

  /** @param {string} id */
  remove(id) {
    void attempt(async () => {
      await shelf.remove(id);
      this.load();
    });
  }
}

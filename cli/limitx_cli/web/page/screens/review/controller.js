// A game's review, which is kept. In practice it is of the player alone, from what the tutor found.
// Otherwise a first look comes at once, and then one with the search that hints get.

import { Silence, Unwanted, messageOf } from "../../core/failures.js";
import { nameOf, offerFile } from "../../core/files.js";
import { attempt } from "../../core/notices.js";
import { Latest, ask } from "../../core/requests.js";
import * as shelf from "../../core/shelf.js";
import { Store } from "../../core/store.js";
import { Session } from "../../games/session.js";
import { askGrade } from "../coach/grading.js";

/**
 * @import { Mistake, Position, Report } from "../../core/api.js"
 * @typedef {object} State
 * @property {Report | null} report
 * @property {Map<Mistake, Position>} pictured
 * @property {string} note empty once the review is final
 * @property {number | null} fraction of the work that is done
 * @property {"working" | "silent" | "stopped"} phase
 */

/** @extends {Store<State>} */
export class Review extends Store {
  session;
  #runs;

  /**
   * @param {string} id
   * @param {AbortSignal} leaving
   */
  constructor(id, leaving) {
    super({
      report: null,
      pictured: new Map(),
      note: "Opening …",
      fraction: null,
      phase: "working",
    });
    this.#runs = new Latest(leaving);
    this.session = new Session(id, leaving, () => void this.run());
  }

  async run() {
    const { game, position } = this.session;
    const signal = this.#runs.begin();
    this.set({ phase: "working" });
    try {
      let report = await shelf.reviewOf(game);
      if (!report && !position.practice) {
        await this.#show(await this.#search("Looking at every move …", false, signal), signal);
      }
      if (!report) {
        const note = position.practice
          ? "Summing up …"
          : "A first look. A deeper one is on its way …";
        report = await this.#search(note, true, signal);
        await shelf.keepReview(game, report);
      }
      await this.#show(report, signal);
      this.set({ note: "", phase: "stopped" });
    } catch (error) {
      if (error instanceof Unwanted) return;
      const note = `${this.state.report ? "Not complete: " : ""}${messageOf(error)}`;
      this.set({ note, phase: error instanceof Silence ? "silent" : "stopped" });
    }
  }

  /** @type {(note: string, deep: boolean, signal: AbortSignal) => Promise<Report>} */
  async #search(note, deep, signal) {
    const { game, position } = this.session;
    /** @type {import("../../core/requests.js").Options} */
    const options = {
      signal,
      onProgress: (done, all) => this.set({ fraction: done / (all || 1) }),
    };
    this.set({ note, fraction: null });
    if (position.practice) return (await askGrade(game, 0, options)).report;
    return ask("review", game.file, { deep, found: deep && JSON.stringify(game.found) }, options);
  }

  /** @type {(report: Report, signal: AbortSignal) => Promise<void>} */
  async #show(report, signal) {
    this.set({ report, pictured: new Map() });
    for (const mistake of report.costliest.flat()) {
      const { file, draw, mover } = mistake.position;
      const { position } = await ask("look", file, { held: draw, player: mover + 1 }, { signal });
      this.set({ pictured: new Map(this.state.pictured).set(mistake, position) });
    }
  }

  download() {
    void attempt(async () => {
      let page = this.state.report?.page;
      if (!page) {
        this.set({ phase: "working" });
        page = (await this.#search("Writing it out …", true, this.#runs.begin())).page;
        this.set({ note: "", phase: "stopped" });
      }
      offerFile(`review-${nameOf(this.session.game)}.html`, "text/html", page ?? "");
    });
  }
}

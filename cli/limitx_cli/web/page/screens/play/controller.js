// Playing: naming a draw and making a move, by taps or typed; and in practice, the tutor.

import { Refusal } from "../../core/failures.js";
import { hintsAreOn, keepNote } from "../../core/notes.js";
import { say } from "../../core/notices.js";
import { go } from "../../core/router.js";
import { Store } from "../../core/store.js";
import { markLastTapVoid } from "../../core/taps.js";
import { familyOf, hasRivalBoards } from "../../games/families.js";
import { Session } from "../../games/session.js";
import { explain } from "../why/dialog.js";
import { Ending } from "./ending.js";

/**
 * @import { Advice, AdvisedMove, Position } from "../../core/api.js"
 * @import { Game } from "../../core/shelf.js"
 * @import { Picked } from "../../games/families.js"
 * @typedef {{ position: Position, chosen: AdvisedMove, best: string }} Choice
 * @typedef {object} State
 * @property {{ move: string, draw: string } | null} landing
 * @property {Choice | null} last the latest move that the engine has an opinion on
 * @property {Choice | null} mistake that the tutor holds back
 * @property {string[]} tried for this draw, in vain
 */

const LANDING_MS = 420; // from a tap until the board turns to the next player
const MOST_FINDINGS = 200; // they travel in an address

/** @extends {Store<State>} */
export class Play extends Store {
  session;
  ending;
  #isNaming = false;

  /**
   * @param {string} id
   * @param {AbortSignal} leaving
   */
  constructor(id, leaving) {
    super({ landing: null, last: null, mistake: null, tried: [] });
    this.session = new Session(id, leaving, () => this.#onShow());
    this.ending = new Ending(this.session);
  }

  #onShow() {
    const { position, adviser, game } = this.session;
    const { landing } = this.state;
    const hasLanded = position.history.at(-1)?.move === landing?.move && !hasRivalBoards(position);
    this.set({ mistake: null, tried: [], last: null, landing: hasLanded ? landing : null });
    const isWanted = position.practice ? position.draw : hintsAreOn() && !game.setUp;
    adviser.turnTo(isWanted ? position : null, Boolean(position.practice));
    this.ending.begin();
  }

  /** In practice, the advice stays hidden until it is asked for. */
  get showsHints() {
    const { position, game } = this.session;
    return position.practice ? game.hinted : hintsAreOn() && !game.setUp;
  }

  get #hasSeenHint() {
    const { game, adviser } = this.session;
    return game.hinted || (this.showsHints && Boolean(adviser.state.advice?.moves.length));
  }

  toggleHints() {
    void this.session.annotate({ hinted: this.#hasSeenHint });
    void keepNote("hints", !hintsAreOn());
    this.session.adviser.turnTo(hintsAreOn() ? this.session.position : null);
  }

  reveal() {
    this.set({ mistake: null });
    void this.session.annotate({ hinted: true });
  }

  /** @type {(picked: Picked, draw: string | null) => void} */
  pick(picked, draw) {
    const { session } = this;
    if (session.state.changes) return session.refuse("Too soon: tap again");
    session.set({ remark: "" });
    void session.annotate({ picked });
    if (!draw) return;
    this.#isNaming = true;
    void session.change(() => this.#name(draw).finally(() => (this.#isNaming = false)));
  }

  /** @param {string | null} draw */
  async #name(draw) {
    const { session } = this;
    const { last } = this.state;
    const position = await session.ask("position", { held: draw });
    const label = draw ? `naming ${position.draw}` : `changing ${session.position.draw}`;
    await session.commit(position, label);
    this.set({ last });
  }

  dropDraw() {
    this.session.tap(() => this.#name(null));
  }

  /** @param {string} move A cell may be tapped while the tile that was named is on its way. */
  tapMove(move) {
    const { session } = this;
    const { draw, pending, practice } = session.position;
    if (this.#isNaming) {
      this.#isNaming = false;
      void session.change(() => this.#place(move));
    } else if (draw || session.state.changes) session.tap(() => this.#place(move));
    else session.refuse(pending || practice ? "Not on this board" : "Name the tile first");
  }

  /** @param {string} cell */
  tapTile(cell) {
    const { game, position } = this.session;
    const mend = () => void go(`mend/${game.id}/${position.mover}/${cell}`);
    if (game.setUp && !position.draw) return mend();
    markLastTapVoid();
    if (position.draw || position.practice) this.session.set({ remark: `${cell} is taken` });
    else say(`Is the tile on ${cell} wrong?`, { label: "Mend", run: mend });
  }

  /** @param {string} text a draw, a move, both, or nothing for the best move */
  async enter(text) {
    const { session } = this;
    if (!text) return session.position.draw ? this.#place(await this.#bestMove()) : undefined;
    const { draw, move } = await session.ask("read", { entry: text });
    if (draw !== session.position.draw) await this.#name(draw);
    else session.adviser.resume();
    if (move) await this.#place(move);
  }

  async #bestMove() {
    const advice = this.showsHints ? await this.session.adviser.firstAnswer() : null;
    if (!advice?.moves.length) throw new Refusal("There is no hint to take; name a move.");
    return advice.moves[0].move;
  }

  /** @type {(move: string, isMeant?: boolean) => Promise<void>} */
  async #place(move, isMeant = false) {
    const { session } = this;
    const { position, adviser, game } = session;
    if (!position.draw) throw new Refusal("Name the tile first.");
    const turning = new Promise((wake) =>
      setTimeout(wake, hasRivalBoards(position) ? LANDING_MS : 0),
    );
    this.set({ landing: { move, draw: position.draw } });
    try {
      const advice = position.practice ? await adviser.firstAnswer() : adviser.state.advice;
      const chosen = advice?.moves.find((each) => each.move === move);
      const last = advice && chosen ? { position, chosen, best: advice.moves[0].move } : null;
      const found = advice && chosen ? withFinding(game.found, advice, chosen) : game.found;
      const isHeldBack = position.practice && !game.hinted && !isMeant;
      if (isHeldBack && last?.chosen.kind === "mistake") return await this.#holdBack(last, found);
      const next = await session.ask("position", { move, hinted: this.#hasSeenHint });
      if (next.mover !== position.mover) await turning;
      const label = `${position.draw} ${familyOf(position).ownBoards ? "on" : "as"} ${move}`;
      const ended = next.finished && !game.setUp ? { undo: [] } : {};
      await session.commit(next, label, { found, ...ended });
      this.set({ last });
    } catch (error) {
      this.set({ landing: null });
      throw error;
    }
  }

  /** @type {(mistake: Choice, found: Game["found"]) => Promise<void>} It is the choice that counts. */
  async #holdBack(mistake, found) {
    const { session } = this;
    const { move } = mistake.chosen;
    const position = await session.ask("position", { first: move });
    session.set({ position, game: await session.store(position, { found }) });
    session.adviser.resume();
    this.set({ mistake, landing: null, tried: [...this.state.tried, move] });
  }

  /** @param {string} move that was held back */
  keep(move) {
    this.session.tap(() => this.#place(move, true));
  }

  tryAgain() {
    this.set({ mistake: null });
  }

  /** What Why is about: the hint on show, or else the latest choice. */
  get question() {
    const { position, adviser } = this.session;
    const best = this.showsHints && adviser.state.advice?.moves[0]?.move;
    const choice = this.state.mistake ?? this.state.last;
    if (best) return { position, move: best };
    if (!choice || (!position.practice && !this.showsHints)) return null;
    const { move } = choice.chosen;
    return {
      position: choice.position,
      move: choice.best,
      other: move === choice.best ? null : move,
    };
  }

  explain() {
    const { question, session } = this;
    if (question)
      void explain({ ...question, tutor: Boolean(session.position.practice) }, session.adviser);
  }
}

/** @type {(found: Game["found"], advice: Advice, chosen: AdvisedMove) => Game["found"]} */
function withFinding(found, { key, moves }, chosen) {
  if (!key || moves[0].finding[2] < 2) return found; // a glance is not worth keeping
  const wanted = [moves[0].move, chosen.move, ...(found[key] ?? []).map(([move]) => move)];
  const findings = moves.filter(({ move }) => wanted.includes(move)).map(({ finding }) => finding);
  return Object.fromEntries(Object.entries({ ...found, [key]: findings }).slice(-MOST_FINDINGS));
}

// The games in this browser, with what the engine has said of them.

import * as database from "./database.js";
import { ask } from "./requests.js";

/**
 * @import { Position, Report } from "./api.js"
 *
 * @typedef {object} Step a state to go back or forth to
 * @property {string} file
 * @property {string | null} draw
 * @property {string} label what was done from there
 * @property {number} [seat] whose board was on show
 * @property {boolean} [hinted]
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {number} stamp when it was last played on, in ms
 * @property {string} file the text of its game file
 * @property {string | null} draw in hand
 * @property {(string | null)[]} picked the part of a draw that has been tapped
 * @property {boolean} hinted whether a hint for the next move has been on show
 * @property {boolean} finished
 * @property {{ from: string | null, file: string } | null} setUp the game and file it began with
 * @property {Step[]} undo
 * @property {Step[]} redo
 * @property {Record<string, [string, number, number, boolean][]>} found as findings.py reads it
 * @property {number | null} me the seat that counts for this player's progress
 * @property {{ file: string, seat: number, notes: string[], digest: unknown } | null} grade
 * @property {string} [follows] the id of the round before
 * @property {string | null} daily the date of a daily deal
 *
 * @typedef {object} File those keys of a game file that the page reads or writes
 * @property {string} game
 * @property {Record<string, string | string[]>} [rules]
 * @property {number | Record<string, unknown>[]} [players]
 * @property {unknown[]} [moves]
 * @property {string | null} [started]
 * @property {{ seed: string, opponent?: string }} [practice]
 * @property {{ practice_seed?: unknown } | null} [notes]
 * @property {{ round: number, of: number }} [match]
 * @property {unknown} [help]
 */

// Raise it when the page can no longer draw a position that an earlier version has stored.
const POSITION_VERSION = 2;

/** @type {(game: { file: string }) => File} */
export const contentsOf = ({ file }) => JSON.parse(file);

/** @type {(given: Partial<Game> & { file: string }) => Game} */
export const newGame = (given) => ({
  id: Date.now().toString(36) + Math.random().toString(36).slice(2, 8),
  stamp: Date.now(),
  draw: null,
  picked: [],
  hinted: false,
  finished: false,
  setUp: null,
  undo: [],
  redo: [],
  found: {},
  me: null,
  grade: null,
  daily: null,
  ...given,
});

/** @type {(entry: unknown) => entry is Game} */
export function isReadable(entry) {
  try {
    const game = /** @type {Game} */ (entry);
    return (
      typeof contentsOf(game).game === "string" &&
      /^\w+$/.test(game.id) &&
      !Number.isNaN(new Date(game.stamp + 0).getTime()) &&
      [game.picked, game.undo, game.redo].every(Array.isArray) &&
      Object.values(game.found).every(Array.isArray)
    );
  } catch {
    return false;
  }
}

/** @param {string} id */
export async function load(id) {
  const entry = await database.read("games", id);
  return isReadable(entry) ? entry : null;
}

/** The latest first; and by their keys, the entries that cannot be read. */
export async function all() {
  const entries = [...(await database.readAll("games"))];
  const games = entries.map(([, entry]) => entry).filter(isReadable);
  const unreadable = entries.filter(([, entry]) => !isReadable(entry));
  return { games: games.sort((a, b) => b.stamp - a.stamp), unreadable };
}

/** @param {Game} game */
export const save = (game) => database.write("games", game.id, game);

/** @type {(position: Position) => Pick<Game, "file" | "draw" | "finished">} */
export const stateOf = ({ file, draw, finished }) => ({ file, draw, finished });

/** @type {(position: Position, more?: Partial<Game>) => Promise<Game>} */
export async function add(position, more = {}) {
  const game = newGame({ ...stateOf(position), ...more });
  await Promise.all([save(game), keepPosition(game, position)]);
  return game;
}

/**
 * Stores changes to `base`. If another tab has played on it meanwhile, or deleted it, they go into
 * a further game, so that neither loses a move.
 * @type {(base: Game, changes: Partial<Game>) => Promise<Game>}
 */
export async function playOn(base, changes) {
  let game = /** @type {Game | null} */ (null);
  await database.change("games", base.id, (stored) => {
    const isCurrent = isReadable(stored) && stored.file === base.file;
    game = isCurrent ? { ...stored, ...changes, stamp: Date.now() } : null;
    return game ?? stored;
  });
  if (game) return game;
  const { id, stamp } = newGame({ file: base.file });
  const copy = { ...base, ...changes, id, stamp, me: null, grade: null, daily: null };
  await save(copy);
  return copy;
}

/** @type {(id: string, changes: Partial<Game>) => Promise<unknown>} Its date stays. */
export const annotate = (id, changes) =>
  database.change("games", id, (old) => (isReadable(old) ? { ...old, ...changes } : old));

/** @param {string} id */
export async function remove(id) {
  for (const shelf of /** @type {const} */ (["games", "positions", "reviews"])) {
    await database.write(shelf, id, undefined);
  }
}

/** @type {(game: Game, position: Position) => Promise<unknown>} */
export const keepPosition = ({ id, file, draw }, position) =>
  database.write("positions", id, { version: POSITION_VERSION, file, draw, position });

/**
 * As it was last drawn, so that a board shows before the engine has come.
 * @type {(game: Game, signal?: AbortSignal) => Promise<Position>}
 */
export async function positionOf(game, signal) {
  const kept = /** @type {Step & { version: number, position: Position } | undefined} */ (
    await database.read("positions", game.id)
  );
  const isCurrent = kept?.file === game.file && kept.draw === game.draw;
  if (isCurrent && kept.version === POSITION_VERSION) return kept.position;
  const position = await ask("position", game.file, { held: game.draw }, { signal });
  await keepPosition(game, position);
  if (position.finished !== game.finished) await annotate(game.id, { finished: position.finished });
  return position;
}

/** @type {(game: Game) => Promise<Report | null>} */
export async function reviewOf({ id, file }) {
  const kept = /** @type {{ file: string, review: Report } | undefined} */ (
    await database.read("reviews", id)
  );
  return kept?.file === file ? kept.review : null;
}

/** @type {(game: Game, review: Report) => Promise<unknown>} */
export const keepReview = ({ id, file }, review) => database.write("reviews", id, { file, review });

/** @param {Game} game Nothing has been entered, so it is not worth listing. */
export const isBlankSetUp = ({ file, setUp }) => file === setUp?.file;

// Settings, and all that the coach keeps beside the games. They are small, so all are in memory.

import * as database from "./database.js";
import { redraw } from "./store.js";

/**
 * @import { Drill } from "./api.js"
 * @typedef {object} Kinds the value of each kind of note; some kinds have one for each name
 * @property {boolean} hints
 * @property {boolean} allFigures
 * @property {boolean} warned that Safari clears what it stores
 * @property {Record<string, string | string[]>} box the "rules" of a new game of Limit
 * @property {Record<string, string | string[]>} boxDraft the same, possible or not
 * @property {boolean} boxFault whether that draft is impossible, and so not in use
 * @property {string} choice the latest in a form, by its field
 * @property {{ rating: number, seed: number, number: number, solved: number }} puzzles by game
 * @property {boolean} daily whether a day's puzzle was solved, by game and date
 * @property {{ tried: number, solved: number }} lesson its puzzles, by game and number
 * @property {Drill & { game: string, from: string, card: unknown, due: number }} drill by its key
 *
 * @typedef {{ stamp: number, value: unknown }} Entry
 */

/** @type {Map<string, Entry>} */
let entries = new Map();

export async function loadNotes() {
  entries = /** @type {Map<string, Entry>} */ (await database.readAll("notes"));
  redraw();
}

/** @type {<Kind extends keyof Kinds>(kind: Kind, name?: string) => Kinds[Kind] | undefined} */
export const note = (kind, name = "") =>
  /** @type {never} */ (entries.get(`${kind}/${name}`)?.value ?? undefined);

/** @type {<Kind extends keyof Kinds>(kind: Kind) => Kinds[Kind][]} */
export const notesOf = (kind) =>
  [...entries]
    .filter(([key, { value }]) => key.startsWith(`${kind}/`) && value !== null)
    .map(([, { value }]) => /** @type {never} */ (value));

/**
 * Null removes it. The entry stays, so that an older backup does not bring it back.
 * @type {<Kind extends keyof Kinds>(kind: Kind, value: Kinds[Kind] | null, name?: string) => Promise<unknown>}
 */
export function keepNote(kind, value, name = "") {
  const entry = { stamp: Date.now(), value };
  entries.set(`${kind}/${name}`, entry);
  redraw();
  return database.write("notes", `${kind}/${name}`, entry);
}

export const hintsAreOn = () => note("hints") ?? true;

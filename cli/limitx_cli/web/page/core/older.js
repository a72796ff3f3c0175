// Takes in what earlier releases kept in localStorage. A key goes only once its contents are stored.

import * as database from "./database.js";
import { keepNote } from "./notes.js";
import { isReadable, newGame } from "./shelf.js";

/**
 * @import { Game, Step } from "./shelf.js"
 * @typedef {{ file: string, draw: string | null }} OldStep
 * @typedef {{ edits?: (OldStep & { fileAfter: string })[], undone?: OldStep[] }} OldSteps
 */

const GAME = "limitx.game.";

export async function adoptOlderStorage() {
  let stored;
  try {
    stored = { ...localStorage };
  } catch {
    return; // storage is forbidden
  }
  const adopted = parsed(stored["limitx.adopted"]) ?? [];
  const hints = parsed(stored["limitx.hints"]) ?? parsed(stored["limitx.current"])?.hints;
  if (typeof hints === "boolean") await keepNote("hints", hints);
  if (stored["limitx.warned"]) await keepNote("warned", true);
  for (const key of Object.keys(stored).filter((each) => each.startsWith(GAME))) {
    await move(key, key.slice(GAME.length), fromRecord);
  }
  for (const [order, slot] of ["previous", "current"].entries()) {
    await move(`limitx.${slot}`, slot, (text) => {
      const game = fromSlot(text, slot, Date.now() + order);
      return adopted.includes(game.file + game.draw) ? null : game;
    });
  }
  if (["previous", "current"].some((slot) => localStorage.getItem(`limitx.${slot}`))) return;
  for (const key of ["adopted", "hints", "warned", "position"]) {
    localStorage.removeItem(`limitx.${key}`);
  }
}

/** @param {string | undefined} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/**
 * What cannot be read is kept as its text. `convert` gives null for what was taken in before.
 * @type {(key: string, id: string, convert: (text: string) => Game | null) => Promise<void>}
 */
async function move(key, id, convert) {
  const text = localStorage.getItem(key);
  if (text === null) return;
  /** @type {Game | string | null} */
  let entry = text;
  try {
    const game = convert(text);
    if (game === null || isReadable(game)) entry = game;
  } catch {
    // It stays as text.
  }
  if (entry === null || (await store(id, entry))) localStorage.removeItem(key);
}

/**
 * A tab of the older release may have played on in a game that was taken in. Then both stay.
 * @type {(id: string, entry: Game | string) => Promise<boolean>}
 */
async function store(id, entry) {
  const present = await database.read("games", id);
  if (typeof entry === "string") return database.write("games", present ? `${id}_` : id, entry);
  if (isReadable(present) && present.file === entry.file) return true;
  const key = present ? newGame({ file: "" }).id : id;
  return database.write("games", key, { ...entry, id: key });
}

/** @param {string} text of limitx.game.ID */
function fromRecord(text) {
  const old = /** @type {Game & OldSteps} */ (JSON.parse(text));
  const { id, stamp, file, draw = null, picked = [], finished = false, setUp = null } = old;
  /** @type {Step[]} */
  const undo = [];
  for (const edit of [...(old.edits ?? [])].reverse()) {
    if (edit.fileAfter !== (undo[0]?.file ?? file)) break;
    undo.unshift({ file: edit.file, draw: edit.draw, label: "a change" });
  }
  const redo = (old.undone ?? []).map((step) => ({ ...step, label: "a step" }));
  return newGame({ id, stamp, file, draw, picked, finished, setUp, undo, redo });
}

/** @type {(text: string, id: string, stamp: number) => Game} */
function fromSlot(text, id, stamp) {
  const { file, draw = null, seed = null } = JSON.parse(text);
  // "limitx.adopted" knows a slot by this text, so it must stay as it is.
  const seeded = { ...JSON.parse(file), format: 2, notes: { practice_seed: seed } };
  return newGame({ id, stamp, draw, file: seed === null ? file : JSON.stringify(seeded) });
}

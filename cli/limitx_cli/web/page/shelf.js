// The games in this browser. Each has a key of its own, so a tab never writes over another game.
//
// A game is { id, stamp, file, draw, picked, finished, setUp, edits, undone, placers }:
//   stamp    when it was last saved, in ms; it grows with each save
//   file     the text of its game file
//   draw     the draw in hand, and `picked` the part of one that has been tapped so far
//   setUp    null, or { from, file } while it is a set-up: the game and the file it began with
//   edits    for Undo, the mends and steps of a set-up: { file, draw, fileAfter, drawAfter }
//   undone   for Redo: { file, draw, edit, placer }
//   placers  if any, who made the latest moves, as a table's file does not keep the order of seats

import * as storage from "./storage.js";

const GAME = "game.";
// Raise it when the page can no longer draw a position that an earlier version has stored.
const POSITION_VERSION = 1;

export const blank = () => ({
  id: Date.now().toString(36) + Math.random().toString(36).slice(2, 8),
  stamp: 0,
  draw: null,
  picked: [],
  finished: false,
  setUp: null,
  edits: [],
  undone: [],
});

function isReadable(game) {
  try {
    return Boolean(JSON.parse(game.file).game);
  } catch {
    return false;
  }
}

export function load(id) {
  const game = storage.load(GAME + id);
  return isReadable(game) ? game : null;
}

/** The latest first. */
export const all = () =>
  storage
    .keys()
    .filter((key) => key.startsWith(GAME))
    .map((key) => load(key.slice(GAME.length)))
    .filter(Boolean)
    .sort((a, b) => b.stamp - a.stamp);

export const save = (game) => storage.save(GAME + game.id, game);

export const remove = (id) => storage.save(GAME + id, null);

/** The game that this tab had open, or else any tab, or else the latest. */
export const lastOpen = () =>
  load(storage.load("open", "sessionStorage")) ??
  load(storage.load("position")?.id) ??
  all()[0] ??
  null;

/** With its description, so that the next visit shows the board before the engine answers. */
export function rememberOpen({ id }, position) {
  storage.save("open", id, "sessionStorage");
  storage.save("position", { version: POSITION_VERSION, id, position });
}

export function rememberedPosition({ id, file, draw }) {
  const { version, id: owner, position } = storage.load("position") ?? {};
  const fits = version === POSITION_VERSION && owner === id;
  return fits && position.file === file && position.draw === draw ? position : null;
}

// Slots are known by this text, so it must stay as it is.
const withSeed = (contents, seed) =>
  JSON.stringify({ ...contents, format: 2, notes: { practice_seed: seed } });

/**
 * Takes in the two slots of the first release, each { file, draw, seed, hints }. They stay as
 * they are, and "adopted" says which have been taken, so that a deleted game does not return.
 */
export function adoptSlots() {
  const adopted = storage.load("adopted") ?? [];
  ["previous", "current"].forEach((slot, order) => {
    const saved = storage.load(slot);
    if (!isReadable(saved)) return;
    const { draw = null, seed = null, hints = true } = saved;
    const file = seed === null ? saved.file : withSeed(JSON.parse(saved.file), seed);
    if (adopted.includes(file + draw)) return;
    if (!save({ ...blank(), stamp: Date.now() + order, file, draw })) return;
    adopted.push(file + draw);
    storage.save("adopted", adopted);
    if (slot === "current") storage.save("hints", hints);
  });
}

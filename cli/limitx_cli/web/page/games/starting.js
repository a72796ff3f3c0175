// Beginning a stored game.

import { note } from "../core/notes.js";
import { askToKeepStorage } from "../core/persistence.js";
import { ask } from "../core/requests.js";
import { go } from "../core/router.js";
import * as shelf from "../core/shelf.js";
import { familyNamed } from "./families.js";

/**
 * @import { Position } from "../core/api.js"
 * @import { File, Game } from "../core/shelf.js"
 */

/** @type {(name: string) => File} With the rules of the player's own box. */
export const boxed = (name) => ({ game: name, rules: name === "limit" ? note("box") : undefined });

/** @param {Game} game */
export function pathOf(game) {
  const isEdited = game.setUp && !familyNamed(shelf.contentsOf(game).game).ownBoards;
  return `${isEdited ? "setup" : "play"}/${game.id}`;
}

/** @type {(position: Position, more?: Partial<Game>) => Promise<void>} In place of this screen. */
export async function begin(position, more) {
  await go(pathOf(await shelf.add(position, more)), { replace: true });
  await askToKeepStorage();
}

/** @param {File} contents */
export const startedNow = (contents) =>
  JSON.stringify({ ...contents, started: new Date().toISOString() });

/** @type {(contents: File, more?: Partial<Game>) => Promise<void>} */
export const start = async (contents, more) =>
  begin(await ask("position", startedNow(contents)), more);

/** @type {(game: Game) => File} The same draws, from the start. */
export const fromTheStart = (game) => ({
  ...shelf.contentsOf(game),
  started: null,
  help: null,
  moves: [],
});

/** @type {(file: string, from?: string | null) => Promise<void>} The game `from` stays as it is. */
export async function beginSetUp(file, from = null) {
  const position = await ask("setup", file);
  await begin(position, { setUp: { from, file: position.file } });
}

/** @type {(game: Game, file: string) => Promise<void>} Makes it a game to play on from `file`. */
export async function finishSetUp(game, file) {
  const position = await ask("setup", file);
  const source = await shelf.load(game.setUp?.from ?? "");
  if (source && position.file === game.setUp?.file) {
    await go(pathOf(source), { replace: true });
  } else await begin(position);
  await shelf.remove(game.id);
}

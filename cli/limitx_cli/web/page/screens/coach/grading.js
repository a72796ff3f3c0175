// Grading a player's seat of a finished game, which also turns its mistakes into drills.

import { keepNote, note, notesOf } from "../../core/notes.js";
import { ask } from "../../core/requests.js";
import * as shelf from "../../core/shelf.js";

/**
 * @import { Grade } from "../../core/api.js"
 * @import { Options } from "../../core/requests.js"
 * @import { Game } from "../../core/shelf.js"
 */

/** @param {Game} game */
export const isGraded = ({ grade, file, me }) => grade?.file === file && grade.seat === me;

/** @type {(game: Game, seat: number, options: Options) => Promise<Grade>} */
export const askGrade = ({ file, found }, seat, options) =>
  ask("grade", file, { seat, found: JSON.stringify(found) }, options);

/** @type {(game: Game, options: Options) => Promise<Game["grade"]>} For the caller to store. */
export async function gradeOf(game, options) {
  const seat = game.me ?? 0;
  const { report, notes, digest, drills } = await askGrade(game, seat, options);
  const { game: name, practice } = shelf.contentsOf(game);
  if (practice) await shelf.keepReview(game, report);
  await forgetDrillsOf(game, drills);
  for (const drill of drills.filter(({ key }) => !note("drill", key))) {
    await keepNote("drill", { ...drill, game: name, from: game.id, card: null, due: 0 }, drill.key);
  }
  return { file: game.file, seat, notes, digest };
}

/**
 * A mend or another seat may show that they were no mistakes of this player.
 * @type {(game: Game, spared?: { key: string }[]) => Promise<void>}
 */
export async function forgetDrillsOf({ id }, spared = []) {
  for (const { key } of notesOf("drill").filter(({ from }) => from === id)) {
    if (!spared.some((each) => each.key === key)) await keepNote("drill", null, key);
  }
}

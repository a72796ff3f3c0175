// Games as files: downloads, uploads, and the backup of everything.
//
// A backup is JSON Lines. `limitx review` reads the lines that are game files, and skips the
// others, each of which is { _backup: SHELF, key, value } for one entry of the database.

import * as database from "./database.js";
import { Refusal, messageOf } from "./failures.js";
import { loadNotes } from "./notes.js";
import { attempt, say, warn } from "./notices.js";
import { askToKeepStorage } from "./persistence.js";
import { ask } from "./requests.js";
import { go } from "./router.js";
import * as shelf from "./shelf.js";
import { counted } from "./widgets.js";

/**
 * @import { Game } from "./shelf.js"
 * @import { Entry } from "./notes.js"
 * @typedef {{ _backup: database.Shelf, key: string, value: unknown }} Line
 */

const BACKUP_MARK = '{"_backup":';
const MOST_BACKUP_MB = 200;

/** @type {(name: string, type: string, contents: string) => void} */
export function offerFile(name, type, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Such as 2026-12-31, by the player's own clock. */
export const dayOf = (time = Date.now()) =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** @param {Game} game */
export const nameOf = (game) =>
  `${shelf.contentsOf(game).game}-${dayOf(game.stamp)}-${game.id.slice(-6)}`;

/** @param {Game} game */
export const download = (game) => offerFile(`${nameOf(game)}.json`, "application/json", game.file);

export async function backUp() {
  /** @type {object[]} */
  const lines = [{ _backup: "limitx" }];
  for (const game of (await shelf.all()).games.reverse()) {
    const contents = shelf.contentsOf(game);
    if (contents.moves?.length && !game.setUp) lines.push(contents);
  }
  for (const _backup of /** @type {const} */ (["games", "reviews", "notes"])) {
    for (const [key, value] of await database.readAll(_backup)) lines.push({ _backup, key, value });
  }
  // A review's page is large, and is made again on request.
  /** @type {(key: string, value: unknown) => unknown} */
  const withoutPage = (key, value) =>
    key === "review" ? { .../** @type {object} */ (value), page: undefined } : value;
  const text = lines
    .map((line) => `${JSON.stringify(line, "_backup" in line ? withoutPage : undefined)}\n`)
    .join("");
  offerFile(`limitx-backup-${dayOf()}.jsonl`, "application/jsonl", text);
}

/** @param {Blob} file Adds what is missing here, and replaces no game. */
async function restore(file) {
  if (file.size > MOST_BACKUP_MB << 20) {
    throw new Refusal(`A backup may have up to ${MOST_BACKUP_MB} MB.`);
  }
  const known = new Set((await shelf.all()).games.map((game) => game.file));
  const texts = (await file.text()).split(/[\r\n]+/).filter((line) => line.trim());
  let [added, damaged] = [0, 0];
  /** @type {(some: string[], take: (text: string) => Promise<boolean>) => Promise<void>} */
  const takeEach = async (some, take) => {
    for (const text of some)
      await take(text).then(
        (isNew) => (added += Number(isNew)),
        () => (damaged += 1),
      );
  };
  const isEntry = (/** @type {string} */ text) => text.includes('"_backup"');
  await takeEach(texts.filter(isEntry), async (text) => restoreLine(JSON.parse(text), known));
  // The game files come first, so they are what is left of a backup that was cut short.
  const { games } = await shelf.all();
  const whole = new Set(games.map((game) => JSON.stringify(shelf.contentsOf(game))));
  await takeEach(
    texts.filter((text) => !isEntry(text) && !whole.has(text)),
    async (text) => {
      const position = await ask("position", text, {});
      return (
        games.every((game) => game.file !== position.file) && Boolean(await shelf.add(position))
      );
    },
  );
  await loadNotes();
  await go("games/restored", { replace: true });
  const done = added
    ? `Restored ${counted(added, "game")}; all that was here is kept.`
    : damaged
      ? "No game was added."
      : "Restored. Its games were here already.";
  if (damaged) warn(`${done} ${counted(damaged, "line")} could not be read.`);
  else say(done);
}

/** @type {(line: Line, known: Set<string>) => Promise<boolean>} Whether it added a game. */
async function restoreLine({ _backup: kind, key, value }, known) {
  if (kind === "notes") {
    const { stamp } = /** @type {Entry} */ (value);
    const newer = (/** @type {unknown} */ old) =>
      old && /** @type {Entry} */ (old).stamp >= stamp ? old : value;
    await database.change(kind, String(key), newer);
  }
  if (kind !== "games" && kind !== "reviews") return false;
  const isTaken = Boolean(await database.read(kind, String(key)));
  if (kind === "reviews" || !shelf.isReadable(value)) {
    if (!isTaken) await database.write(kind, String(key), value);
    return false;
  }
  if (known.has(value.file) || shelf.isBlankSetUp(value)) return false;
  await shelf.save({ ...value, id: isTaken ? shelf.newGame({ file: "" }).id : value.id });
  return true;
}

/**
 * Opens a game file as a further game, unless the list has that very game.
 * @param {string | Blob} file which may hold anything
 * @param {string} source names it in a refusal
 * @param {{ held?: string | null, replace?: boolean }} options
 */
export async function openFile(file, source, { held = null, replace = false } = {}) {
  const position = await ask("position", file, { held }).catch((error) => {
    throw error instanceof Refusal ? new Refusal(`${source}: ${messageOf(error)}`) : error;
  });
  const { games } = await shelf.all();
  const twin = games.find((g) => g.file === position.file && g.draw === position.draw && !g.setUp);
  await go(`play/${(twin ?? (await shelf.add(position))).id}`, { replace });
  await askToKeepStorage();
}

/** @param {File} file a game file or a backup */
export const takeIn = (file) =>
  attempt(async () => {
    const isBackup = (await file.slice(0, 64).text()).trimStart().startsWith(BACKUP_MARK);
    await (isBackup ? restore(file) : openFile(file, file.name));
  });

export const chooseFile = () => document.getElementById("upload")?.click();

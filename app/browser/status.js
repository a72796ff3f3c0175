// What the page is told about the engine: a progress bar, a notice, and whether it works offline.

/** @import { EngineStatus, Notice } from "./notices.js" */

/** @type {Set<{ text: string, bytes: number, received: number }>} */
const tasks = new Set();
let finishedBytes = 0; // since the bar appeared, so that it does not fall back as files arrive
/** @type {Notice | null} */
let notice = null;
let noticeTimer = 0;
let offline = "Getting ready for use offline …";
/** @type {(status: EngineStatus) => void} */
let listener = () => {};

/** @param {typeof listener} given */
export function watch(given) {
  listener = given;
  tell();
}

/**
 * A notice covers the page's prompt, so it goes after `seconds`, if they are given.
 * @type {(text: string | null, options?: { action?: Notice["action"], seconds?: number }) => void}
 */
export function announce(text, { action, seconds } = {}) {
  clearTimeout(noticeTimer);
  notice = text ? { text, action } : null;
  if (seconds) noticeTimer = setTimeout(() => announce(null), 1000 * seconds);
  tell();
}

/** @param {string} text */
export function sayOfOffline(text) {
  offline = text;
  tell();
}

/** @type {<Result>(text: string, work: Promise<Result>) => Promise<Result>} */
export const whileLoading = (text, work) => withProgress(text, 0, () => work);

/**
 * Shows the bar until `work` settles, which is to report the size of each piece that it receives.
 * @template Result
 * @param {string} text
 * @param {number} bytes
 * @param {(onBytes: (more: number) => void) => Promise<Result>} work
 */
export async function withProgress(text, bytes, work) {
  const task = { text, bytes, received: 0 };
  tasks.add(task);
  tell();
  try {
    return await work((more) => {
      task.received += more;
      tell();
    });
  } finally {
    tasks.delete(task);
    finishedBytes = tasks.size ? finishedBytes + bytes : 0;
    tell();
  }
}

function tell() {
  const open = [...tasks];
  /** @param {"bytes" | "received"} key */
  const sum = (key) => open.reduce((total, task) => total + task[key], finishedBytes);
  const fraction = sum("bytes") ? Math.min(1, sum("received") / sum("bytes")) : null;
  const loading = open.length ? { text: open[0].text, fraction } : null;
  listener({ loading, notice, offline, licences: "licences.txt" });
}

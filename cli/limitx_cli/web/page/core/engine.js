// The way to the engine: here, HTTP to `limitx serve`. The static app has its own version of this
// one file, with the same two exports.

import { Refusal, Silence } from "./failures.js";

/** @import { EngineStatus } from "./notices.js" */

/**
 * Once `signal` aborts, the outcome is ignored. An engine that can may call `onProgress`, which
 * also counts as a sign of life.
 * @param {string} route of api.py
 * @param {Record<string, string>} query
 * @param {string | Blob} body
 * @param {{ signal: AbortSignal, onProgress: (done: number, total: number) => void }} options
 * @returns {Promise<unknown>}
 */
export async function ask(route, query, body, { signal }) {
  let response, answer;
  try {
    const url = `api/${route}?${new URLSearchParams(query)}`;
    response = await fetch(url, { method: "POST", body, signal });
    answer = await response.json();
  } catch {
    throw new Silence("No answer from limitx serve. Is it running? Your game is safe.");
  }
  if (response.ok) return answer;
  throw new (response.status === 503 ? Silence : Refusal)(answer.error);
}

/** @param {(status: EngineStatus) => void} listener called now, and after each change */
export function watch(listener) {
  const offline = "Not for use offline: the engine is on the computer that serves this page.";
  listener({ loading: null, notice: null, offline, licences: null });
}

// Requests to the engine, however it is reached: the wait is shown, and it has an end.

import * as engine from "./engine.js";
import { Silence, Unwanted } from "./failures.js";
import { notices } from "./notices.js";

/**
 * @import { Answers } from "./api.js"
 * @typedef {Record<string, string | number | boolean | null | undefined>} Query
 * @typedef {{ signal?: AbortSignal, onProgress?: (done: number, total: number) => void }} Options
 */

const TICK_MS = 250;
const NOTICE_MS = 1500;
const PATIENCE_MS = { quick: 10_000, deep: 60_000, long: 600_000 };

const overdue = new Set();

engine.watch((status) => notices.set({ engine: status, dismissed: null }));

/** @type {(route: keyof Answers, query: Query) => number} */
function patience(route, { deep }) {
  if (["review", "grade", "puzzle"].includes(route)) return PATIENCE_MS.long;
  return deep || route === "best" ? PATIENCE_MS.deep : PATIENCE_MS.quick;
}

/** @type {(request: object, late: boolean) => void} */
function markOverdue(request, late) {
  overdue[late ? "add" : "delete"](request);
  const waiting = overdue.size > 0;
  if (notices.state.waiting !== waiting) notices.set({ waiting });
}

/**
 * Rejects once `signal` aborts.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {string | Blob} file
 * @param {Query} query of which null and false are left out
 * @param {Options} options
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, file, query = {}, { signal, onProgress } = {}) {
  if (signal?.aborted) throw new Unwanted();
  const given = Object.entries(query).filter(([, value]) => (value ?? false) !== false);
  const limit = patience(route, query);
  const request = new AbortController();
  let timer = 0;
  let waited = 0; // in ticks rather than by the clock, which runs on while a phone sleeps
  const givenUp = new Promise((_, reject) => {
    signal?.addEventListener("abort", () => reject(new Unwanted()), { signal: request.signal });
    timer = setInterval(() => {
      waited = notices.state.engine.loading ? 0 : waited + TICK_MS;
      markOverdue(request, limit === PATIENCE_MS.quick && waited >= NOTICE_MS);
      if (waited >= limit) reject(new Silence("The engine does not answer. Your game is safe."));
    }, TICK_MS);
  });
  const texts = Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
  const answer = engine.ask(route, texts, file, {
    signal: request.signal,
    onProgress(done, total) {
      waited = 0;
      onProgress?.(done, total);
    },
  });
  try {
    return /** @type {Answers[Route]} */ (await Promise.race([answer, givenUp]));
  } finally {
    request.abort();
    clearInterval(timer);
    markOverdue(request, false);
  }
}

/** A series of requests, of which only the latest is wanted, and none once a screen is left. */
export class Latest {
  #current = new AbortController();
  #leaving;

  /** @param {AbortSignal} leaving */
  constructor(leaving) {
    this.#leaving = leaving;
    leaving.addEventListener("abort", () => this.stop());
  }

  stop() {
    this.#current.abort();
  }

  /** Gives up the one before. */
  begin() {
    this.stop();
    if (!this.#leaving.aborted) this.#current = new AbortController();
    return this.#current.signal;
  }
}

// The one message on show, and the work whose failure it reports.

import { h } from "./dom.js";
import { Refusal, Silence, Unwanted, messageOf } from "./failures.js";
import { Store } from "./store.js";
import { button } from "./widgets.js";

/**
 * @typedef {{ text: string, action?: { label: string, run: () => void }, calm?: boolean }} Notice
 * @typedef {object} EngineStatus
 * @property {{ text: string, fraction: number | null } | null} loading
 * @property {Notice | null} notice
 * @property {string} offline whether the page works without a network, in a sentence
 * @property {string | null} licences their address
 * @typedef {object} State
 * @property {Notice | null} message
 * @property {EngineStatus} engine
 * @property {Notice | null} dismissed the engine's
 * @property {boolean} waiting a quick answer is overdue
 * @property {number} attempts under way
 */

const CALM_MS = 5000;

export const notices = new Store(
  /** @type {State} */ ({
    message: null,
    engine: { loading: null, notice: null, offline: "", licences: null },
    dismissed: null,
    waiting: false,
    attempts: 0,
  }),
);

export const clearMessage = () => notices.state.message && notices.set({ message: null });

/** @type {(text: string, action?: Notice["action"]) => void} */
export const warn = (text, action) => notices.set({ message: { text, action } });

/** @type {(text: string, action?: Notice["action"]) => void} It goes by itself. */
export function say(text, action) {
  const message = { text, action, calm: true };
  notices.set({ message });
  setTimeout(() => notices.state.message === message && clearMessage(), CALM_MS);
}

/** @type {(error: unknown, retry: () => void) => void} */
export function report(error, retry) {
  if (error instanceof Unwanted) return;
  warn(messageOf(error), error instanceof Silence ? { label: "Retry", run: retry } : undefined);
  if (!(error instanceof Silence || error instanceof Refusal)) reportError(error);
}

/**
 * Says whether it worked; if not, a message says why.
 * @param {() => Promise<unknown> | unknown} work
 * @param {() => void} retry
 */
export async function attempt(work, retry = () => void attempt(work)) {
  notices.set({ attempts: notices.state.attempts + 1 });
  try {
    await work();
    return true;
  } catch (error) {
    report(error, retry);
    return false;
  } finally {
    notices.set({ attempts: notices.state.attempts - 1 });
  }
}

/** @param {boolean} showsLoading */
export function noticeView(showsLoading) {
  const { message, engine, dismissed, waiting } = notices.state;
  const loading = showsLoading ? engine.loading : null;
  if (!message && (loading || waiting)) {
    const { text, fraction } = loading ?? { text: "Waiting for the engine …", fraction: null };
    return h("div", { class: "notice calm" }, h("p", { id: "message" }, text), bar(text, fraction));
  }
  const shown = message ?? (engine.notice === dismissed ? null : engine.notice);
  if (!shown) return null;
  const dismiss = () => notices.set(message ? { message: null } : { dismissed: shown });
  const answer = () => {
    dismiss();
    shown.action?.run();
  };
  return h(
    "div",
    { class: message && !message.calm ? "notice" : "notice calm" },
    h("p", { id: "message" }, shown.text),
    shown.action && button("answerNotice", shown.action.label, answer),
    button("dismiss", "×", dismiss, { class: "cross", "aria-label": "Dismiss" }),
  );
}

/** @type {(label: string, fraction?: number | null) => import("./dom.js").View} */
export const bar = (label, fraction = null) =>
  h("progress", {
    key: fraction === null ? "endless" : "measured",
    "aria-label": label,
    ...(fraction !== null && { value: fraction }),
  });

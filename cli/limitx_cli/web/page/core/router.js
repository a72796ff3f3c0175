// Screens by the address's fragment, and the one dialog. Each has an entry in the browser's history,
// so that Back closes a dialog or leaves a screen.

import { h } from "./dom.js";
import { attempt, clearMessage } from "./notices.js";
import { Store } from "./store.js";
import { button } from "./widgets.js";

/**
 * @import { View } from "./dom.js"
 * @typedef {object} Screen
 * @property {() => View} view
 * @property {boolean} [isDoor] its view goes into the front door
 * @property {(event: KeyboardEvent) => void} [onKey]
 * @typedef {(parts: string[], leaving: AbortSignal) => Screen} Opener
 * @typedef {{ id: string, title: string, view: () => View, onClose?: () => void }} Dialog
 * @typedef {{ path: string | null, screen: Screen | null, dialog: Dialog | null }} State
 */

export const router = new Store(/** @type {State} */ ({ path: null, screen: null, dialog: null }));

/** @type {Record<string, Opener>} */
let openers = {};
let leaving = new AbortController();
/** @type {Promise<unknown>} The history moves later than it is told to. */
let settled = Promise.resolve();

/** @param {Record<string, Opener>} given by the first word of a path; "" is the front door */
export function startRouting(given) {
  openers = given;
  if (!history.state && location.hash) {
    const { href } = location; // a link, behind which the front door is put
    history.replaceState({}, "", location.pathname + location.search);
    history.pushState({}, "", href);
  }
  if (history.state?.dialog) stepBack();
  addEventListener("popstate", arrive);
  addEventListener("hashchange", arrive);
  arrive();
}

function arrive() {
  if (!history.state) history.replaceState({}, "");
  if (!history.state.dialog) dropDialog();
  const path = location.hash.slice(1);
  if (path === router.state.path) return;
  leaving.abort();
  leaving = new AbortController();
  clearMessage();
  const [name, ...parts] = path.split(/[/=]/);
  const open = Object.hasOwn(openers, name) ? openers[name] : openers[""];
  router.set({ path, screen: open(parts, leaving.signal) });
  scrollTo(0, 0);
}

function stepBack() {
  settled = new Promise((arrived) => addEventListener("popstate", arrived, { once: true }));
  history.back();
  void attempt(() => settled);
}

/** @type {(path: string, options?: { replace?: boolean }) => Promise<void>} */
export async function go(path, { replace = false } = {}) {
  closeDialog();
  await settled;
  history[replace ? "replaceState" : "pushState"]({}, "", `#${path}`);
  arrive();
}

/** @param {Dialog} dialog takes the place of any that is open */
export async function openDialog(dialog) {
  await settled;
  if (!router.state.dialog) history.pushState({ dialog: true }, "");
  router.state.dialog?.onClose?.();
  clearMessage();
  router.set({ dialog });
}

function dropDialog() {
  const { dialog } = router.state;
  if (!dialog) return;
  router.set({ dialog: null });
  dialog.onClose?.();
}

export function closeDialog() {
  if (!router.state.dialog) return;
  dropDialog();
  stepBack();
}

/** @type {(dialog: Dialog, notice: View) => View} */
export const dialogView = ({ id, title, view }, notice) =>
  h(
    "div",
    { id, key: id },
    h(
      "header",
      {},
      h("h2", { id: "dialog-title", tabindex: -1, autofocus: true }, title),
      button("close", "Close", closeDialog),
    ),
    h("div", { role: "alert" }, notice),
    h("div", { class: "contents" }, view()),
  );

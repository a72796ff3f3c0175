// Games and results as links. They are in the fragment, which a browser sends to no server.

import { h } from "./dom.js";
import { Refusal } from "./failures.js";
import { openFile } from "./files.js";
import { attempt } from "./notices.js";
import { openDialog } from "./router.js";
import { Store } from "./store.js";
import { button, link, quiet, sheet } from "./widgets.js";

/** @import { Opener } from "./router.js" */

/** @param {string} path */
export const addressOf = (path) => `${location.origin}${location.pathname}#${path}`;

/** @type {(file: string, draw?: string | null) => string} */
export function linkTo(file, draw) {
  const bytes = new TextEncoder().encode(file.replace(/\n\s*/g, ""));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return addressOf(`game=${text}${draw ? `/${draw.replaceAll(",", "")}` : ""}`);
}

/** @param {string} text */
function decoded(text) {
  try {
    const letters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
    JSON.parse(new TextDecoder().decode(bytes));
    return new Blob([bytes]);
  } catch {
    throw new Refusal("The link is cut short or damaged; ask for it again.");
  }
}

/** @type {Opener} It stays in the address until its game is open, so a reload tries again. */
export function openLink([text = "", ...rest]) {
  const held = rest.find(Boolean);
  void attempt(() => openFile(decoded(text), "The link", { held, replace: true }));
  return {
    view: () =>
      sheet("A shared game", quiet("It opens as a copy of your own."), link("games", "My games")),
  };
}

/** @param {{ id: string, label: string, text: string }[]} offers */
export function share(offers) {
  const copied = new Store({ id: "" });
  /** @param {string} id */
  async function copy(id) {
    const field = /** @type {HTMLInputElement} */ (document.getElementById(id));
    field.select();
    // A page from another computer has no `clipboard`, as that needs a secure connection.
    const done = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    if (done || document.execCommand("copy")) copied.set({ id });
  }
  const view = () => [
    offers.map(({ id, label, text }) =>
      h(
        "div",
        { class: "link" },
        h("label", { for: id }, label),
        h("input", { id, readonly: true, value: text }),
        button(`copy:${id}`, copied.state.id === id ? "Copied" : "Copy", () => copy(id)),
      ),
    ),
    quiet("Whoever can reach this page can open it."),
  ];
  return openDialog({ id: "share", title: "Share", view });
}

// The keyboard: whatever is typed goes to the entry field, and so does Enter, unless the player
// has tabbed to a button.

import { h } from "../../core/dom.js";
import { clearMessage } from "../../core/notices.js";
import { familyOf } from "../../games/families.js";

/** @import { Play } from "./controller.js" */

const field = () => /** @type {HTMLInputElement | null} */ (document.getElementById("entry"));

/** @param {Play} play Text that fails stays to be corrected. */
async function submit(play) {
  const { session } = play;
  const entry = field();
  if (!entry) return;
  const text = entry.value.trim();
  entry.value = "";
  const work = () => {
    if (/^u(ndo)?$/i.test(text)) return session.undo();
    return /^redo$/i.test(text) ? session.redo() : play.enter(text);
  };
  if (!(await session.change(work)) && !entry.value) {
    entry.value = text;
    entry.select();
  }
}

/** @param {Play} play */
export function entryForm(play) {
  const { position, adviser } = play.session;
  const best = play.showsHints && adviser.state.advice?.moves[0]?.move;
  const isEnterFree = !document.activeElement?.matches("a, button, [role=button]");
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    void submit(play);
  };
  return h(
    "form",
    { id: "entry-form", onsubmit },
    h("input", {
      id: "entry",
      "aria-label": "Type a tile, a roll or a move",
      placeholder:
        best && isEnterFree
          ? `Enter for ${best}`
          : `or type ${familyOf(position).example(position)}`,
      maxlength: 60,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      oninput: clearMessage,
      onblur: (/** @type {FocusEvent} */ { target }) => {
        if (document.hasFocus() && target instanceof HTMLInputElement) target.value = "";
      },
    }),
  );
}

/** @param {KeyboardEvent} event */
export function onKey({ key, target }) {
  const isFree = target instanceof Element && !target.matches("a, button, input, select");
  if (key === "Enter" && isFree) field()?.form?.requestSubmit();
  else if (/^[a-z0-9]$/i.test(key)) field()?.focus();
}

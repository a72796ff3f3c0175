// The fields for the players' names.

import { fieldOf, h } from "../../core/dom.js";

/** @type {(names: string[]) => string[]} An empty field stands for its seat's number. */
export const filledIn = (names) => names.map((name, seat) => name.trim() || `Player ${seat + 1}`);

/** @param {string[]} names */
export function namesFault(names) {
  const plain = filledIn(names).map((name) => name.normalize().toLowerCase());
  return new Set(plain).size < plain.length ? "Two players have the same name." : "";
}

/** @param {KeyboardEvent} event Enter goes to the next name, and from the last to the button. */
function onkeydown(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const field = fieldOf(event);
  const stops = [...(field.form?.querySelectorAll("input.name, button.primary") ?? [])];
  /** @type {HTMLElement} */ (stops[stops.indexOf(field) + 1])?.focus();
}

/** @type {(names: string[], onChange: (names: string[]) => void) => import("../../core/dom.js").View[]} */
export const nameFields = (names, onChange) =>
  names.map((value, seat) =>
    h("input", {
      class: "name",
      "aria-label": `Name of player ${seat + 1}`,
      placeholder: `Player ${seat + 1}`,
      maxlength: 40,
      autocomplete: "off",
      enterkeyhint: "next",
      value,
      onkeydown,
      oninput: (/** @type {Event} */ event) => onChange(names.with(seat, fieldOf(event).value)),
    }),
  );

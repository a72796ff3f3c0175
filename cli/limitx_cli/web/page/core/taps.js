// Voids the second half of a double tap, judged by the player's taps alone. A tap that does
// nothing leaves a mark where it fell.

import { byId } from "./dom.js";

const DOUBLE_MS = 400;
const FINGER_PX = 44;

/** @type {{ x: number, y: number, at: number, isRepeatable: boolean } | null} */
let last = null;
/** @type {Element | null} */
let pressed = null;

/** @type {(x: number, y: number) => void} */
function markVoid(x, y) {
  const mark = Object.assign(document.createElement("i"), { className: "void-tap" });
  mark.style.cssText = `left: ${x}px; top: ${y}px`;
  mark.onanimationend = () => mark.remove();
  const dialog = byId("dialog");
  (dialog.hasAttribute("open") ? dialog : document.body).append(mark);
}

export const markLastTapVoid = () => last && markVoid(last.x, last.y);

/** @param {Event} event */
const controlOf = ({ target }) =>
  target instanceof Element ? target.closest("button, a, [role=button]") : null;

/** @param {MouseEvent} event */
function screenTap(event) {
  if (!event.detail) return; // a key or a script, not a pointer
  const { clientX: x, clientY: y, timeStamp: at } = event;
  const control = controlOf(event);
  const isNear = last && Math.hypot(x - last.x, y - last.y) < FINGER_PX;
  if (last && isNear && !last.isRepeatable && at < last.at + DOUBLE_MS) {
    event.preventDefault();
    event.stopPropagation();
    markVoid(x, y);
  } else last = { x, y, at, isRepeatable: !control || control.hasAttribute("data-repeatable") };
  // A pressed button that kept the focus would take the next Enter.
  if (control instanceof HTMLElement || control instanceof SVGElement) control.blur();
}

export function guardTaps() {
  addEventListener("click", screenTap, { capture: true });
  addEventListener("pointerdown", (event) => (pressed = controlOf(event)));
  addEventListener("pointerup", ({ clientX, clientY }) => {
    if (pressed && !pressed.isConnected) markVoid(clientX, clientY); // replaced under the finger
    pressed = null;
  });
}

// Small views that many screens use.

import { h } from "./dom.js";

/** @import { Element, Props, View } from "./dom.js" */

/** @type {(key: string, label: View, onclick: () => unknown, props?: Props) => Element} */
export const button = (key, label, onclick, props = {}) =>
  h("button", { type: "button", key, onclick: () => void onclick(), ...props }, label);

/** @type {(key: string, label: View, isOn: boolean, onclick: () => unknown) => Element} */
export const toggle = (key, label, isOn, onclick) =>
  button(key, label, onclick, { "aria-pressed": String(isOn), "data-repeatable": true });

/** @type {(path: string, label: View, props?: Props) => Element} To a screen. */
export const link = (path, label, props = {}) =>
  h("a", { class: "button", key: `to:${path}`, href: `#${path}`, ...props }, label);

/** @type {(key: string, onclick: () => unknown) => Props} Makes any element a button. */
export const tappable = (key, onclick) => ({
  key,
  onclick: () => void onclick(),
  role: "button",
  tabindex: 0,
});

export const PRIMARY = { class: "button primary" };

/** @type {(...children: View[]) => Element} */
export const buttons = (...children) => h("div", { class: "buttons" }, children);

/** @type {(...children: View[]) => Element} */
export const quiet = (...children) => h("p", { class: "quiet" }, children);

/** @type {(title: View, ...children: View[]) => Element} */
export const card = (title, ...children) =>
  h("section", { class: "card" }, title && h("h2", {}, title), children);

/** @type {(headings: View[] | null, rows: View[][]) => Element} */
export function table(headings, rows) {
  /** @type {(tag: string, cells: View[]) => Element} */
  const row = (tag, cells) => h("tr", {}, ...cells.map((cell) => h(tag, {}, cell)));
  return h("table", {}, headings ? [row("th", headings)] : [], ...rows.map((r) => row("td", r)));
}

const ICONS = {
  back: "M15 5 8 12l7 7",
  next: "m9 5 7 7-7 7",
  first: "M17 5l-7 7 7 7M6 5v14",
  last: "m7 5 7 7-7 7M18 5v14",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10",
  menu: "M4 6h16M4 12h16M4 18h16",
};

/** @type {(key: string, icon: keyof typeof ICONS, label: string, onclick: () => unknown, props?: Props) => Element} */
export const iconButton = (key, icon, label, onclick, props = {}) =>
  button(key, h("svg", { viewBox: "0 0 24 24" }, h("path", { d: ICONS[icon] })), onclick, {
    class: "icon",
    "aria-label": label,
    title: label,
    ...props,
  });

/** @type {(title: View, more?: View, ...controls: View[]) => Element} */
export const titleBar = (title, more, ...controls) =>
  h(
    "header",
    { id: "bar" },
    iconButton("back", "back", "Back", () => history.back()),
    h("h1", {}, title, more && h("small", {}, more)),
    controls,
  );

/** @type {(title: View, ...children: View[]) => View} A screen that scrolls. */
export const sheet = (title, ...children) => [
  titleBar(title),
  h("div", { class: "sheet" }, children),
];

/** @type {(number: number, thing: string) => string} */
export const counted = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

// The dice of Level X: naming a roll, and showing one.

import { h } from "../../core/dom.js";
import { button } from "../../core/widgets.js";

/**
 * @import { Grouping } from "../../core/api.js"
 * @import { View } from "../../core/dom.js"
 */

const DICE = 4;
// For each face, its pips on a grid of three by three.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const FACES = [1, 2, 3, 4, 5, 6];

/** @type {(face: number, kind?: string) => View} A face of 0 is a blank. */
export const die = (face, kind = "") =>
  h(
    "svg",
    {
      class: `die ${face ? kind : "blank"}`,
      viewBox: "-13 -13 26 26",
      role: "img",
      "aria-label": `${face || "no die"} ${kind}`.trim(),
    },
    h("rect", { x: -12, y: -12, width: 24, height: 24, rx: 5 }),
    PIPS[face].map((pip) =>
      h("circle", { cx: 6.2 * ((pip % 3) - 1), cy: 6.2 * (Math.floor(pip / 3) - 1), r: 2.4 }),
    ),
  );

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {import("../families.js").Family["picker"]} */
export function picker(_, { picked, onPick }) {
  const faces = FACES.map((face) => {
    const parts = [...picked.slice(0, DICE - 1), String(face)];
    const draw = parts.length === DICE ? parts.join(" ") : null;
    const props = { "aria-label": face, "data-repeatable": !draw };
    return button(`pick:${face}`, die(face), () => onPick(parts, draw), props);
  });
  const erase = () => onPick(picked.slice(0, -1), null);
  return h(
    "div",
    { class: "dice-picker", key: "picker" },
    h("div", { class: "faces", role: "group", "aria-label": "Dice" }, faces),
    h(
      "div",
      { class: "tray" },
      Array.from({ length: DICE }, (_each, index) => die(Number(picked[index] ?? 0))),
      button("unpick", "Erase", erase, { disabled: !picked.length, "data-repeatable": true }),
    ),
  );
}

/** @param {Grouping} grouping The dice in their groups, with the 1s that are turned marked. */
export function groupedDice({ move, groups, ones_to: onesTo }) {
  const turned = [...onesTo];
  /** @param {number} face */
  const grouped = (face) => {
    const index = turned.indexOf(face);
    if (index >= 0) turned.splice(index, 1);
    return die(face, index >= 0 ? "turned" : "");
  };
  const drawn = groups.map((faces) =>
    h("span", { class: "group" }, faces.map(grouped), h("b", {}, sum(faces))),
  );
  return h("span", { class: "groups" }, groups.length ? drawn : h("b", {}, move));
}

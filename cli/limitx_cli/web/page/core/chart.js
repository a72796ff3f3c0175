// A graph. The lines stretch to any width, while the labels keep their size.

import { h } from "./dom.js";

/**
 * @import { Curves } from "./api.js"
 * @param {Curves} curves
 * @param {{ label: string, colours?: string[], captions: import("./dom.js").View[] }} about
 */
export function chart({ moves, levels, lines, drops }, { label, colours = [], captions }) {
  const length = Math.max(moves, 1);
  /** @type {(points: number[][], props: import("./dom.js").Props) => import("./dom.js").View} */
  const path = (points, props) => {
    const places = points.map(([at, height]) => `${(100 * at) / length} ${100 - 100 * height}`);
    return h("path", { d: `M${places.join("L")}`, ...props });
  };
  return h(
    "figure",
    { class: "chart" },
    h("div", { class: "levels" }, ...levels.map(([, text]) => h("span", {}, text))),
    h(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
      levels.map(([height]) =>
        path(
          [0, length].map((at) => [at, height]),
          { class: "level" },
        ),
      ),
      lines.map((line, index) =>
        path(line, { style: colours[index] && `stroke: ${colours[index]}` }),
      ),
      drops.map(([at, ...ends]) =>
        path(
          ends.map((height) => [at, height]),
          { class: "drop" },
        ),
      ),
    ),
    h("figcaption", {}, ...captions.map((caption) => h("span", {}, caption))),
  );
}

// The screen "My box".

import { h } from "../../core/dom.js";
import { button, card, quiet, sheet, toggle } from "../../core/widgets.js";
import { tilePicture } from "../../games/tiles/hexagons.js";
import { Box, WORTH } from "./controller.js";

/** @import { View } from "../../core/dom.js" */

const BRUSHES = /** @type {const} */ ([
  ["gold", "Gold"],
  ["silver", "Silver"],
  ["suns", "Suns"],
]);

/** @type {import("../../core/router.js").Opener} */
export function openBox(_, leaving) {
  const box = new Box(leaving);
  const view = () => {
    const { board, brush, fault, remarks } = box.state;
    const { draft } = box;
    const brushes = BRUSHES.map(([each, label]) =>
      toggle(`brush:${each}`, `${label} ${draft[each].length}`, each === brush, () =>
        box.set({ brush: each }),
      ),
    );
    const standing = remarks.length ? "New games use your box." : "New games use the usual rules.";
    return sheet(
      ["My box", h("small", {}, "Take it to the Limit!")],
      quiet(
        "Compare these tiles with yours. Choose gold, silver or suns, and tap those that differ.",
      ),
      board && [
        h(
          "div",
          { class: "brushes" },
          h("div", { class: "buttons tabs" }, brushes),
          h(
            "p",
            { id: "fault", class: fault ? "fault" : "quiet", role: "status" },
            fault ? `Not in use yet: ${fault}.` : standing,
          ),
        ),
        tiles(box, board),
        question(box, "Which rays score?", "rays", {
          longest: "Only the longest one",
          "sun-and-moon": "The longest of suns, and the longest of moons",
        }),
        question(box, "How does the ScrapYard reach its 60?", "scrapyard", {
          best: "By lines, or silver, or gold alone",
          sum: "Lines and bonus tiles add up",
        }),
        quiet("A game that has begun keeps its own rules."),
        button("usual", "Go back to the usual rules", () => box.edit(null)),
      ],
    );
  };
  return { view };
}

/** @type {(box: Box, board: import("../../core/api.js").TileBoard) => View} */
function tiles(box, board) {
  const { draft } = box;
  const drawn = Object.entries(board.tiles).map(([name, { numbers }]) => {
    const bonus = draft.gold.includes(name)
      ? WORTH.gold
      : draft.silver.includes(name)
        ? WORTH.silver
        : 0;
    const face = { numbers, bonus, symbol: draft.suns.includes(name) ? "sun" : "moon" };
    const isOn = draft[box.state.brush].includes(name);
    return toggle(`boxTile:${name}`, tilePicture(board, name, face), isOn, () => box.tap(name));
  });
  return h("div", { class: "box-tiles" }, drawn);
}

/** @type {(box: Box, text: string, key: "rays" | "scrapyard", answers: Record<string, string>) => View} */
const question = (box, text, key, answers) =>
  card(
    text,
    h(
      "div",
      { class: "form" },
      Object.entries(answers).map(([value, label]) =>
        toggle(`${key}:${value}`, label, box.draft[key] === value, () =>
          box.edit({ [key]: value }),
        ),
      ),
    ),
  );

// The choice of one of the three games.

import { h } from "../../core/dom.js";
import { toggle } from "../../core/widgets.js";
import { TITLES } from "../../games/families.js";

/** @type {(chosen: string, onChoose: (name: string) => unknown) => import("../../core/dom.js").View} */
export const gameChooser = (chosen, onChoose) =>
  h(
    "div",
    { class: "buttons tabs", role: "group", "aria-label": "Game" },
    Object.entries(TITLES).map(([name, title]) =>
      toggle(`game:${name}`, title, name === chosen, () => onChoose(name)),
    ),
  );

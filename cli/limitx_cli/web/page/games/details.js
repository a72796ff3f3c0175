// The cards below the stage: what sets the game apart, and its family's own.

import { remembered } from "../core/dom.js";
import { card, quiet } from "../core/widgets.js";
import { familyOf } from "./families.js";

/** @import { Position } from "../core/api.js" */

export const details = remembered((/** @type {Position} */ position) => [
  position.remarks.length > 0 &&
    card(
      "This game",
      position.remarks.map((text) => quiet(text)),
    ),
  familyOf(position).details(position),
]);

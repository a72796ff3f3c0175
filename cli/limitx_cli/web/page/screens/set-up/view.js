// The screen for setting up Level X: one player at a time places pieces and counts chips.

import { h } from "../../core/dom.js";
import { openDialog } from "../../core/router.js";
import {
  PRIMARY,
  button,
  buttons,
  quiet,
  sheet,
  tappable,
  titleBar,
  toggle,
} from "../../core/widgets.js";
import { boardOf, player, rowsPicture } from "../../games/levelx/rows.js";
import { stage } from "../../games/stage.js";
import { SetUp } from "./controller.js";

/**
 * @import { Position, Row } from "../../core/api.js"
 * @import { View } from "../../core/dom.js"
 */

/** @type {import("../../core/router.js").Opener} */
export function openSetUp([id = ""], leaving) {
  const setUp = new SetUp(id, leaving);
  const view = () => {
    const { position, game, fault } = setUp.state;
    if (!position) return sheet("Set-up");
    const undo = { disabled: !game?.undo.length, "data-repeatable": true };
    const done = { ...PRIMARY, disabled: Boolean(fault) };
    const parts = {
      bar: titleBar(
        "Set-up",
        "Level X",
        button("undo", "Undo", () => setUp.undo(), undo),
        button("finishSetUp", "Done", () => askWhoBegan(setUp, position), done),
      ),
      board: board(setUp, position),
      status: "Choose a player, then tap fields and count chips.",
      choices: controls(setUp, position),
    };
    return stage(position, {}, parts);
  };
  return { view };
}

/** @type {(setUp: SetUp, position: Position) => Promise<void>} */
const askWhoBegan = (setUp, position) =>
  openDialog({
    id: "who-began",
    title: "Who began the game?",
    view: () => [
      quiet("The last round ends before their turn, so this changes the hints."),
      position.seats.map((_, seat) =>
        button(`began:${seat}`, player(position, seat), () => setUp.finish(seat)),
      ),
    ],
  });

/** @type {(setUp: SetUp, position: Position) => View} */
function board(setUp, position) {
  const { players } = setUp.draft;
  const { chips } = players[setUp.state.seat];
  const rows = boardOf(position).rows.map(({ number, fields }) => ({
    number,
    fields,
    stack: 1,
    pieces: players.map(({ pieces }) => (pieces[number] === "X" ? fields : Number(pieces[number]))),
  }));
  /** @type {(row: number, change: number, sign: string, word: string) => View} */
  const count = (row, change, sign, word) =>
    button(`countChips:${row}:${change}`, sign, () => setUp.countChips(row, change), {
      "aria-label": `One chip ${row} ${word}`,
      "data-repeatable": true,
      disabled: change < 0 && !chips[row],
    });
  const end = (/** @type {Row} */ { number }) =>
    h(
      "div",
      { class: "counter" },
      count(number, -1, "−", "less"),
      h("b", {}, chips[number] ?? 0),
      count(number, 1, "+", "more"),
    );
  /** @type {(row: number, place: number) => { control: import("../../core/dom.js").Props }} */
  const look = (row, place) => {
    const field = rows.some((each) => each.number === row && each.fields === place) ? "X" : place;
    return { control: tappable(`placePiece:${row}:${field}`, () => setUp.placePiece(row, field)) };
  };
  return rowsPicture(position, { rows, look, end });
}

/** @type {(setUp: SetUp, position: Position) => View} */
function controls(setUp, position) {
  const { seat, fault } = setUp.state;
  const { players, to_move: next } = setUp.draft;
  const seats = players.map((_, each) =>
    toggle(`editSeat:${each}`, player(position, each), each === seat, () =>
      setUp.set({ seat: each }),
    ),
  );
  const bonuses = boardOf(position).bonuses.map((points) =>
    toggle(`bonus:${points}`, points, players[seat].bonuses.includes(points), () =>
      setUp.toggleBonus(points),
    ),
  );
  return h(
    "div",
    { class: "seat-editor" },
    h("div", { class: "buttons", role: "group", "aria-label": "Players" }, seats),
    buttons(
      h("small", {}, "Bonus"),
      bonuses,
      toggle("giveTurn", "Rolls next", next === seat + 1, () => setUp.giveTurn()),
    ),
    h("p", { id: "fault", class: "fault", role: "status" }, fault && `Not yet possible: ${fault}.`),
  );
}

// The screen for mending: a tile is chosen on the board, and a turn of Level X from the list.

import { h } from "../../core/dom.js";
import { PRIMARY, button, buttons, quiet, titleBar } from "../../core/widgets.js";
import { familyOf } from "../../games/families.js";
import { historyList } from "../../games/history.js";
import { hand, stage } from "../../games/stage.js";
import { Mend } from "./controller.js";

/** @import { Scene } from "../../games/families.js" */

/** @type {import("../../core/router.js").Opener} */
export function openMend(parts, leaving) {
  const mend = new Mend(parts, leaving);
  return {
    view: () => (mend.session.state.position ? mendView(mend) : mend.session.closedView()),
    onKey: ({ key }) => key === "Escape" && mend.cancel(),
  };
}

/** @param {Mend} mend */
function mendView(mend) {
  const { session } = mend;
  const { cell, turn, picked } = mend.state;
  const position = turn?.position ?? session.position;
  const family = familyOf(position);
  const was = turn && session.position.history[turn.index];
  const tapCell = (/** @type {string} */ each) => mend.tapCell(each);
  /** @type {Scene} */
  const scene = family.ownBoards
    ? {
        onMove: tapCell,
        onTile: tapCell,
        marks: cell ? { [cell]: { kind: "chosen", word: "chosen" } } : {},
      }
    : {
        onMove: (move) => mend.replaceTurn(move),
        order: was?.move ? [was.move] : [],
        marks: was?.move ? { [was.move]: { kind: "chosen", word: "as it was" } } : {},
      };
  const choices = () => {
    if (picked) {
      return family.picker(position, {
        picked,
        offersAll: true,
        onPick: (...all) => mend.pick(...all),
      });
    }
    if (turn) {
      return hand(
        position,
        family.moves(position, scene),
        button("dropDraw", "Change", () => mend.pick([])),
      );
    }
    return cell ? tileChoices(mend) : overview(mend);
  };
  const task = family.ownBoards ? "Tap the tile to mend" : "Tap the move to mend";
  const subject = turn ? `Move ${turn.index + 1}` : cell && `The tile on ${cell}`;
  return stage(position, scene, {
    bar: titleBar(
      "Mend",
      "later moves stay",
      button("done", "Done", () => history.back(), PRIMARY),
    ),
    status: subject ? [subject, picked && ": what was drawn?"] : task,
    aside: h(
      "small",
      { id: "remark" },
      session.state.remark || (turn && position.seats[position.mover].name),
    ),
    tools: subject && button("cancel", "Cancel", () => mend.cancel()),
    choices: choices(),
    onSeat: (seat) => session.tap(() => session.showSeat(seat)),
  });
}

/** @param {Mend} mend */
const tileChoices = (mend) => [
  quiet("Tap the cell where it belongs. If that is taken, the two tiles swap."),
  buttons(
    button("wrongTile", "It is another tile", () => mend.pick([])),
    mend.session.game.setUp && button("takeOff", "Take it off", () => mend.takeOff()),
  ),
];

/** @param {Mend} mend */
function overview(mend) {
  const { session } = mend;
  const { position, undoLabel } = session;
  const { said } = mend.state;
  const undo = () => session.tap(() => session.undo());
  const list = () => historyList(position, position.history, (index) => mend.chooseTurn(index));
  return [
    said && [
      h("p", { id: "said", role: "status" }, said),
      buttons(button("undo", `Undo ${undoLabel}`, undo)),
    ],
    familyOf(position).ownBoards
      ? !said && quiet("You can move it, swap it with another, or say that another was drawn.")
      : h("div", { class: "moves from-the-end" }, list()),
  ];
}

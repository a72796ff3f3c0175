// The screen that steps through a game.

import { h } from "../../core/dom.js";
import { button, iconButton, link, quiet, titleBar } from "../../core/widgets.js";
import { familyOf } from "../../games/families.js";
import { historyList } from "../../games/history.js";
import { foresight, hand, stage } from "../../games/stage.js";
import { explain } from "../why/dialog.js";
import { Replay } from "./controller.js";

/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1 };

/** @type {import("../../core/router.js").Opener} */
export function openMoves(parts, leaving) {
  const replay = new Replay(parts, leaving);
  return {
    view() {
      const { moment } = replay.state;
      const isOpen = moment && replay.session.state.position;
      return isOpen ? movesView(replay, moment) : replay.session.closedView();
    },
    onKey: ({ key }) => key in KEYS && replay.step(KEYS[key]),
  };
}

/** @type {(replay: Replay, moment: import("../../core/api.js").Moment) => import("../../core/dom.js").View} */
function movesView(replay, { position, history }) {
  const { session } = replay;
  const { adviser, game } = session;
  const { at, isTrying } = replay.state;
  const { practice } = session.position;
  const played = history[at]?.move;
  const best = adviser.state.advice?.moves[0]?.move;
  /** @type {import("../../games/families.js").Scene} */
  const scene = {
    ...adviser.state,
    marks: played
      ? { [played]: { kind: played === best ? "best" : "played", word: "played" } }
      : {},
    onMove: isTrying ? (move) => replay.tryMove(move) : null,
  };
  const why = () => {
    const other = played === best ? null : played;
    return best && explain({ position, move: best, other, tutor: Boolean(practice) }, adviser);
  };
  const list = isTrying
    ? familyOf(position).moves(position, scene)
    : historyList(position, history, (index) => replay.show(index), at);
  const stepper = { "data-repeatable": true };
  const [atStart, atEnd] = [{ disabled: !at }, { disabled: at === history.length }];
  const tryLabel = isTrying ? "Cancel" : "Try another";
  return stage(position, scene, {
    bar: titleBar(
      "Moves",
      at < history.length ? `${at + 1} of ${history.length}` : "the end",
      played && button("try", tryLabel, () => replay.set({ isTrying: !isTrying })),
      !practice && link(`mend/${game.id}/${position.mover}`, "Mend"),
    ),
    status: isTrying ? "Tap a move" : played ? `Played: ${played}` : position.progress,
    aside:
      best && best !== played && !isTrying ? h("small", {}, `best: ${best}`) : foresight(scene),
    tools: [
      iconButton("first", "first", "First move", () => replay.show(0), atStart),
      iconButton("previous", "back", "Previous move", () => replay.step(-1), {
        ...stepper,
        ...atStart,
      }),
      iconButton("next", "next", "Next move", () => replay.step(1), { ...stepper, ...atEnd }),
      iconButton("last", "last", "The end", () => replay.show(Infinity), atEnd),
    ],
    choices: history.length
      ? hand(position, list, best && button("why", "Why?", why), "list")
      : quiet("No move has been made yet."),
    onSeat: (seat) => replay.show(at, seat),
  });
}

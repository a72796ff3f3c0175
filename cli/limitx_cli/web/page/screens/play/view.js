// The screen on which a game is played.

import { h } from "../../core/dom.js";
import { hintsAreOn } from "../../core/notes.js";
import { button, buttons, iconButton, link, quiet, titleBar } from "../../core/widgets.js";
import { details } from "../../games/details.js";
import { TITLES, familyOf } from "../../games/families.js";
import { named } from "../../games/seats.js";
import { foresight, hand, stage } from "../../games/stage.js";
import { finishSetUp } from "../../games/starting.js";
import { Play } from "./controller.js";
import { entryForm, onKey } from "./keys.js";
import { menuButton } from "./menu.js";
import { resultView } from "./result.js";

/**
 * @import { View } from "../../core/dom.js"
 * @import { Scene } from "../../games/families.js"
 */

const SIGNS = { best: "✓", right: "✓", slip: "?!", mistake: "?" };

/** @type {import("../../core/router.js").Opener} */
export function openPlay([id = ""], leaving) {
  const play = new Play(id, leaving);
  const { session } = play;
  return {
    view() {
      if (!session.state.position) return session.closedView();
      return session.isOver ? resultView(play) : playView(play);
    },
    onKey,
  };
}

/** @param {Play} play */
function playView(play) {
  const { session, showsHints } = play;
  const { position, adviser, game } = session;
  const { remark } = session.state;
  /** @type {Scene} */
  const scene = {
    ...(showsHints && adviser.state),
    marks: Object.fromEntries(play.state.tried.map((m) => [m, { kind: "played", word: "tried" }])),
    landing: play.state.landing,
    onMove: (move) => play.tapMove(move),
    onTile: (cell) => play.tapTile(cell),
  };
  const rules = position.remarks.length > 0 && h("small", {}, shortRemark(game.file));
  return stage(position, scene, {
    bar: bar(play),
    status: familyOf(position).prompt(position),
    aside: remark
      ? h("small", { id: "remark" }, remark)
      : (position.draw && foresight(scene)) || rules,
    tools: tools(play),
    choices: choices(play, scene),
    details: details(position),
    onSeat: (seat) => session.tap(() => session.showSeat(seat)),
  });
}

/** @param {string} file */
function shortRemark(file) {
  const { rules, match } = JSON.parse(file);
  return [match && `round ${match.round} of ${match.of}`, rules && "own rules"]
    .filter(Boolean)
    .join(", ");
}

/** @param {Play} play */
function bar(play) {
  const { session } = play;
  const { position, game, undoLabel } = session;
  const undo = () => session.change(() => session.undo());
  const redo = () => session.change(() => session.redo());
  const done = () => session.change(() => finishSetUp(session.game, session.game.file));
  const hints = position.practice
    ? button("hints", "Hint", () => play.reveal(), { disabled: game.hinted || !position.draw })
    : button("hints", "Hints", () => play.toggleHints(), { "aria-pressed": String(hintsAreOn()) });
  return titleBar(
    game.setUp ? "Set-up" : TITLES[position.name],
    position.progress,
    button("undo", "Undo", undo, {
      disabled: !undoLabel,
      title: undoLabel && `Undo ${undoLabel}`,
      "data-repeatable": true,
    }),
    iconButton("redo", "redo", "Redo", redo, {
      disabled: !game.redo.length,
      "data-repeatable": true,
    }),
    game.setUp ? button("finishSetUp", "Done", done, { class: "primary" }) : hints,
    menuButton(play),
  );
}

/** @param {Play} play */
function tools(play) {
  const { session, showsHints, question } = play;
  const { position, adviser, game } = session;
  const isUnsorted = showsHints && adviser.isUnsorted;
  const asksOfHint = showsHints && position.draw;
  return [
    entryForm(play), // first, as it comes and goes with the focus, which must move no button
    isUnsorted && button("sort", "Best first", () => adviser.sort(), { class: "primary" }),
    (asksOfHint || (question && !position.practice)) &&
      button("why", "Why?", () => play.explain(), {
        disabled: asksOfHint && !adviser.state.advice,
      }),
    !game.setUp && !isUnsorted && link(`moves/${game.id}`, "Moves"),
  ];
}

/** @type {(play: Play, scene: Scene) => View} */
function choices(play, scene) {
  const { position, game } = play.session;
  const { draw, pending, practice } = position;
  const family = familyOf(position);
  if (play.state.mistake) return hand(position, mistakeView(play, play.state.mistake.chosen));
  if (draw) {
    const verdict = practice && !play.showsHints && verdictView(play);
    const list = verdict && family.ownBoards ? null : family.moves(position, scene);
    const change = !practice && !pending && button("dropDraw", "Change", () => play.dropDraw());
    return hand(position, [verdict, list], change);
  }
  if (pending || practice) return idle(play);
  if (position.finished) return quiet("The board is full.");
  return family.picker(position, {
    picked: game.picked,
    onPick: (...given) => play.pick(...given),
  });
}

/** @param {Play} play */
function verdictView(play) {
  const chosen = play.state.last?.chosen;
  if (!chosen || play.state.tried.length) {
    const text = play.state.tried.length ? "Try another move." : "Choose, and the verdict follows.";
    return h("div", { class: "verdict" }, h("p", {}, text));
  }
  return h(
    "div",
    { class: `verdict ${chosen.kind}`, role: "status" },
    h("p", {}, h("b", {}, `${SIGNS[chosen.kind]} ${chosen.move}:`), " ", chosen.verdict),
    button("why", "Why?", () => play.explain()),
  );
}

/** @type {(play: Play, chosen: import("../../core/api.js").AdvisedMove) => View} */
const mistakeView = (play, { move, verdict }) =>
  h(
    "div",
    { class: "verdict mistake held-back", role: "alert", key: "mistake" },
    h("p", {}, h("b", {}, `${move}:`), " ", verdict),
    button("tryAgain", "Try again", () => play.tryAgain(), { class: "primary" }),
    button("showMe", "Show me", () => play.reveal()),
    button("why", "Why?", () => play.explain()),
    button("keep", "Keep it", () => play.keep(move)),
  );

/** @param {Play} play For a board that has the tile already, or that an opponent plays. */
function idle({ session }) {
  const { seats, pending, practice } = session.position;
  const next = practice ? 0 : seats.findIndex((seat) => !seat.has_placed);
  const goOn = () => session.tap(() => session.showSeat(next));
  return [
    quiet(practice ? "Your opponent plays this board." : `${pending} is placed on this board.`),
    buttons(button("goOn", ["Go on with ", named(seats[next])], goOn)),
  ];
}

// The end of a game: places, the winner's board, what scored, and what to do next.

import { fieldOf, h } from "../../core/dom.js";
import { bar } from "../../core/notices.js";
import { go } from "../../core/router.js";
import { PRIMARY, button, buttons, card, link, quiet, titleBar } from "../../core/widgets.js";
import { TITLES, familyOf, hasRivalBoards } from "../../games/families.js";
import { named } from "../../games/seats.js";
import { shareDeal } from "../coach/daily.js";
import { isGraded } from "../coach/grading.js";
import { menuButton } from "./menu.js";

/**
 * @import { Outcome } from "../../core/api.js"
 * @import { View } from "../../core/dom.js"
 * @import { Play } from "./controller.js"
 */

const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

/** @param {Play} play */
export function resultView(play) {
  const { session, ending } = play;
  const { position, undoLabel } = session;
  const { outcome, seats, mover } = position;
  if (!outcome) return null;
  const family = familyOf(position);
  const { best } = ending.state;
  const whose = hasRivalBoards(position) ? named(seats[mover]) : "The board";
  const undo = () => session.change(() => session.undo());
  return [
    titleBar(
      TITLES[position.name],
      "finished",
      undoLabel && button("undo", "Undo", undo, { title: `Undo ${undoLabel}` }),
      menuButton(play),
    ),
    h(
      "div",
      { id: "result", class: "sheet wide" },
      card(
        null,
        h("h2", { id: "headline" }, h("bdi", {}, outcome.headline)),
        position.remarks.map((text) => quiet(text)),
        places(play, outcome),
        nextSteps(play, outcome),
      ),
      card(whose, h("div", { id: "final-board" }, family.board(position, {}))),
      best &&
        h(
          "div",
          { id: "best-board" },
          card(
            `The best board found for these tiles: ${best.seats[0].total}`,
            family.picture(best),
          ),
        ),
      grade(play),
      family.details(position),
    ),
  ];
}

/** @type {(play: Play, outcome: Outcome) => View} */
function places({ session }, outcome) {
  const { position } = session;
  if (outcome.places.length === 1) return quiet(outcome.places[0].parts);
  const rows = outcome.places.map((each) => {
    const contents = [
      h("b", { class: "place" }, PLACES[each.place - 1]),
      h("span", { class: "who" }, named(each), h("small", {}, each.parts)),
      h("b", { class: "points" }, each.total),
    ];
    if (!hasRivalBoards(position)) return h("li", {}, h("div", {}, contents));
    const show = () => session.tap(() => session.showSeat(each.seat));
    const props = { "aria-pressed": String(each.seat === position.mover) };
    return h("li", {}, button(`showSeat:${each.seat}`, contents, show, props));
  });
  return h("ol", { class: "places" }, rows);
}

/** @type {(play: Play, outcome: Outcome) => View} */
function nextSteps({ session, ending }, { has_next_round: goesOn }) {
  const { game, position } = session;
  const { practice, history } = position;
  const { best, isSeekingBest } = ending.state;
  const { ownBoards } = familyOf(position);
  const another = () => go(`new/${practice ? "practice" : "table"}`, { replace: true });
  return h(
    "div",
    { class: "next-steps" },
    goesOn && button("nextRound", "Next round", () => ending.nextRound(), PRIMARY),
    history.length > 0 && link(`review/${game.id}`, "Review", goesOn ? {} : PRIMARY),
    history.length > 0 && link(`moves/${game.id}`, "Moves"),
    !practice && link(`mend/${game.id}/${position.mover}`, "Mend"),
    practice && button("again", `Same ${ownBoards ? "tiles" : "dice"} again`, () => ending.again()),
    ownBoards &&
      button("best", isSeekingBest ? "Searching …" : "Best board", () => ending.seekBest(), {
        disabled: isSeekingBest || Boolean(best),
      }),
    game.daily && button("shareDeal", "Share the result", () => shareDeal(game, position)),
    button("another", "New game", another),
  );
}

/** @param {Play} play */
function grade({ session, ending }) {
  const { game, position } = session;
  if (!position.history.length) return null;
  const seats = position.practice ? position.seats.slice(0, 1) : position.seats;
  const options = seats.map(({ name }, seat) =>
    h(
      "option",
      { value: String(seat), selected: seat === game.me },
      seats.length > 1 ? `Yes: I am ${name}` : "Yes",
    ),
  );
  const onchange = (/** @type {Event} */ event) => {
    const { value } = fieldOf(event);
    void ending.claim(value ? Number(value) : null);
  };
  const notes = isGraded(game) ? game.grade?.notes.map((text) => h("p", {}, text)) : bar("Grading");
  return card(
    "Your play",
    game.me !== null && h("div", { id: "grade" }, notes),
    h(
      "label",
      { class: "labelled" },
      "Counts for my progress",
      h(
        "select",
        { id: "me", onchange },
        h("option", { value: "", selected: game.me === null }, "No"),
        options,
      ),
    ),
    game.me !== null && buttons(link("drills", "Drills"), link("progress", "Progress")),
  );
}

// The screen of a review.

import { chart } from "../../core/chart.js";
import { h } from "../../core/dom.js";
import { bar } from "../../core/notices.js";
import { button, buttons, card, link, table, titleBar } from "../../core/widgets.js";
import { familyOf } from "../../games/families.js";
import { named } from "../../games/seats.js";
import { explain } from "../why/dialog.js";
import { Review } from "./controller.js";

/**
 * @import { Mistake, Report } from "../../core/api.js"
 * @import { View } from "../../core/dom.js"
 */

/** @type {import("../../core/router.js").Opener} */
export function openReview([id = ""], leaving) {
  const review = new Review(id, leaving);
  const view = () => {
    const { report, note, fraction, phase } = review.state;
    if (!review.session.state.position) return review.session.closedView();
    return [
      titleBar("Review", null, link(`moves/${id}`, "Moves")),
      h(
        "div",
        { id: "review", class: "sheet wide" },
        h(
          "p",
          { id: "review-note", role: "status" },
          note,
          phase === "working" && bar(note, fraction),
          phase === "silent" && button("retry", "Retry", () => review.run()),
        ),
        report && reportView(review, report),
      ),
    ];
  };
  return { view };
}

/** @type {(review: Review, report: Report) => View} */
function reportView(review, { accounts, notes, grades = [], curves, costliest }) {
  const { seats, remarks } = review.session.position;
  const who = (/** @type {number} */ seat) => accounts.length > 1 && named(seats[seat]);
  const headings = Object.keys(accounts[0]).filter((heading) => heading !== "player");
  const rows = accounts.map((row, seat) => [who(seat), ...headings.map((key) => row[key])]);
  return [
    card(
      null,
      table(["", ...headings.map((key) => (key === "expectation" ? "at first" : key))], rows),
      h("p", { class: "effects" }, [...remarks, ...notes].join(" ")),
      chart(curves, {
        label: "The expected result, move by move",
        colours: accounts.length > 1 ? seats.map(({ colour }) => colour) : [],
        captions: ["start", h("i", {}, "lost by a move"), `move ${curves.moves}`],
      }),
    ),
    grades.length > 0 &&
      card(
        "Level and habits",
        grades.map((text) => h("p", {}, h("bdi", {}, text))),
      ),
    costliest.map((mistakes, seat) =>
      h(
        "section",
        { class: "whole-width" },
        h("h3", {}, who(seat), mistakes.length ? "Costliest moves" : "No move was a mistake"),
        h("ol", { class: "mistakes" }, ...mistakes.map((each) => mistakeView(review, each))),
      ),
    ),
    h(
      "div",
      { class: "whole-width" },
      buttons(button("downloadReview", "Download the whole review", () => review.download())),
    ),
  ];
}

/** @type {(review: Review, mistake: Mistake) => View} */
function mistakeView(review, mistake) {
  const { played, better, loss, summary, effects, steps } = mistake;
  const position = review.state.pictured.get(mistake);
  const why = () => explain({ position: mistake.position, move: better, other: played });
  return h(
    "li",
    { class: "card" },
    h("b", { class: "worth" }, `−${loss}`),
    h("p", {}, summary),
    h("p", { class: "effects" }, effects.join("; ")),
    position &&
      familyOf(position).picture(position, {
        [played]: { kind: "played", word: "played", steps: steps[0] },
        [better]: { kind: "best", word: "better", steps: steps[1] },
      }),
    buttons(button("why", "Why?", why)),
  );
}

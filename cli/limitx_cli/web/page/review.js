// The review: a first look at once, then the one with the search that hints get, which is kept.

import { advise, stopAdvising } from "./advice.js";
import { chart } from "./chart.js";
import { button, byId, html, offerFile, table, update } from "./dom.js";
import { familyOf } from "./families.js";
import { Silence } from "./failures.js";
import * as keptReviews from "./kept-reviews.js";
import { ask } from "./requests.js";
import { set, state } from "./state.js";
import { explain } from "./why.js";

let leaving = new AbortController();
let latest = null;

byId("review").addEventListener("close", ({ target }) => {
  if (target.open) return; // again, before this event came
  leaving.abort();
  advise();
});

export async function openReview() {
  const { game, position } = state;
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const note = (...text) => !signal.aborted && update(byId("review-note"), text);
  const show = (review) => {
    if (signal.aborted) return;
    latest = review;
    update(byId("review-body"), review && report(review, position));
  };
  const fetchReview = (text, query) => {
    note(text, html("progress", {}));
    const onProgress = (value, max) => note(text, html("progress", { value, max }));
    return ask("review", game.file, query, { signal, onProgress });
  };
  show(null);
  note("Opening …");
  stopAdvising();
  set({ dialog: "review" });
  try {
    let deep = await keptReviews.load(game);
    if (!deep) {
      show(await fetchReview("Looking at every move …", {}));
      deep = await fetchReview("A first look. A deeper one is on its way …", { deep: 1 });
      await keptReviews.save(game, deep);
    }
    show(deep);
    note();
  } catch (error) {
    const retry = error instanceof Silence && button("review", "", "Retry");
    note(latest ? `Only a first look: ${error.message}` : error.message, retry);
  }
}

export const downloadReview = () => offerFile("review.html", "text/html", latest.page);

export function explainMistake(place) {
  const [seat, rank] = place.split(":");
  const { position, better, played } = latest.costliest[seat][rank];
  explain(position, better, played);
}

function report({ accounts, notes, curves, costliest }, position) {
  const { mistakePicture, named } = familyOf(position);
  const headings = Object.keys(accounts[0]).filter((heading) => heading !== "player");
  const account = (row, seat) => [named?.(position, seat), ...headings.map((key) => row[key])];
  const mistake = (seat) => (move, rank) =>
    html(
      "li",
      {},
      html("b", { class: "worth" }, `−${move.loss}`),
      html("p", {}, move.summary),
      html("p", { class: "effects" }, move.effects.join("; ")),
      mistakePicture(move),
      button("explainMistake", `${seat}:${rank}`, "Why?", {
        class: "why",
        "data-key": move.summary,
      }),
    );
  const ownMistakes = (moves, seat) =>
    html(
      "section",
      {},
      html(
        "h3",
        {},
        named?.(position, seat),
        moves.length ? "Costliest moves" : "No move was a mistake",
      ),
      html("ol", { class: "mistakes" }, moves.map(mistake(seat))),
    );
  return [
    html(
      "div",
      {},
      table(["", ...headings], accounts.map(account)),
      html("p", { class: "effects" }, notes.join(" ")),
    ),
    chart(curves, position.seat_colours),
    costliest.map(ownMistakes),
    button("downloadReview", "", "Download the whole review"),
  ];
}

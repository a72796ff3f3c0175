// My games.

import { fieldOf, h } from "../../core/dom.js";
import { backUp, chooseFile, download, offerFile } from "../../core/files.js";
import { attempt } from "../../core/notices.js";
import { storageWarning } from "../../core/persistence.js";
import { contentsOf } from "../../core/shelf.js";
import { button, buttons, counted, quiet, sheet } from "../../core/widgets.js";
import { TITLES, familyOf } from "../../games/families.js";
import { pathOf } from "../../games/starting.js";
import { Games } from "./controller.js";

/**
 * @import { Position } from "../../core/api.js"
 * @import { View } from "../../core/dom.js"
 * @import { Game } from "../../core/shelf.js"
 */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const KINDS = {
  finished: "Finished",
  unfinished: "Unfinished",
  practice: "Practice",
  table: "At a table",
};

/** @type {WeakMap<Position, View>} Each is hundreds of elements. */
const pictures = new WeakMap();

/** @type {import("../../core/router.js").Opener} */
export function openGames(_, leaving) {
  const list = new Games(leaving);
  const view = () => {
    const { games, unreadable, limit } = list.state;
    const { matching } = list;
    return sheet(
      ["My games", games && h("small", {}, counted(matching.length, "game"))],
      buttons(
        button("backUp", "Back up everything", () => attempt(backUp)),
        button("upload", "Open or restore", chooseFile),
      ),
      Boolean(games?.length) && filters(list),
      games && !matching.length && quiet(games.length ? "No game fits." : "No game yet."),
      h(
        "ul",
        { class: "games" },
        unreadable.map(([id, entry]) => unreadableRow(list, id, entry)),
      ),
      h(
        "ul",
        { class: "games" },
        matching.slice(0, limit).map((game) => row(list, game)),
      ),
      matching.length > limit && button("more", "Show more", () => list.showMore()),
      quiet(storageWarning()),
    );
  };
  return { view };
}

/** @param {Games} list */
function filters(list) {
  /** @type {(key: "game" | "kind" | "name") => (event: Event) => void} */
  const setter = (key) => (event) => list.filterBy({ [key]: fieldOf(event).value });
  /** @type {(key: "game" | "kind", all: string, options: Record<string, string>) => View} */
  const select = (key, all, options) =>
    h(
      "select",
      { id: `filter-${key}`, "aria-label": `Filter by ${key}`, onchange: setter(key) },
      Object.entries({ "": all, ...options }).map(([value, text]) => h("option", { value }, text)),
    );
  return h(
    "div",
    { class: "filters" },
    select("game", "All games", TITLES),
    select("kind", "Any kind", KINDS),
    h("input", {
      id: "filter-name",
      type: "search",
      placeholder: "A player's name",
      "aria-label": "Filter by a player's name",
      oninput: setter("name"),
    }),
  );
}

/** @type {(list: Games, id: string, save: () => void) => View} */
const rowButtons = (list, id, save) =>
  id === list.state.doomed
    ? buttons(
        button(`remove:${id}`, "Delete for good", () => list.remove(id), { class: "danger" }),
        button("spare", "Keep", () => list.set({ doomed: "" })),
      )
    : buttons(
        button(`download:${id}`, "Download", save),
        button(`doom:${id}`, "Delete", () => list.set({ doomed: id })),
      );

/** @type {(list: Games, game: Game) => View} */
function row(list, game) {
  const found = list.state.described.get(game.file);
  const position = typeof found === "object" ? found : null;
  const { game: name, match, rules } = contentsOf(game);
  if (position && !pictures.has(position))
    pictures.set(position, familyOf(position).picture(position));
  const facts = [
    game.setUp && "set-up",
    position?.practice && (game.daily ? "daily deal" : "practice"),
    match && `round ${match.round} of ${match.of}`,
    rules && "own rules",
    position && !position.finished && position.progress,
  ];
  const summary = h(
    "span",
    { class: "summary" },
    h("b", {}, TITLES[name] ?? name),
    position && scores(position),
    typeof found === "string" &&
      !game.setUp &&
      h("small", { class: "fault" }, `Cannot be opened: ${found}`),
    h("small", {}, facts.filter(Boolean).join(" · ")),
    h("small", {}, WHEN.format(game.stamp)),
  );
  const thumb = h(
    "span",
    { class: "thumb", "aria-hidden": "true" },
    position && pictures.get(position),
  );
  return h(
    "li",
    { key: game.id, class: "card" },
    h("a", { class: "stored", key: `open:${game.id}`, href: `#${pathOf(game)}` }, thumb, summary),
    rowButtons(list, game.id, () => download(game)),
  );
}

/** @param {Position} position */
function scores({ outcome, seats }) {
  const all = outcome?.places ?? seats.map((s) => ({ ...s, total: s.match_total ?? s.total }));
  const each = all.map(({ name, total }) => [h("bdi", {}, name), `:\u00a0${total}`, ", "]);
  if (all.length === 1) return h("span", {}, outcome?.headline ?? `${all[0].total} so far`);
  return [
    outcome && h("bdi", { class: "winner" }, outcome.headline),
    h("span", {}, each.flat().slice(0, -1)),
  ];
}

/** @type {(list: Games, id: string, entry: unknown) => View} */
function unreadableRow(list, id, entry) {
  const text = typeof entry === "string" ? entry : JSON.stringify(entry);
  return h(
    "li",
    { key: id, class: "card unreadable" },
    h("p", { class: "fault" }, "An entry that cannot be read. It is kept as it is."),
    rowButtons(list, id, () => offerFile(`unreadable-${id}.txt`, "text/plain", text)),
  );
}

// What the menu, the list of games and the dialog for sharing hold.

import { button, html, offerFile } from "./dom.js";
import { linkTo } from "./links.js";
import { storageWarning } from "./persistence.js";
import * as shelf from "./shelf.js";
import { settingUp, state } from "./state.js";
import { TITLES } from "./titles.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function download(id) {
  const { file } = shelf.load(id) ?? state.game;
  offerFile(`${JSON.parse(file).game}.json`, "application/json", file);
}

export function menu() {
  const { game, position } = state;
  const playing = position && !settingUp();
  return [
    button("dialog", "new-game", "New game"),
    button("dialog", "games", "Your games"),
    playing && button("beginSetUp", "", "Set up from here"),
    playing && position.history.length > 0 && button("review", "", "Review the moves"),
    playing && button("dialog", "share", "Share as a link"),
    game && button("download", game.id, "Download the file"),
    button("upload", "", "Upload a file"),
  ];
}

function summary({ file, setUp, finished, stamp }) {
  const { game, players, board = {}, moves = [], practice, notes } = JSON.parse(file);
  const seed = practice?.seed ?? notes?.practice_seed;
  const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;
  const names = Array.isArray(players) ? players.map(({ name }) => name).filter(Boolean) : [];
  const tiles = Object.keys(board).length;
  const facts = [
    setUp && "set-up",
    seed !== undefined && `practice, seed ${seed}`,
    tiles > 0 && `${count(tiles, "tile")} set up`,
    !setUp && count(moves.length, "move"),
    finished && !setUp && "finished",
  ];
  return [
    html("b", {}, TITLES[game]),
    names.length > 0 && html("bdi", {}, names.join(", ")),
    html("small", {}, facts.filter(Boolean).join(" · ")),
    html("small", {}, WHEN.format(stamp)),
  ];
}

function gameRow(game) {
  const { id } = game;
  const open = { class: "stored", "aria-current": String(id === state.game?.id) };
  return html(
    "li",
    { "data-key": id },
    button("open", id, summary(game), open),
    id === state.doomed
      ? [button("remove", id, "Delete for good", { class: "danger" }), button("doom", "", "Keep")]
      : [button("download", id, "Download"), button("doom", id, "Delete")],
  );
}

export function games() {
  const rows = shelf.all().map(gameRow);
  return [
    rows.length ? html("ul", { class: "games" }, rows) : html("p", {}, "No game yet."),
    html("p", { class: "quiet" }, storageWarning()),
  ];
}

export function share() {
  const { file, seed } = state.position;
  const offer = (name, label, link) =>
    html(
      "div",
      { class: "link" },
      html("label", { for: name }, label),
      html("input", { id: name, readonly: "", value: link }),
      button("copy", name, state.copied === name ? "Copied" : "Copy"),
    );
  const fromTheStart = () => JSON.stringify({ ...JSON.parse(file), started: null, moves: [] });
  return [
    offer("game-link", "The game as it stands", linkTo(file)),
    seed &&
      offer("seed-link", `The same draws from the start: seed ${seed}`, linkTo(fromTheStart())),
    html("p", { class: "quiet" }, "Whoever can reach this page gets a copy of their own."),
  ];
}

// Take it to the Limit! and Take It Easy!: the board that is played on, and its moves.

import { h } from "../../core/dom.js";
import { note } from "../../core/notes.js";
import { quiet, tappable } from "../../core/widgets.js";
import { moveButton, named } from "../seats.js";
import { details } from "./cards.js";
import { bestLayout, boardOf, boardPicture, label, tilePicture } from "./hexagons.js";
import { picker } from "./stripes.js";

/**
 * @import { Layout, Position, Yard } from "../../core/api.js"
 * @import { View } from "../../core/dom.js"
 * @import { Family, Scene } from "../families.js"
 * @import { Look } from "./hexagons.js"
 */

const LISTED_MOVES = 3;
const MOST_FIGURES = 19; // with more empty cells, only the leading ones show theirs
const LEADING_CELLS = 6;

/** @type {(scene: Scene, cell: string, isBusy: boolean) => Look} */
function hintLook({ advice }, cell, isBusy) {
  const rank = advice?.moves.findIndex(({ move }) => move === cell) ?? -1;
  if (!advice || rank < 0) return {};
  const { text, gap, warmth } = advice.moves[rank];
  if (!rank) return { value: text, word: gap, kind: "best" };
  return { warmth, value: isBusy && rank >= LEADING_CELLS ? undefined : text };
}

/** @type {Family["board"]} */
function board(position, scene) {
  const { marks, landing, onMove, onTile, frame } = scene;
  const own = boardOf(position);
  const isBusy = own.cells.length > MOST_FIGURES && !note("allFigures");
  /** @type {(cell: string) => Look} */
  const look = (cell) => {
    const [verb, act] = own.placed[cell] ? ["tile", onTile] : ["move", onMove];
    return {
      ...hintLook(scene, cell, isBusy),
      ...marks?.[cell],
      landing: landing?.move === cell ? landing.draw : undefined,
      control: act && tappable(`${verb}:${cell}`, () => act(cell)),
    };
  };
  const layout = bestLayout(own, frame);
  return boardPicture(own, { layout, look, extras: figures(position, scene, layout) });
}

/**
 * They stand in the corners that a hexagonal board leaves free, and shrink with those.
 * @type {(position: Position, scene: Scene, layout: Layout) => View}
 */
function figures(position, { advice }, layout) {
  const { shapes, yard } = boardOf(position);
  const [width, height] = shapes.main;
  const { rival, opponent = "" } = position.practice ?? {};
  /** @type {(name: string, value: View, x: number, y: number, side: string) => View} */
  const figure = (name, value, x, y, side) =>
    h(
      "g",
      { class: `figure ${side}`, transform: `translate(${x} ${y}) scale(${yard ? 1 : 0.75})` },
      label(0, 0, "caption", name),
      label(0, 18, "amount", value),
    );
  const expected = position.seats.length === 1 && advice?.values[0]; // a table has its standings
  return [
    figure("Score", position.seats[position.mover].total, 2, 8, "left"),
    expected && figure("Expected", expected, Math.max(width, layout.size[0]) - 2, 8, "right"),
    rival && figure(opponent, rival.seats[0].total, 2, height - (yard ? 46 : 24), "left"),
    yard && scrapyard(yard, layout.size[1]),
  ];
}

/** @type {(yard: Yard, bottom: number) => View} */
const scrapyard = ({ state, standing, routes }, bottom) =>
  h(
    "g",
    { class: `figure left yard ${state}` },
    label(2, bottom - 46, "caption", "ScrapYard"),
    label(2, bottom - 28, "amount", standing),
    label(2, bottom - 9, "caption", routes),
  );

/** @type {Family["moves"]} */
function moves(_, scene) {
  const { advice, isThinking, onMove } = scene;
  if (!advice) return !isThinking && onMove && quiet("Tap an empty cell.");
  return advice.moves.slice(0, LISTED_MOVES).map(({ move, effects }) => {
    const contents = [h("b", {}, move), h("span", { class: "effects" }, effects.join("; "))];
    return moveButton(move, contents, scene);
  });
}

/** @type {Family["drawPicture"]} */
const drawPicture = (position) => position.draw && tilePicture(boardOf(position), position.draw);

/** @type {Family} */
export const tiles = {
  ownBoards: true,
  board,
  picker,
  moves,
  details,
  drawPicture,
  picture: (position, marks) =>
    h(
      "div",
      { class: "with-tile" },
      boardPicture(boardOf(position), { look: (cell) => marks?.[cell] }),
      marks && drawPicture(position),
    ),
  prompt({ draw, pending, seats, mover, practice }) {
    if (!draw && !pending && !practice) return "Which tile?";
    if (seats.length === 1) return `Place ${draw}`;
    return h("span", { class: "whose" }, named(seats[mover]), draw && "to place");
  },
  example: (position) => (position.draw ? "a cell" : (boardOf(position).left.at(-1) ?? "")),
};

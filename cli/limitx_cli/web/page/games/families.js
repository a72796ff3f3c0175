// What differs between the games. Each family draws the `board` of its positions.

import { levelx } from "./levelx/family.js";
import { tiles } from "./tiles/family.js";

/**
 * @import { Advice, Position } from "../core/api.js"
 * @import { View } from "../core/dom.js"
 *
 * @typedef {(string | null)[]} Picked the part of a draw that has been tapped
 * @typedef {{ kind: "best" | "played" | "chosen", word: string, steps?: number[][] }} Mark
 *
 * @typedef {object} Scene what lies over a position
 * @property {Advice | null} [advice]
 * @property {boolean} [isThinking] advice is on its way
 * @property {string[] | null} [order] of a list that must not change under a finger
 * @property {Record<string, Mark>} [marks] by move
 * @property {{ move: string, draw: string } | null} [landing] the move that has just been made
 * @property {((move: string) => unknown) | null} [onMove]
 * @property {((cell: string) => unknown) | null} [onTile] for a tap on a placed tile
 * @property {number[]} [frame] the width and height of the room for the board
 *
 * @typedef {object} Picking
 * @property {Picked} picked
 * @property {(picked: Picked, draw: string | null) => unknown} onPick `draw` once it is whole
 * @property {boolean} [offersAll] even what has been drawn
 *
 * @typedef {object} Family
 * @property {boolean} ownBoards whether all seats play each draw, on a board of their own
 * @property {(position: Position, scene: Scene) => View} board
 * @property {(position: Position, marks?: Scene["marks"]) => View} picture the same, small and still
 * @property {(position: Position, picking: Picking) => View} picker
 * @property {(position: Position) => View} drawPicture
 * @property {(position: Position, scene: Scene) => View} moves
 * @property {(position: Position) => View} details
 * @property {(position: Position) => View} prompt
 * @property {(position: Position) => string} example of what can be typed
 */

/** @type {Record<string, string>} */
export const TITLES = { limit: "Limit", easy: "Take It Easy!", levelx: "Level X" };

/** @param {string} name */
export const isGame = (name) => Object.hasOwn(TITLES, name);

/** @type {(name: string) => Family} */
export const familyNamed = (name) => (name === "levelx" ? levelx : tiles);

/** @param {Position} position */
export const familyOf = ({ name }) => familyNamed(name);

/** @param {Position} position */
export const hasRivalBoards = (position) =>
  familyOf(position).ownBoards && position.seats.length > 1;

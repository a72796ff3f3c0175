// The ways in which a request to the engine fails. Each message is written for the player.

/** The engine said no, and would say it again. */
export class Refusal extends Error {}

/** The engine gave no answer, so the same request may work later. */
export class Silence extends Error {}

/** The player has gone on to something else. */
export class Unwanted extends Error {}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

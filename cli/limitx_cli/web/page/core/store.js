// State that the page shows. It changes only through `set`, after which the page is drawn again.

let draw = () => {};
let isDue = false;

/** @param {() => void} given */
export const drawWith = (given) => (draw = given);

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** @template {object} State */
export class Store {
  /** @type {Readonly<State>} */
  #state;

  /** @param {State} state */
  constructor(state) {
    this.#state = Object.freeze(state);
  }

  get state() {
    return this.#state;
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    this.#state = Object.freeze({ ...this.#state, ...changes });
    redraw();
  }
}

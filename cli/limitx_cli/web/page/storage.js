// The saved games of this browser: "current", and the "previous" one that it replaced.
// Each is { file, draw, seed, hints }, where the seed is null unless it is a practice game.

const key = (slot) => `limitx.${slot}`;

const unsaved = new Map(); // what the browser would not store lasts as long as the page

export function load(slot) {
  if (unsaved.has(slot)) return unsaved.get(slot);
  try {
    const saved = JSON.parse(localStorage.getItem(key(slot)));
    return JSON.parse(saved.file) ? saved : null;
  } catch {
    return null;
  }
}

/** Says whether it worked: a browser may forbid storage, or have none left. */
export function save(slot, saved) {
  try {
    localStorage.setItem(key(slot), JSON.stringify(saved));
    unsaved.delete(slot);
    return true;
  } catch {
    unsaved.set(slot, saved);
    return false;
  }
}

export function whenAnotherTabSaves(listener) {
  addEventListener("storage", (event) => event.key === key("current") && listener());
}

// The saved games of this browser: "current", and the "previous" one that it replaced.
// Each is { file, draw, seed, hints }, where the seed is null unless it is a practice game.

const key = (slot) => `limitx.${slot}`;

export function load(slot) {
  try {
    const saved = JSON.parse(localStorage.getItem(key(slot)));
    return typeof saved?.file === "string" ? saved : null;
  } catch {
    return null;
  }
}

/** Says whether it worked: a browser may forbid storage, or have none left. */
export function save(slot, saved) {
  try {
    localStorage.setItem(key(slot), JSON.stringify(saved));
    return true;
  } catch {
    return false;
  }
}

export function whenAnotherTabSaves(listener) {
  addEventListener("storage", (event) => event.key === key("current") && listener());
}

// The browser's IndexedDB. What it will not store lasts as long as the page, with a warning.

import { warn } from "./notices.js";

/** @typedef {"games" | "positions" | "reviews" | "notes"} Shelf */

/** @type {Record<Shelf, Map<string, unknown>>} A value of undefined is a deletion. */
const unsaved = { games: new Map(), positions: new Map(), reviews: new Map(), notes: new Map() };
const VERSION = 2;
const news = new BroadcastChannel("limitx");
const ownNews = new EventTarget();

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

function connect() {
  return (connection ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("limitx", VERSION);
    opening.onupgradeneeded = () => {
      for (const name of Object.keys(unsaved)) {
        if (!opening.result.objectStoreNames.contains(name)) opening.result.createObjectStore(name);
      }
    };
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      opening.result.onversionchange = () => opening.result.close();
      resolve(opening.result);
    };
  }));
}

/**
 * @template Result
 * @param {Shelf} shelf
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => () => Result} use gives the way to its result
 * @returns {Promise<Result>}
 */
async function transact(shelf, mode, use) {
  const begin = async () => (await connect()).transaction(shelf, mode);
  // Safari drops the connection of a page that has slept.
  const transaction = await begin().catch(() => {
    connection = null;
    return begin();
  });
  const result = use(transaction.objectStore(shelf));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(result());
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @type {(shelf: Shelf, key: string) => Promise<unknown>} */
export async function read(shelf, key) {
  if (unsaved[shelf].has(key)) return unsaved[shelf].get(key);
  return transact(shelf, "readonly", (store) => {
    const request = store.get(key);
    return () => request.result;
  }).catch(() => undefined);
}

/** @type {(shelf: Shelf) => Promise<Map<string, unknown>>} */
export async function readAll(shelf) {
  const stored = await transact(shelf, "readonly", (store) => {
    const [keys, values] = [store.getAllKeys(), store.getAll()];
    return () => new Map(keys.result.map((key, index) => [String(key), values.result[index]]));
  }).catch(() => new Map());
  return new Map([...new Map([...stored, ...unsaved[shelf]])].filter(([, value]) => value));
}

/**
 * Replaces a value in one step, which no other tab can come between. Says whether it is stored.
 * @type {(shelf: Shelf, key: string, next: (old: unknown) => unknown) => Promise<boolean>}
 */
export async function change(shelf, key, next) {
  const kept = unsaved[shelf];
  try {
    await transact(shelf, "readwrite", (store) => {
      const request = store.get(key);
      request.onsuccess = () => {
        try {
          const value = next(kept.has(key) ? kept.get(key) : request.result);
          if (value === undefined) store.delete(key);
          else store.put(value, key);
        } catch {
          store.transaction.abort();
        }
      };
      return () => kept.delete(key);
    });
    if (shelf !== "positions") news.postMessage({ shelf, key });
    return true;
  } catch {
    kept.set(key, next(await read(shelf, key)));
    warn("This browser will not store your games. Download them before you leave.");
    return false;
  }
}

/** @type {(shelf: Shelf, key: string, value: unknown) => Promise<boolean>} */
export const write = (shelf, key, value) => change(shelf, key, () => value);

/**
 * Calls `listener` when another tab may have changed that shelf, until `signal` aborts.
 * @type {(shelf: Shelf, listener: () => unknown, signal?: AbortSignal) => void}
 */
export function watch(shelf, listener, signal) {
  news.addEventListener("message", ({ data }) => data.shelf === shelf && listener(), { signal });
  ownNews.addEventListener(shelf, () => listener(), { signal });
  // A tab that was asleep has missed the news.
  document.addEventListener("visibilitychange", () => document.hidden || listener(), { signal });
}

/** @param {Shelf} shelf was changed by a screen that has been left, which the next one must hear. */
export const tellThisTab = (shelf) => ownNews.dispatchEvent(new Event(shelf));

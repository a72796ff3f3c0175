// The engine's large files: from the browser's store, or else from the host and into the store.

import { Silence } from "./failures.js";
import { PARTS } from "./parts.js";
import { withProgress } from "./status.js";

/** @import { Part } from "./parts.js" */

const STALL_MILLISECONDS = 30_000;

export const APP_URL = new URL("../..", import.meta.url);
/** Names both this version's cache and the lock that keeps it. */
export const STORE = `limitx ${new URL("..", import.meta.url)}`;

/** @type {Map<string, Promise<Blob>>} */
const downloads = new Map();
/** @type {Map<string, (more: number) => void>} By path, as a download may be under way already. */
const progressBars = new Map();

/** @param {string} name in PARTS */
export function download(name) {
  const blob = downloads.get(name) ?? obtain(PARTS[name]);
  downloads.set(name, blob);
  blob.catch(() => downloads.delete(name));
  return blob;
}

/** @param {Part} part */
async function obtain(part) {
  const found =
    (await stored(part)) ??
    (await withProgress("Downloading the engine", part.bytes, (onBytes) => {
      progressBars.set(part.path, onBytes);
      return keep(part, STORE);
    }));
  return found.blob();
}

/** @param {Part} part */
const stored = (part) => self.caches?.match(new URL(part.path, APP_URL)).catch(() => undefined);

/**
 * Whoever fetches a file, a page or the service worker, holds a lock by its address meanwhile.
 * @type {(part: Part, store: string) => Promise<Response>}
 */
export function keep(part, store) {
  const url = new URL(part.path, APP_URL);
  const fetchOnce = async () => {
    const found = await stored(part);
    if (found) return found;
    const blob = await receive(url, (more) => progressBars.get(part.path)?.(more)).catch(
      () => null,
    );
    if (!blob || !(await isWhole(blob, part))) {
      throw new Silence(
        "The engine could not be downloaded. Your game is safe: connect, and try again or reload.",
      );
    }
    // Without room to store it, the app still works while it is online.
    await self.caches
      ?.open(store)
      .then((cache) => cache.put(url, new Response(blob)))
      .catch(() => {});
    return new Response(blob);
  };
  return navigator.locks?.request(url.href, fetchOnce) ?? fetchOnce();
}

/** @type {(url: URL, onBytes: (more: number) => void) => Promise<Blob>} */
async function receive(url, onBytes) {
  const stall = new AbortController();
  const wait = () => setTimeout(() => stall.abort(), STALL_MILLISECONDS);
  let timer = wait();
  const counter = new TransformStream({
    transform(piece, output) {
      clearTimeout(timer);
      timer = wait();
      onBytes(piece.length);
      output.enqueue(piece);
    },
  });
  try {
    const response = await fetch(url, { signal: stall.signal, cache: "no-cache" });
    return await new Response(response.body?.pipeThrough(counter)).blob();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * The `integrity` option of fetch would hold back all progress until the end.
 * @type {(blob: Blob, part: Part) => Promise<boolean>}
 */
async function isWhole(blob, part) {
  if (!crypto.subtle) return blob.size === part.bytes; // over plain HTTP, where nothing is stored
  const digest = await crypto.subtle.digest("SHA-256", await blob.arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(digest))) === part.sha256;
}

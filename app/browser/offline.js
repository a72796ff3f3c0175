// The page's side of working offline. service-worker.js is the other.

import { APP_URL, STORE, keep } from "./downloads.js";
import { announce, sayOfOffline } from "./status.js";

// Only Safari on an iPhone or iPad has this property. It is true on the home screen.
const HOME_SCREEN =
  Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints
    ? " If you add it to the home screen, open it there once while online."
    : "";
const NOT_READY = "Not ready for use offline. Connect, and open the app again.";

let isReady = false;
let isRefreshing = false;

/** Keeps this version's files for as long as the page is open, even if a newer one takes over. */
export function holdFiles() {
  navigator.locks?.request(STORE, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
  const { serviceWorker } = navigator;
  if (!serviceWorker) return sayOfOffline("This browser cannot keep the app for use offline.");
  serviceWorker.onmessage = ({ data, source }) => {
    // The last word of a worker that has been replaced can come after its successor's first.
    if (!(source instanceof ServiceWorker && source.state === "redundant")) hear(data);
  };
  serviceWorker.controller?.postMessage("check");
}

/** @param {{ store: string, isWhole: boolean, hasTakenOver?: boolean }} news */
function hear({ store, isWhole, hasTakenOver }) {
  isReady = isWhole;
  sayOfOffline(isWhole ? `Ready for use offline.${HOME_SCREEN}` : NOT_READY);
  const action = { label: "Reload", run: () => location.reload() };
  if (hasTakenOver && store !== STORE) announce("A new version is ready.", { action, seconds: 15 });
}

/** Stores what is missing, and looks for a new version, whenever the player comes back. */
export function keepOffline() {
  if (!navigator.serviceWorker) return;
  const tryToRefresh = async () => {
    if (isRefreshing) return;
    isRefreshing = true;
    await refresh().catch(() => isReady || sayOfOffline(NOT_READY));
    isRefreshing = false;
  };
  self.addEventListener("online", tryToRefresh);
  document.addEventListener("visibilitychange", () => document.hidden || tryToRefresh());
  void tryToRefresh();
}

/** The page fetches the large files, as Firefox ends a service worker's install after a minute. */
async function refresh() {
  navigator.serviceWorker.controller?.postMessage("check");
  const response = await fetch(new URL("release.json", APP_URL), { cache: "no-store" });
  /** @type {{ version: string, parts: import("./parts.js").Part[] }} */
  const { version, parts } = await response.json();
  const store = `limitx ${APP_URL}${version}/`;
  await navigator.locks.request(store, { mode: "shared" }, async () => {
    for (const part of parts) await keep(part, store);
    const registration = await navigator.serviceWorker.register(
      new URL("service-worker.js", APP_URL),
    );
    if (!registration.installing) await registration.update();
    const newcomer = registration.installing;
    if (!newcomer) return (registration.waiting ?? registration.active)?.postMessage("fill");
    await new Promise((changed) => newcomer.addEventListener("statechange", changed));
    if (newcomer.state === "redundant") throw new Error("a file is missing or wrong");
  });
}

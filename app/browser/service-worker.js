// Stores one version of the app, whole, and serves it from then on.

/**
 * The build puts this above: the text of index.html, the hash of each file that the app needs, and
 * the names of those that it can do without, which a host may alter.
 * @type {{ version: string, index: string, files: Record<string, string>, extras: string[] }}
 */
const { version, index, files, extras } = Reflect.get(self, "RELEASE");
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const STORE_PREFIX = `limitx ${scope}`;
const STORE = `${STORE_PREFIX}${version}/`;

// If any file is missing or wrong, this fails, and the version before stays in use.
worker.addEventListener("install", (event) =>
  event.waitUntil(fill().then(() => worker.skipWaiting())),
);

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

// Any site on the same host can clear the caches, so each visit has them checked and filled.
worker.addEventListener("message", (event) => {
  const filled = event.data === "fill" ? fill().catch(() => {}) : Promise.resolve();
  event.waitUntil(filled.then(async () => event.source?.postMessage(await news())));
});

worker.addEventListener("fetch", (event) => {
  const [url] = event.request.url.split(/[?#]/);
  if (url === scope || url === `${scope}index.html`) {
    event.respondWith(frontDoor());
    event.waitUntil(dropOlderVersions());
  } else if (url.startsWith(scope)) {
    event.respondWith(respond(event.request, url));
  }
});

async function fill() {
  const store = await caches.open(STORE);
  /** @param {[string, string]} file Its path holds a hash, so a copy in any cache is right. */
  const keep = ([path, sha256]) =>
    navigator.locks.request(scope + path, async () => {
      const url = scope + path;
      if (await store.match(url)) return;
      /** @param {RequestCache} cache The page has just fetched most, but may have got a wrong one. */
      const get = (cache) => fetch(url, { integrity: `sha256-${sha256}`, cache });
      const found = (await caches.match(url)) ?? get("force-cache").catch(() => get("no-cache"));
      await store.put(url, await found);
    });
  await Promise.all(Object.entries(files).map(keep));
  const add = async (/** @type {string} */ path) =>
    (await store.match(scope + path)) ??
    store.add(new Request(scope + path, { cache: "no-cache" }));
  await Promise.allSettled(extras.map(add));
}

async function news() {
  const requests = (await caches.has(STORE)) ? await (await caches.open(STORE)).keys() : [];
  const stored = new Set(requests.map(({ url }) => url));
  return { store: STORE, isWhole: Object.keys(files).every((path) => stored.has(scope + path)) };
}

async function takeOver() {
  await worker.clients.claim();
  const message = { ...(await news()), hasTakenOver: true };
  for (const page of await worker.clients.matchAll()) page.postMessage(message);
}

/** Without this version's files, the host's own page is better, as it may have moved on. */
async function frontDoor() {
  const own = new Response(index, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  if ((await news()).isWhole) return own;
  const fresh = await fetch(scope, { cache: "no-cache" }).catch(() => null);
  return fresh?.ok && !fresh.redirected ? fresh : own;
}

/**
 * A page that is still open on an older version gets that version's files.
 * @type {(request: Request, url: string) => Promise<Response>}
 */
async function respond(request, url) {
  const stored = (await caches.match(url, { cacheName: STORE })) ?? (await caches.match(url));
  return stored ?? fetch(request);
}

/** Caches are listed in the order of their making, so those of a version that waits come later. */
async function dropOlderVersions() {
  const names = await caches.keys();
  const { held = [] } = await navigator.locks.query();
  if (worker.registration.installing || worker.registration.waiting) return;
  const unused = names
    .slice(0, Math.max(names.indexOf(STORE), 0))
    // Other copies of the app may live under other paths of this host.
    .filter((name) => name.replace(/[^/]+\/$/, "") === STORE_PREFIX)
    .filter((name) => !held.some((lock) => lock.name === name));
  await Promise.all(unused.map((name) => caches.delete(name)));
}

// Keeps one whole release for offline play. The build puts RELEASE above: its id, its assets' hashes, and its pages.
//
// An asset's name holds its fingerprint, so releases share one cache and an update fetches only what changed. Pages keep
// their names, and are stored under their release's id. A worker installs only once all its files are stored.
// Workbox would drop the old release's files as the new worker takes over, while an open game may still need them.
const SCOPE = self.registration.scope;
const CACHE = `barpoint ${SCOPE}`;

const SHARED = `barpoint shared ${SCOPE}`;

const LANGUAGE_KEY = `${SCOPE}language`;
const assetKey = (path) => SCOPE + path;
const pageKey = (path) => `${SCOPE}${path}?release=${RELEASE.id}`;

async function fetchChecked(path, options) {
  const response = await fetch(SCOPE + path, options);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

function fetchAsset(path) {
  const integrity = RELEASE.assets[path];
  // The page has just downloaded the largest files, so try the browser's copy first.
  return fetchChecked(path, { integrity, cache: "force-cache" }).catch(() =>
    fetchChecked(path, { integrity, cache: "reload" }),
  );
}

async function fetchPage(path) {
  const response = await fetchChecked(path, { cache: "no-cache" });
  const text = await response.text();
  // Some hosts add to the HTML, so a hash would not do.
  if (path === "index.html" && !(text.includes(RELEASE.id) && text.includes("</html>"))) {
    throw new Error("index.html is cut off, or belongs to another release");
  }
  // A new response, because a host may have redirected, and browsers refuse to navigate to a redirected one.
  const headers = new Headers(response.headers);
  headers.delete("Content-Encoding");
  headers.delete("Content-Length");
  return new Response(text, { headers });
}

/** Of the languages, only the one that the page last noted in the cache. */
async function wantedFiles(cache) {
  const language = await (await cache.match(LANGUAGE_KEY))?.text();
  const isWanted = (path) => [undefined, language].includes(path.match(/^assets\/language-(.+)-\w+\//)?.[1]);
  const assets = Object.keys(RELEASE.assets).filter(isWanted);
  return [
    ...assets.map((path) => [assetKey(path), () => fetchAsset(path)]),
    ...RELEASE.pages.map((path) => [pageKey(path), () => fetchPage(path)]),
  ];
}

async function storeMissing() {
  const cache = await caches.open(CACHE);
  const stored = new Set((await cache.keys()).map((request) => request.url));
  await Promise.all((await wantedFiles(cache)).map(async ([key, get]) => stored.has(key) || cache.put(key, await get())));
}

/** Drop other releases' files, unless another tab may be running one or a newer one is on its way. */
async function dropUnused() {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (pages.filter((page) => page.url.startsWith(SCOPE)).length > 1) return;
  const cache = await caches.open(CACHE);
  const ours = new Set([LANGUAGE_KEY, ...(await wantedFiles(cache)).map(([key]) => key)]);
  for (const request of await cache.keys()) {
    if (self.registration.installing || self.registration.waiting) return;
    if (!ours.has(request.url)) await cache.delete(request);
  }
}

async function storedOrFetched(key, request) {
  const stored = await caches.match(key, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
  return stored ?? fetch(request);
}

/** The browser keeps the interpreter's compiled code with the copy that it first downloaded, so that one starts sooner. */
async function interpreter(key, request) {
  // The page asks again with "reload" if what it gets is damaged.
  const options = { cache: "only-if-cached", mode: "same-origin" };
  const first = request.cache !== "reload" && (await fetch(key, options).catch(() => undefined));
  return first?.ok ? first : storedOrFetched(key, request);
}

/** Files from the system's share sheet wait in a cache of their own, where browser/launches.py finds them. */
async function keepShared(request) {
  await caches.delete(SHARED);
  const cache = await caches.open(SHARED);
  const files = (await request.formData()).getAll("files").filter((file) => file instanceof File);
  for (const [number, file] of files.entries()) {
    await cache.put(`${SCOPE}shared/${number}/${encodeURIComponent(file.name)}`, new Response(file));
  }
}

self.addEventListener("install", (event) => event.waitUntil(storeMissing()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  if (event.data.type === "take") event.waitUntil(self.skipWaiting());
  if (event.data.type === "tidy" && event.data.release === RELEASE.id) {
    // Browsers short of space may empty a cache and keep its worker.
    event.waitUntil(dropUnused().then(storeMissing).catch(() => {}));
  }
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "POST" && request.url === `${SCOPE}shared`) {
    const open = () => Response.redirect(`${SCOPE}#library`, 303);
    return event.respondWith(keepShared(request).then(open, open));
  }
  if (request.method !== "GET" || !request.url.startsWith(SCOPE)) return;
  const path = request.url.slice(SCOPE.length).split(/[?#]/)[0] || "index.html";
  if (RELEASE.pages.includes(path)) event.respondWith(storedOrFetched(pageKey(path), request));
  else if (path.endsWith("/pyodide.asm.wasm")) event.respondWith(interpreter(assetKey(path), request));
  // Any release's assets, because a game begun before an update still loads its own.
  else if (path.startsWith("assets/")) event.respondWith(storedOrFetched(assetKey(path), request));
});

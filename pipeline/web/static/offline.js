// The service worker of a static site. It keeps the site's files on the device, so that it works with no network.

const worker = /** @type {any} */ (self);
worker.importScripts("kept.js"); // `rollbook site` writes it, and the browser starts afresh whenever it changes

/** @type {{ version: string, files: string[] }} */
const { version, files } = worker.KEPT;
const FAMILY = `rollbook ${worker.registration.scope} `;
const CACHE = FAMILY + version;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function activate() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** A game that was too large to keep at once is kept when it is first played. @param {Request} request */
async function answer(request) {
  const cache = await caches.open(CACHE);
  const isThePage = new URL(request.url).pathname === new URL(worker.registration.scope).pathname;
  const kept = await cache.match(isThePage ? "index.html" : request, { ignoreSearch: true, ignoreVary: true });
  if (kept) return new Response(kept.body, kept); // a copy, since a host may have redirected index.html
  const response = await fetch(request, { cache: "no-cache" });
  if (response.ok && request.url.startsWith(`${worker.registration.scope}games/`))
    await cache.put(request, response.clone());
  return response;
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(answer(event.request)));

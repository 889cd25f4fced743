// The service worker of a static site. It keeps the site's files on the device, so that it works with no network.
//
// `rollbook site` writes KEPT in front of this file, and the browser installs the worker anew whenever the file changes.

const worker = /** @type {any} */ (self);

/** `files` are those of a first visit, and `checksums` has every file's. @type {{ version: string, files: string[], checksums: Record<string, string> }} */
const { version, files, checksums } = worker.KEPT;
const SCOPE = worker.registration.scope;
const FAMILY = `rollbook ${SCOPE} `;
const CACHE = FAMILY + version;
const failures = new BroadcastChannel(worker.location.href); // on which the page hears why a file cannot be kept
const TRIES = 3;
const AT_A_TIME = 8; // files
const PATIENCE = 60_000; // milliseconds for one file
const TIME_TO_LOAD = 5_000; // milliseconds in which a page gets its files from the device

const pathOf = (/** @type {string} */ url) =>
  new URL(url).pathname.slice(new URL(SCOPE).pathname.length) || "index.html";

/** @param {Blob} body */
async function checksumOf(body) {
  const digest = await crypto.subtle.digest("SHA-256", await body.arrayBuffer());
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Return a file, or null if the host sent something else. It fails if there is no network. @param {string} path */
async function download(path) {
  const response = await fetch(path, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) });
  const body = await response.blob();
  // Some hosts add to a page as they send it, so that one file cannot be held to its checksum.
  const isRight =
    path === "index.html" ? (await body.text()).includes("app.js") : (await checksumOf(body)) === checksums[path];
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  return response.ok && isRight ? new Response(body, { headers }) : null;
}

/** Keep a file, if it is not kept yet, and return it. @param {string} path */
async function keep(path) {
  const cache = await caches.open(CACHE);
  for (let tries = 1; !(await cache.match(path)); tries++) {
    const file = await download(path).catch(() => undefined);
    if (file) {
      await cache.put(path, file);
    } else if (tries < TRIES) {
      await new Promise((done) => setTimeout(done, 500 * tries));
    } else {
      failures.postMessage(file === null ? path : "");
      throw new Error(`${path} cannot be kept`);
    }
  }
  return cache.match(path);
}

const outdatedCaches = async () => (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);

/** An update takes over only once it has every game that was kept before. */
async function install() {
  const earlier = await Promise.all((await outdatedCaches()).map(async (name) => (await caches.open(name)).keys()));
  const games = earlier.flat().map(({ url }) => pathOf(url).replace(/\.\w+$/, ""));
  const keptBefore = Object.keys(checksums).filter((path) => games.includes(path.replace(/\.\w+$/, "")));
  const paths = [...new Set([...files, ...keptBefore])];
  // A few at a time, so that a host which changes every file is not asked for all of them.
  while (paths.length > 0) await Promise.all(paths.splice(0, AT_A_TIME).map(keep));
  await takeOver();
}

/**
 * Replace the old worker, though pages still use it. Chromium leaves the new one waiting if a page asks for a file
 * just as the old one stops, which a page that is loading often does. So ask again once that page has loaded.
 */
async function takeOver() {
  await worker.skipWaiting();
  setTimeout(() => worker.skipWaiting(), TIME_TO_LOAD);
}

async function activate() {
  await Promise.all((await outdatedCaches()).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The page asks for some files to be kept. Once they are, it is told the version. @param {any} event */
async function keepGame({ data: paths, ports: [reply] }) {
  const outcome = await Promise.allSettled(paths.map(keep));
  reply.postMessage(outcome.every(({ status }) => status === "fulfilled") && version);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(keepGame(event)));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const path = event.request.url.startsWith(SCOPE) ? pathOf(event.request.url) : "";
  if (Object.hasOwn(checksums, path)) event.respondWith(keep(path));
});

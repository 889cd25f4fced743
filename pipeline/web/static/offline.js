// The service worker of a static site. It keeps the site's files on the device, so that it works with no network.
//
// `rollbook site` writes KEPT in front of this file, and the browser installs the worker anew whenever the file changes.

const worker = /** @type {any} */ (self);

/** `files` are those of a first visit, and `checksums` has every file's. @type {{ version: string, files: string[], checksums: Record<string, string> }} */
const { version, files, checksums } = worker.KEPT;
const SCOPE = worker.registration.scope;
const FAMILY = `rollbook ${SCOPE} `;
const CACHE = FAMILY + version;
const failures = new BroadcastChannel(worker.location.href); // on which the page hears of a file that cannot be kept
const TRIES = 3;
const AT_A_TIME = 8; // files
const PATIENCE = 60_000; // milliseconds for one file

const pathOf = (/** @type {string} */ url) =>
  new URL(url).pathname.slice(new URL(SCOPE).pathname.length) || "index.html";

/** Keep a file, if it is not kept yet. What the host sends must be that very file. @param {string} path */
async function keep(path) {
  const cache = await caches.open(CACHE);
  // Some hosts add to a page as they send it, so that one file has no checksum.
  const integrity = path === "index.html" ? "" : checksums[path];
  for (let tries = 1; !(await cache.match(path)); tries++) {
    try {
      const response = await fetch(path, { cache: "no-cache", integrity, signal: AbortSignal.timeout(PATIENCE) });
      const body = await response.blob();
      if (!response.ok || (!integrity && !(await body.text()).includes("app.js")))
        throw new Error(`${path} is missing`);
      await cache.put(
        path,
        new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }),
      );
    } catch (error) {
      if (tries === TRIES) {
        failures.postMessage(path);
        throw error;
      }
      await new Promise((done) => setTimeout(done, 500 * tries));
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
  await worker.skipWaiting();
}

async function activate() {
  await Promise.all((await outdatedCaches()).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The page asks for some files to be kept, and is told whether they are. A page of format 3 names a game. @param {any} event */
async function keepGame({ data, ports: [reply] }) {
  const paths = Array.isArray(data) ? data : [`games/${data}.json`, `games/${data}.bin`];
  const outcome = await Promise.allSettled(paths.map(keep));
  reply.postMessage(outcome.every(({ status }) => status === "fulfilled"));
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(keepGame(event)));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const path = event.request.url.startsWith(SCOPE) ? pathOf(event.request.url) : "";
  if (Object.hasOwn(checksums, path)) event.respondWith(keep(path));
});

// Keeping a static site on the device, and saying how far that has got.

import { VERSION } from "../config.js";
import { page } from "../io/page.js";
import { Read, Unreachable } from "../io/reads.js";
import { t } from "../text/messages.js";
import { button, h, setText } from "./dom.js";

const WORKER = new URL("offline.js", location.href).href;
const LOOK_AGAIN = 5_000; // milliseconds after an update has failed

/** Why the worker last failed to keep a file. */
let cause = "";

/** Whether this site's own worker serves the page. That of a site in a folder above may do so at first. */
const isServedByItsOwn = () => navigator.serviceWorker?.controller?.scriptURL === WORKER;

const register = () => navigator.serviceWorker.register(WORKER, { updateViaCache: "none" });

/** Return a worker once it is active, or null if it could not be installed. @param {ServiceWorker | null} worker */
async function onceActive(worker) {
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((done) => worker.addEventListener("statechange", done, { once: true }));
  }
  return worker?.state === "activated" ? worker : null;
}

async function activeWorker() {
  if (isServedByItsOwn()) return navigator.serviceWorker.controller;
  const { active, waiting, installing } = await register();
  return onceActive(active ?? waiting ?? installing);
}

/** An update fails while the site is being published, or if one from before is still under way. It is then tried again. */
async function lookForAnUpdate(wait = LOOK_AGAIN) {
  const registration = await register();
  await registration.update();
  const coming = registration.installing ?? registration.waiting;
  if (coming && !(await onceActive(coming))) setTimeout(() => lookForAnUpdate(2 * wait).catch(() => {}), wait);
}

/** Return the version of the site that the worker has, once it has the files. @param {string[]} files */
async function keepFiles(files) {
  const worker = await activeWorker().catch(() => null);
  const channel = new MessageChannel();
  const reply = new Promise((done) => {
    channel.port1.onmessage = ({ data }) => done(data);
  });
  worker?.postMessage(files, [channel.port2]);
  const version = worker && (await reply);
  if (!version) {
    throw new Unreachable(`${t("Not ready for use with no network yet; trying again.")} ${cause}`);
  }
  navigator.storage?.persist?.(); // so that the browser does not clear the site to make room
  return version;
}

export function offlineStatus() {
  /** @type {Read<string>} */
  const read = new Read();
  const reload = button(t("Reload"), () => location.reload());
  const newVersion = t("There is a new version. Your games are kept.");
  const news = h("div", { class: "news", role: "status", hidden: true }, newVersion, reload);
  const element = h("p", { id: "offline", class: "soft", role: "status" });

  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    read.forget();
    page.update();
  });
  new BroadcastChannel(WORKER).addEventListener("message", ({ data: file }) => {
    cause = file ? t("The host did not send {file} as it was written.", { file }) : t("There is no network.");
  });
  const look = () => isServedByItsOwn() && lookForAnUpdate().catch(() => {}); // with no network there is no update
  addEventListener("online", look);
  look();

  return {
    news,
    element,
    /** @param {string[]} files Those that are needed now, besides the page's own. */
    update(files) {
      if (!navigator.serviceWorker) {
        return setText(element, t("Without https this page cannot be kept for use with no network."));
      }
      const { value: version, problem } = read.get(files, () => keepFiles(files));
      const waiting = problem ?? t("Saving this game on the device…");
      setText(element, version ? t("This game is ready for use with no network.") : waiting);
      if (version) news.hidden = version === VERSION || !isServedByItsOwn();
    },
  };
}

// Keeping a static site on the device, and saying how far that has got.

import { page } from "../io/page.js";
import { Read, Unreachable } from "../io/reads.js";
import { t } from "../text/messages.js";
import { button, h, setText } from "./dom.js";

const WORKER = new URL("offline.js", location.href).href;

/** The last file that the worker could not keep. */
let failedFile = "";

/** Whether this site's own worker serves the page. That of a site in a folder above may do so at first. */
const isServedByItsOwn = () => navigator.serviceWorker?.controller?.scriptURL === WORKER;

/** Return the worker once it is active, or null if it could not be installed. @returns {Promise<ServiceWorker | null>} */
async function activeWorker() {
  const registering = navigator.serviceWorker.register(WORKER, { updateViaCache: "none" });
  if (isServedByItsOwn()) {
    registering.then((registration) => registration.update()).catch(() => {}); // with no network there is no update
    return navigator.serviceWorker.controller;
  }
  const { active, waiting, installing } = await registering;
  const worker = active ?? waiting ?? installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((done) => worker.addEventListener("statechange", done, { once: true }));
  }
  return worker?.state === "activated" ? worker : null;
}

/** @param {string[]} files */
async function keepFiles(files) {
  const worker = await activeWorker().catch(() => null);
  const channel = new MessageChannel();
  const reply = new Promise((done) => {
    channel.port1.onmessage = ({ data }) => done(data);
  });
  worker?.postMessage(files, [channel.port2]);
  if (!worker || !(await reply)) {
    const cause = failedFile && t("The host did not send {file} as it was written.", { file: failedFile });
    throw new Unreachable(`${t("Not ready for use with no network yet; trying again.")} ${cause}`);
  }
  navigator.storage?.persist?.(); // so that the browser does not clear the site to make room
  return true;
}

export function offlineStatus() {
  /** @type {Read<boolean>} */
  const read = new Read();
  const reload = button(t("Reload"), () => location.reload());
  const newVersion = t("There is a new version. Your games are kept.");
  const news = h("div", { class: "row apart joker news", role: "status", hidden: true }, newVersion, reload);
  let hadWorker = isServedByItsOwn();
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    news.hidden = !hadWorker;
    hadWorker = true;
    page.update();
  });
  new BroadcastChannel(WORKER).addEventListener("message", ({ data }) => {
    failedFile = data;
  });

  const element = h("p", { role: "status" });
  return {
    news,
    element,
    /** @param {string[]} files Those that are needed now, besides the page's own. */
    update(files) {
      if (!navigator.serviceWorker)
        return setText(element, t("Without https this page cannot be kept for use with no network."));
      const { value, problem } = read.get(files, () => keepFiles(files));
      setText(
        element,
        value ? t("This game is ready for use with no network.") : (problem ?? t("Saving this game on the device…")),
      );
    },
  };
}

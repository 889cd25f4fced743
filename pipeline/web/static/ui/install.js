// Keeping a static site on the device, and saying how far that has got.

import { page } from "../io/page.js";
import { Read, Unreachable } from "../io/reads.js";
import { button, h, setText } from "./dom.js";

const NO_HTTPS = "Without https this page cannot be kept for use with no network.";
const NOT_YET = "Not ready for use with no network yet; trying again.";

/** Return the worker once it is active, or fail if it could not be installed. */
async function activeWorker() {
  const workers = navigator.serviceWorker;
  const registering = workers.register("offline.js", { updateViaCache: "none" });
  if (workers.controller) {
    registering.then((registration) => registration.update()).catch(() => {}); // with no network there is no update
    return workers.controller;
  }
  const { installing } = await registering;
  const failure = new Promise((_, reject) => {
    installing?.addEventListener("statechange", () => installing.state === "redundant" && reject(new Error()));
  });
  const { active } = /** @type {ServiceWorkerRegistration} */ (await Promise.race([workers.ready, failure]));
  return active;
}

/** @param {string} game */
async function keepGame(game) {
  const [worker, channel] = [await activeWorker().catch(() => null), new MessageChannel()];
  const reply = new Promise((done) => {
    channel.port1.onmessage = ({ data }) => done(data);
  });
  worker?.postMessage(game, [channel.port2]);
  if (!worker || !(await reply)) throw new Unreachable(NOT_YET);
  navigator.storage?.persist?.(); // so that the browser does not clear the site to make room
  return true;
}

export function offlineStatus() {
  /** @type {Read<boolean>} */
  const read = new Read();
  let isOutdated = false;
  let hadWorker = Boolean(navigator.serviceWorker?.controller);
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    isOutdated = hadWorker;
    hadWorker = true;
    page.update();
  });

  const [text, reload] = [h("span"), button("Reload", () => location.reload())];
  return {
    element: h("footer", { class: "row middle soft", role: "status" }, text, reload),

    /** @param {string} game */
    update(game) {
      const { value, problem } = navigator.serviceWorker ? read.get(game, () => keepGame(game)) : { problem: NO_HTTPS };
      const kept = value
        ? "This game is ready for use with no network."
        : (problem ?? "Saving this game on the device…");
      setText(text, isOutdated ? "There is a new version. Your games are kept." : kept);
      reload.hidden = !isOutdated;
    },
  };
}

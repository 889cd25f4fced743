// Answers the questions of chances.js away from the page's own thread, so that no solve holds up a tap.
// There is one worker for each game. Its first message is that game's rules and values.

import { forecasterOf } from "./engine/chances.js";
import { Rules } from "./engine/rules.js";
import { unpack } from "./engine/valuer.js";

/** @type {Promise<any>} */
let forecaster;

addEventListener("message", async ({ data: { sent, packed, question, details } }) => {
  if (sent) {
    forecaster = unpack(packed).then((values) => forecasterOf(new Rules(sent), values));
    return;
  }
  try {
    postMessage({ answer: (await forecaster)[question](...details) });
  } catch (error) {
    postMessage({ problem: error instanceof Error ? error.message : String(error) });
  }
});

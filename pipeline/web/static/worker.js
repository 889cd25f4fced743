// Answers the questions of chances.js away from the page's own thread, so that no solve holds up a tap.
// There is one worker for each game. Its first message is that game's rules and values.

import { Forecaster } from "./engine/chances.js";
import { Rules } from "./engine/rules.js";
import { Solver } from "./engine/solver.js";

/** @type {Promise<any>} */
let forecaster;

addEventListener("message", async ({ data: { sent, packed, question, details } }) => {
  if (sent) {
    forecaster = Solver.unpack(new Rules(sent), packed).then((solver) => new Forecaster(solver));
    return;
  }
  try {
    postMessage({ answer: (await forecaster)[question](...details) });
  } catch (error) {
    postMessage({ problem: error instanceof Error ? error.message : String(error) });
  }
});

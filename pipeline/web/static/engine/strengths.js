// How well the computer plays.

import { forTheMean } from "./distribution.js";

/** @import { Style } from "./distribution.js" */

/** A beginner never makes a turn's last reroll. An expert plays to win instead, once the chances can be solved. */
export const STRENGTHS = /** @satisfies {Record<string, Style>} */ ({
  beginner: (valuer, state) => valuer.greedyWalk(state, true),
  casual: (valuer, state) => valuer.greedyWalk(state, false),
  expert: forTheMean,
});

/** @typedef {keyof typeof STRENGTHS} Strength */

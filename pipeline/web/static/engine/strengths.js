// How well the computer plays.

import { gainOf } from "./solver.js";
import { forTheMean } from "./spread.js";

/** @import { Style } from "./spread.js" */

/** The most points in this turn, with no thought for the others. @param {boolean} isHasty @returns {Style} */
const greedy = (isHasty) => (solver, state) => {
  const rerolls = solver.rules.rerollsOn(state.bits);
  const walk = solver.walk(state, rerolls, isHasty ? 1 + rerolls - solver.rules.rerolls : 0);
  walk.solve((place) => gainOf(walk.outcomes[place]));
  return walk;
};

/** A beginner never makes a turn's last reroll. An expert plays to win instead, once the chances can be solved. */
export const STRENGTHS = { beginner: greedy(true), casual: greedy(false), expert: forTheMean };

/** @typedef {keyof typeof STRENGTHS} Strength */

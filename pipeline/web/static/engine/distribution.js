// The points still to come in a long game, roughly. It is carried forward through a sample of the states that play reaches.

import { sum } from "./lists.js";
import { gainOf } from "./tables.js";

/** @import { TableValuer, State } from "./tables.js" */
/** @import { Curve } from "./targets.js" */
/** @import { Walk } from "./walk.js" */

/**
 * @typedef {(valuer: TableValuer, state: State) => Walk} Style A way to play. It returns a state's turn, worked out.
 * @typedef {{ state: State, chance: number, scores: number[] }} Reached `scores` has the chance of each number of points so far.
 * @typedef {{ mean: number, scores: number[] }} Distribution
 */

const SAMPLED_STATES = 250; // in each turn

// Playing for a target reaches it more often than playing for the mean does. It is about as good as starting with a few
// more points: so many, for each open box and each point between the quartiles. docs/page.md says how well that fits.
const WORTH_OF_AIMING = 0.0092;

/** @type {Style} */
export function forTheMean(valuer, state) {
  const walk = valuer.walk(state);
  walk.solve(valuer.forPoints(state, walk));
  return walk;
}

/** @param {TableValuer} valuer @param {State} start @param {Style} style @returns {Distribution} */
export function distributionOf(valuer, start, style) {
  let reached = [{ state: start, chance: 1, scores: [1] }];
  let mean = valuer.values[start.slot];
  for (let open = valuer.rules.openOn(start.bits); open > 0; open--) {
    /** @type {Map<number, Reached>} */
    const next = new Map();
    for (const { state, chance, scores } of sample(valuer, reached)) {
      const walk = style(valuer, state);
      walk.follow(valuer.lattice.keeps.length - 1, walk.rerolls, (outcome, _, share) => {
        const after = valuer.after(state, outcome);
        const target = next.get(after.slot) ?? { state: after, chance: 0, scores: [] };
        next.set(after.slot, target);
        target.chance += chance * share;
        addShifted(target.scores, scores, gainOf(outcome), share);
        // The mean is the value less what each turn gives away. That has far less noise than the scores of the sample.
        mean += chance * share * (gainOf(outcome) + valuer.values[after.slot] - valuer.values[state.slot]);
      });
    }
    reached = [...next.values()];
  }

  /** @type {number[]} */
  const scores = [];
  for (const each of reached) addShifted(scores, each.scores, valuer.values[each.state.slot], 1);
  return { mean, scores };
}

/** @param {number[]} sums @param {number[]} scores @param {number} points @param {number} share */
function addShifted(sums, scores, points, share) {
  while (sums.length < scores.length + points) sums.push(0);
  for (let score = 0; score < scores.length; score++) sums[score + points] += share * scores[score];
}

/**
 * Keep the likely states, and of the others an even sample, each of which stands for those with a like final score.
 * @param {TableValuer} valuer @param {Reached[]} reached
 */
function sample(valuer, reached) {
  if (reached.length <= SAMPLED_STATES) return reached;
  const likely = reached.filter(({ chance }) => chance >= 1 / SAMPLED_STATES);
  const finalOf = (/** @type {Reached} */ { state, chance, scores }) =>
    valuer.values[state.slot] + scores.reduce((total, share, score) => total + share * score, 0) / chance;
  const others = reached
    .filter(({ chance }) => chance < 1 / SAMPLED_STATES)
    .map((each) => ({ ...each, final: finalOf(each) }))
    .sort((one, other) => one.final - other.final);
  const unit = sum(others.map((each) => each.chance)) / Math.max(1, SAMPLED_STATES - likely.length);
  let due = unit / 2;
  for (const { state, chance, scores } of others) {
    const weight = unit * Math.max(0, Math.ceil((chance - due) / unit));
    due += weight - chance;
    if (weight) likely.push({ state, chance: weight, scores: scores.map((each) => (each * weight) / chance) });
  }
  return likely;
}

/**
 * Return the chance of at least each number of points, with the scores moved so that they have some mean.
 * @param {number[]} scores @param {number} mean @returns {Curve}
 */
export function curveWithMean(scores, mean) {
  const shift = mean - sum(scores.map((chance, score) => chance * score));
  const whole = Math.floor(shift);
  const part = shift - Math.floor(shift);
  const chances = new Float64Array(scores.length);
  for (let score = scores.length - 1, above = 0; score >= 0; score--) {
    chances[score] = Math.min(1, above + part * scores[score]);
    above += scores[score];
  }
  return { certain: whole, chances };
}

/** Return roughly what `Targets` would, for a state that is too early to solve. @param {TableValuer} valuer @param {State} state */
export function roughCurve(valuer, state) {
  const { mean, scores } = distributionOf(valuer, state, forTheMean);
  const { chances } = curveWithMean(scores, mean);
  const betweenQuartiles = Array.from(chances).filter((chance) => chance > 0.25 && chance <= 0.75).length;
  return curveWithMean(scores, mean + WORTH_OF_AIMING * valuer.rules.openOn(state.bits) * betweenQuartiles);
}

// Chances of a target and of winning. They take up to seconds to work out, so this runs in worker.js.
// The chance of winning is the estimate of queries/winning.sql.

import { ColumnForecaster } from "./column-chances.js";
import { curveWithMean, distributionOf, roughCurve } from "./distribution.js";
import { NetworkValuer } from "./learned.js";
import { sum } from "./lists.js";
import { STRENGTHS } from "./strengths.js";
import { gainOf, TableValuer } from "./tables.js";
import { chanceOf, Targets } from "./targets.js";

/** @import { Chances, State } from "./tables.js" */
/** @import { Distribution } from "./distribution.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Curve } from "./targets.js" */
/** @import { Card, Goal, Outlook, Standings } from "./types.js" */

/** @typedef {{ curve: Curve, lead: number }} Opponent The lead is the mover's. */

export const MOST_SOLVED = 6; // open boxes
const WITH_COLUMNS = 12; // as in pipeline/valuers/network.py
const LEAST_CHANCE = 1e-6; // so that its odds have a logarithm

/** Return the open boxes with which the computer begins to play to win. @param {Rules} rules */
export const playsToWinFrom = (rules) => (rules.hasColumns ? WITH_COLUMNS : MOST_SOLVED);

/** Return the chance of finishing ahead of everyone. A tie counts half. @param {Curve} mine @param {number} gain @param {Opponent[]} opponents */
function aheadOfAll(mine, gain, opponents) {
  let total = 0;
  for (let points = mine.certain; points <= mine.certain + mine.chances.length; points++) {
    let chance = chanceOf(mine, points) - chanceOf(mine, points + 1);
    for (const { curve, lead } of opponents) {
      chance *= 1 - (chanceOf(curve, lead + gain + points) + chanceOf(curve, lead + gain + points + 1)) / 2;
    }
    total += chance;
  }
  return Math.min(1, total);
}

/** Each public method is a question that the page can ask. */
export class Forecaster {
  /** By slot. @type {Map<number, Curve>} */
  #rough = new Map();
  /** @type {Record<string, Distribution> | undefined} */
  #byStrength;
  #valuer;
  #targets;

  /** @param {TableValuer} valuer */
  constructor(valuer) {
    this.#valuer = valuer;
    this.#targets = new Targets(valuer);
  }

  /** The chance of a final score, at the start of a turn. @param {Card} card @param {number} target @returns {Outlook} */
  ofTarget(card, target) {
    const state = this.#valuer.stateOf(card);
    const { rules } = this.#valuer;
    if (target <= rules.total(card)) return { value: 1, settled: "reached" };
    if (target > rules.mostPossible(card)) return { value: 0, settled: "out_of_reach" };
    const value = chanceOf(this.#curve(state), target - rules.points(card));
    return { value: Math.max(value, Number.MIN_VALUE), method: this.#isSolved(state) ? "exact" : "rough" };
  }

  /** @param {Card[]} cards @returns {Standings} */
  standings(cards) {
    const states = cards.map((card) => this.#valuer.stateOf(card));
    const chances = cards.map((card, place) =>
      aheadOfAll(this.#curve(states[place]), 0, this.#opponents(card, cards.toSpliced(place, 1))),
    );
    const method = states.every((state) => this.#isSolved(state)) ? "estimate" : "rough";
    return { method, chances: chances.map((chance) => chance / sum(chances)) };
  }

  /** What each outcome of a turn pays, or null if it is too early to say. @param {Card} card @param {Goal} goal @returns {Chances | null} */
  payoffs(card, { target, against = [] }) {
    const valuer = this.#valuer;
    const state = this.#valuer.stateOf(card);
    if (![card, ...against].every((each) => this.#isSolved(valuer.stateOf(each)))) return null;
    const opponents = this.#opponents(card, against);
    return valuer.rules.outcomesOn(state.bits).map((outcome) => {
      const later = this.#curve(valuer.after(state, outcome));
      if (target) return chanceOf(later, target - valuer.rules.points(card) - gainOf(outcome));
      return aheadOfAll(later, gainOf(outcome), opponents);
    });
  }

  /** The mean score of each strength of the computer. @returns {Record<string, number>} */
  strengths() {
    return Object.fromEntries(Object.entries(this.#distributions()).map(([name, { mean }]) => [name, mean]));
  }

  /**
   * How often a player who gives away so many points in a game beats perfect play. A tie counts half.
   * The computer's strengths are matched against it, and the player's odds are taken to lie between theirs.
   * @param {number} loss
   */
  beatsPerfectPlay(loss) {
    const { expert, casual, beginner } = this.#distributions();
    const perfect = { curve: curveWithMean(expert.scores, expert.mean), lead: 0 };
    let better = { loss: 0, logOdds: 0 };
    for (const { mean, scores } of [casual, beginner, { mean: 0, scores: [1] }]) {
      const chance = Math.max(LEAST_CHANCE, aheadOfAll(curveWithMean(scores, mean), 0, [perfect]));
      const worse = { loss: expert.mean - mean, logOdds: Math.log(chance / (1 - chance)) };
      if (worse.loss <= better.loss) continue;
      const share = (loss - better.loss) / (worse.loss - better.loss);
      if (share <= 1) return 1 / (1 + Math.exp(-better.logOdds - share * (worse.logOdds - better.logOdds)));
      better = worse;
    }
    return 1 / (1 + Math.exp(-better.logOdds));
  }

  #distributions() {
    const start = this.#valuer.stateOf({});
    this.#byStrength ??= Object.fromEntries(
      Object.entries(STRENGTHS).map(([name, style]) => [name, distributionOf(this.#valuer, start, style)]),
    );
    return this.#byStrength;
  }

  /** @param {State} state */
  #isSolved(state) {
    return this.#valuer.rules.openOn(state.bits) <= MOST_SOLVED;
  }

  /** @param {State} state */
  #curve(state) {
    if (this.#isSolved(state)) return this.#targets.curve(state);
    const curve = this.#rough.get(state.slot) ?? roughCurve(this.#valuer, state);
    this.#rough.set(state.slot, curve);
    return curve;
  }

  /** @param {Card} mine @param {Card[]} others @returns {Opponent[]} */
  #opponents(mine, others) {
    const valuer = this.#valuer;
    const leadOver = (/** @type {Card} */ card) => valuer.rules.points(mine) - valuer.rules.points(card);
    return others.map((card) => ({ curve: this.#curve(valuer.stateOf(card)), lead: leadOver(card) }));
  }
}

/** @param {Rules} rules @param {any} content What the game's file holds. */
export const forecasterOf = (rules, content) =>
  rules.hasColumns
    ? new ColumnForecaster(new NetworkValuer(rules, content))
    : new Forecaster(new TableValuer(rules, content));

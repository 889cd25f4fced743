// The valuer of a game that is solved: its values, and the advice that follows from them. A test holds it to queries/widget.sql.

import { t } from "../text/messages.js";
import { keepAction, keptBy, scoreAction, scoredBy } from "./actions.js";
import { CHANCE_TIE, rankedPlaces, TIE } from "./ties.js";
import { Lattice, Walk } from "./walk.js";

/** @import { Rules } from "./rules.js" */
/** @import { Card, Ending, Option, Outcome, Position } from "./types.js" */

/**
 * @typedef {object} Exported A game's values, as pipeline/valuers/tables.py writes them.
 * @property {number} scale A value is a whole number over this.
 * @property {{ bits: number, totals: number[], slots: number[] }[]} uppers Each set of filled upper boxes.
 * @property {number[]} cards Each card's bits.
 * @property {number[]} counts How many values each has: its slots, once for each count of saved rerolls.
 * @property {number[]} steps Every value, less the one before it.
 *
 * @typedef {object} State
 * @property {bigint} bits Those of its card.
 * @property {number} total The upper total.
 * @property {number} slot Its place among the values. States that play alike share one.
 * @property {number} width How far on the same state lies with one more reroll saved.
 *
 * @typedef {number[]} Chances For each outcome that a card allows, the chance of a goal once the turn has ended so.
 */

const POINTS_FOR_A_GOAL = 1e5; // where one payoff must hold both a chance and the mean that settles its ties

/** @param {Outcome} outcome */
export const gainOf = (outcome) => outcome.points + outcome.extra;

export class TableValuer {
  /** The states that no table has, by their bits and upper total. @type {Map<string, State>} */
  #overspent = new Map();

  /** @param {Rules} rules @param {Exported} exported */
  constructor(rules, { scale, uppers, cards, counts, steps }) {
    this.rules = rules;
    this.lattice = new Lattice(rules);
    /** A smaller loss than this may be only the rounding of the values. */
    this.leastLoss = Math.max(TIE, 1 / scale);

    let reached = 0;
    this.values = steps.map((step) => {
      reached += step;
      return reached / scale;
    });
    /** Where each card's values start. @type {Map<number, number>} */
    this.starts = new Map();
    let start = 0;
    for (const [index, card] of cards.entries()) {
      this.starts.set(card, start);
      start += counts[index];
    }
    this.uppers = new Map(uppers.map((upper) => [upper.bits, upper]));
    this.upperMask = BigInt(Math.max(...this.uppers.keys()));
    this.cap = rules.sent.upper_bonuses.at(-1)?.threshold ?? 0;
  }

  /** @param {Card} card */
  stateOf(card) {
    return this.#state(this.rules.bits(card), this.rules.sums(card)[0].upperTotal);
  }

  /** @param {State} state @param {Outcome} outcome */
  after(state, outcome) {
    return this.#state(state.bits | BigInt(outcome.sets), state.total + outcome.upper);
  }

  /** The expected points still to come at the start of a turn. @param {Card} card @param {number} saved */
  value(card, saved) {
    const { slot, width } = this.stateOf(card);
    return this.values[slot + saved * width];
  }

  /** @param {State} state @param {number} [unused] As for `Walk`. */
  walk(state, rerolls = this.rules.rerollsOn(state.bits), unused = 0) {
    return new Walk(this.rules, this.lattice, state.bits, rerolls, unused);
  }

  /** Return the payoffs of play for the mean. @param {State} state @param {Walk} walk */
  forPoints(state, { outcomes }) {
    const later = outcomes.map((each) => this.after(state, each));
    const saves = Number(this.rules.sent.save_rerolls);
    return (/** @type {number} */ place, /** @type {number} */ left) =>
      gainOf(outcomes[place]) + this.values[later[place].slot + saves * left * later[place].width];
  }

  /**
   * Every legal option, best first: by its mean, or by some chances and then by its mean.
   * @param {Position} position @param {Chances} [chances] @returns {Option[]}
   */
  options({ card, dice, rerolls }, chances) {
    const state = this.stateOf(card);
    const walk = this.walk(state, rerolls);
    const side = this.rules.adversaryMoves(rerolls) ? -1 : 1;
    const inTieOrder = walk.options(this.lattice.idOf(dice), rerolls);

    walk.solve(this.forPoints(state, walk));
    const worthsOf = (/** @type {number[]} */ options) => options.map((option) => side * walk.worth(option, rerolls));
    let ranked = rankedPlaces(worthsOf(inTieOrder)).map((place) => inTieOrder[place]);
    if (chances) {
      walk.solve((place) => chances[place]);
      const byMean = ranked;
      ranked = rankedPlaces(worthsOf(byMean), CHANCE_TIE).map((place) => byMean[place]);
    }

    const worths = worthsOf(ranked);
    const best = Math.max(...worths);
    const least = chances ? CHANCE_TIE : this.leastLoss;
    return ranked.map((option, place) => ({
      action: this.actionOf(walk, option),
      value: side * worths[place],
      loss: best - worths[place] > least ? best - worths[place] : 0,
    }));
  }

  method() {
    return undefined;
  }

  margin() {
    return 0;
  }

  /** @param {Position} position @param {boolean} isHasty */
  greedyAction({ card, dice, rerolls }, isHasty) {
    const walk = this.greedyWalk(this.stateOf(card), isHasty);
    const options = walk.options(this.lattice.idOf(dice), rerolls);
    const [best] = rankedPlaces(options.map((option) => walk.worth(option, rerolls)));
    return this.actionOf(walk, options[best]);
  }

  /** Return a turn that is played for its own points, with no thought for the others. @param {State} state @param {boolean} isHasty */
  greedyWalk(state, isHasty) {
    const rerolls = this.rules.rerollsOn(state.bits);
    const walk = this.walk(state, rerolls, isHasty ? 1 + rerolls - this.rules.rerolls : 0);
    walk.solve((place) => gainOf(walk.outcomes[place]));
    return walk;
  }

  /** @param {Walk} walk @param {number} option */
  actionOf({ outcomes }, option) {
    if (option >= outcomes.length) return keepAction(this.lattice.keeps[option - outcomes.length]);
    return scoreAction(this.rules.boxes[outcomes[option].box]);
  }

  /**
   * Return the boxes in which the turn may end after an action, if the rest of it is played best. The likeliest is first.
   * @param {Position} position @param {string} action @param {Chances} [chances] @returns {Ending[]}
   */
  explain({ card, dice, rerolls }, action, chances) {
    const state = this.stateOf(card);
    const kept = keptBy(action);
    const walk = this.walk(state, rerolls);
    const points = this.forPoints(state, walk);
    walk.solve((place, left) => points(place, left) + POINTS_FOR_A_GOAL * (chances?.[place] ?? 0));

    const sums = this.rules.boxes.map(({ name }) => ({ box: name, chance: 0, points: 0, value_left: 0, success: 0 }));
    /** @param {Outcome} outcome @param {number} left @param {number} chance */
    function add(outcome, left, chance) {
      const sum = sums[outcome.box];
      const place = walk.outcomes.indexOf(outcome);
      sum.chance += chance;
      sum.points += chance * gainOf(outcome);
      sum.value_left += chance * (points(place, left) - gainOf(outcome));
      sum.success += chance * (chances?.[place] ?? 0);
    }
    const box = this.rules.boxNamed(scoredBy(action));
    const options = walk.options(this.lattice.idOf(dice), rerolls);
    const scored = options.map((option) => walk.outcomes[option]).find((outcome) => outcome?.box === box);
    if (kept) walk.follow(this.lattice.idOf(kept), rerolls - 1, add);
    else if (scored) add(scored, rerolls, 1);

    const endings = sums.filter((sum) => sum.chance > 0).sort((one, other) => other.chance - one.chance);
    return endings.map(({ box, chance, points, value_left, success }) => ({
      box,
      chance,
      points: points / chance,
      value_left: value_left / chance,
      success: chances && success / chance,
    }));
  }

  /** @param {bigint} bits @param {number} upperTotal @returns {State} */
  #state(bits, upperTotal) {
    const start = this.starts.get(Number(bits));
    const upper = this.uppers.get(Number(bits & this.upperMask));
    const total = Math.min(upperTotal, this.cap);
    if (start === undefined && this.rules.isOverspent(bits)) return this.#solvedHere(bits, total);
    if (start === undefined || !upper)
      throw new Error(t("Play cannot reach this card. Are its boxes filled in order?"));
    return {
      bits,
      total,
      slot: start + upper.slots[upper.totals.indexOf(total)],
      width: 1 + (upper.slots.at(-1) ?? 0),
    };
  }

  /** A sheet can show more bonus rolls spent than play ever reaches. @param {bigint} bits @param {number} total */
  #solvedHere(bits, total) {
    const key = `${bits} ${total}`;
    const known = this.#overspent.get(key);
    if (known) return known;
    const state = { bits, total, slot: 0, width: 1 };
    const walk = this.walk(state);
    const value = walk.solve(this.forPoints(state, walk));
    state.slot = this.values.push(value) - 1;
    this.#overspent.set(key, state);
    return state;
  }
}

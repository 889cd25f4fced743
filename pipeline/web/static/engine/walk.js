// One turn, for any payoffs: the walk down and up the lattice of keeps, as the kernel does it.
//
// An option is the place of an outcome among those that the card allows, or their count plus a keep.

import { ascending } from "./actions.js";
import { range } from "./lists.js";
import { TIE } from "./ties.js";

/** @import { Rules } from "./rules.js" */
/** @import { Outcome } from "./types.js" */

const FACES = 6;

/** Return the distinct keeps within a roll, as text, in tie order. @param {string} roll @param {number} mostKept */
function keepsWithin(roll, mostKept) {
  const subsets = range(2 ** roll.length).map((mask) => [...roll].filter((_, place) => mask & (1 << place)).join(""));
  const keeps = [...new Set(subsets)].filter((keep) => keep.length <= mostKept);
  return keeps.sort((one, other) => other.length - one.length || one.localeCompare(other));
}

/** Keeps of more dice come first, so the rolls do, and each keep comes after those that it can become. */
export class Lattice {
  /** @param {Rules} rules */
  constructor(rules) {
    const { rolls, most_kept } = rules.sent;
    const smaller = new Set(rolls.flatMap((roll) => keepsWithin(roll, rules.dice - 1)));
    const names = [...rolls, ...[...smaller].sort((one, other) => other.length - one.length)];
    const ids = new Map(names.map((name, id) => [name, id]));
    this.keeps = names.map((name) => [...name].map(Number));
    this.rolls = rolls.length;
    this.idOf = (/** @type {number[]} */ faces) => ids.get(ascending(faces).join("")) ?? 0;
    /** For each keep, the six with one more die. */
    this.larger = Int16Array.from(this.keeps.flatMap((keep) => range(FACES).map((i) => this.idOf([...keep, i + 1]))));
    /** For each roll, the keeps that may be chosen from it, in tie order. */
    this.choices = rolls.map((roll) => keepsWithin(roll, most_kept).map((name) => ids.get(name) ?? 0));
    this.firstChoice = names.findIndex((name) => name.length <= most_kept);
    /** Of each roll, in a throw of all the dice. */
    this.chances = new Float64Array(names.length).fill(1, -1);
    this.throwRest(this.chances);
  }

  /** Return the mean worth of a throw of all the dice. @param {Float64Array} row */
  meanOf(row) {
    let mean = 0;
    for (let roll = 0; roll < this.rolls; roll++) mean += this.chances[roll] * row[roll];
    return mean;
  }

  /** Given the worth of each roll, set each keep to the mean of the rolls that it can become. @param {Float64Array} row */
  average(row) {
    const { larger } = this;
    for (let keep = this.rolls; keep < row.length; keep++) {
      const at = keep * FACES;
      const low = row[larger[at]] + row[larger[at + 1]] + row[larger[at + 2]];
      row[keep] = (low + row[larger[at + 3]] + row[larger[at + 4]] + row[larger[at + 5]]) / FACES;
    }
  }

  /** Raise each keep and roll to the best keep within it. @param {Float64Array} row */
  choose(row) {
    const { larger } = this;
    for (let keep = row.length - 1; keep >= this.rolls; keep--) {
      const worth = row[keep];
      for (let at = keep * FACES; at < (keep + 1) * FACES; at++) if (worth > row[larger[at]]) row[larger[at]] = worth;
    }
  }

  /** Given the chance of holding each keep, set that of each roll after the throw. @param {Float64Array} row */
  throwRest(row) {
    for (let keep = row.length - 1; keep >= this.rolls; keep--) {
      const share = row[keep] / FACES;
      if (share) for (let at = keep * FACES; at < (keep + 1) * FACES; at++) row[this.larger[at]] += share;
    }
  }
}

export class Walk {
  /**
   * @param {Rules} rules @param {Lattice} lattice @param {bigint} bits Those of the card.
   * @param {number} rerolls The most that are left.
   * @param {number} [unused] For a player who never makes the last so many rerolls.
   */
  constructor(rules, lattice, bits, rerolls, unused = 0) {
    this.lattice = lattice;
    this.rerolls = rerolls;
    this.adversary = rules.sent.adversary;
    this.lastLevel = Math.min(this.adversary ? 0 : unused, rerolls);
    this.outcomes = rules.outcomesOn(bits);
    /** For each count of rerolls left, the places of the outcomes that can be taken then. */
    this.timely = range(rerolls + 1).map((left) => rules.timely(this.outcomes, bits, left));
    /** For each such count, what each roll is worth, and then what each keep is worth that leaves so many. */
    this.levels = range(rerolls + 1).map(() => new Float64Array(lattice.keeps.length));
    /** @type {(place: number, left: number) => number} */
    this.payoff = () => 0;
  }

  /**
   * Work the turn out, and return what it is worth before the dice are thrown.
   * @param {(place: number, left: number) => number} payoff Of an outcome that is taken with so many rerolls left.
   */
  solve(payoff) {
    const { lattice, levels, outcomes } = this;
    this.payoff = payoff;
    for (let left = this.lastLevel; left <= this.rerolls; left++) {
      const row = levels[left];
      if (left === this.lastLevel) row.fill(-Infinity);
      else this.#bestKeeps(levels[left - 1], row);
      for (const place of this.timely[left]) {
        const worth = payoff(place, left);
        const rolls = outcomes[place].rolls;
        for (let i = 0; i < rolls.length; i++) if (worth > row[rolls[i]]) row[rolls[i]] = worth;
      }
      lattice.average(row);
    }
    return levels[this.rerolls][lattice.keeps.length - 1];
  }

  /** Set each roll to the best keep within it, or to the worst if an adversary chooses. @param {Float64Array} keeps @param {Float64Array} row */
  #bestKeeps(keeps, row) {
    row.set(keeps);
    if (this.adversary) for (let keep = 0; keep < row.length; keep++) row[keep] = -row[keep];
    row.fill(-Infinity, 0, this.lattice.firstChoice);
    this.lattice.choose(row);
    if (this.adversary) for (let roll = 0; roll < this.lattice.rolls; roll++) row[roll] = -row[roll];
  }

  /** Return a roll's options in tie order. @param {number} roll @param {number} left */
  options(roll, left) {
    const boxes = this.timely[left].filter((place) => this.outcomes[place].rolls.includes(roll));
    const keeps = left > this.lastLevel ? this.lattice.choices[roll] : [];
    return [...boxes, ...keeps.map((keep) => this.outcomes.length + keep)];
  }

  /** @param {number} option @param {number} left */
  worth(option, left) {
    const keep = option - this.outcomes.length;
    return keep < 0 ? this.payoff(option, left) : this.levels[left - 1][keep];
  }

  /**
   * Follow the best play, and report each way in which the turn ends, with its chance.
   * @param {number} keep Held now. @param {number} after The rerolls left after the throw.
   * @param {(outcome: Outcome, left: number, chance: number) => void} report
   */
  follow(keep, after, report) {
    const { lattice, outcomes } = this;
    let chances = new Float64Array(lattice.keeps.length);
    chances[keep] = 1;
    for (let left = after; left >= this.lastLevel; left--) {
      const best = this.levels[left];
      const held = new Float64Array(chances.length);
      lattice.throwRest(chances);
      for (const place of this.timely[left]) {
        const worth = this.payoff(place, left);
        let chance = 0;
        for (const roll of outcomes[place].rolls) {
          if (worth < best[roll] - TIE) continue;
          chance += chances[roll];
          chances[roll] = 0;
        }
        if (chance) report(outcomes[place], left, chance);
      }
      for (let roll = 0; roll < lattice.rolls; roll++) {
        if (!chances[roll]) continue;
        const isBest = (/** @type {number} */ each) => Math.abs(this.levels[left - 1][each] - best[roll]) <= TIE;
        held[lattice.choices[roll].find(isBest) ?? 0] += chances[roll];
      }
      chances = held;
    }
  }
}

// Advice without a server: one turn, worked out from the next turn's values as queries/widget.sql does.
// A test holds the two together.

import { ascending, holds, keepAction } from "./rules.js";
import { rankedPlaces } from "./ties.js";
import { range } from "./words.js";

/** @import { Rules } from "./rules.js" */
/** @import { Card, Option, Outcome } from "./types.js" */

/**
 * @typedef {object} Exported A game's values, as `rollbook site` writes them.
 * @property {number} scale A value is a whole number over this.
 * @property {{ bits: number, totals: number[], slots: number[] }[]} uppers Each set of filled upper boxes.
 * @property {number[]} cards Each card's bits.
 * @property {number[]} counts How many values each has: its slots, once for each count of saved rerolls.
 * @property {number[]} steps Every value, less the one before it.
 */

const FACES = [1, 2, 3, 4, 5, 6];

/** @param {number[]} faces */
const nameOf = (faces) => ascending(faces).join("");

/** Return the distinct keeps within a roll, as text, in tie order. @param {string} roll @param {number} mostKept */
function keepsWithin(roll, mostKept) {
  const subsets = range(2 ** roll.length).map((mask) => [...roll].filter((_, place) => mask & (1 << place)).join(""));
  const keeps = [...new Set(subsets)].filter((keep) => keep.length <= mostKept);
  return keeps.sort((one, other) => other.length - one.length || one.localeCompare(other));
}

export class Solver {
  /** @param {Rules} rules @param {Exported} exported */
  constructor(rules, { scale, uppers, cards, counts, steps }) {
    const { rolls, most_kept } = rules.sent;
    this.rules = rules;

    let value = 0;
    this.values = Float64Array.from(steps, (step) => {
      value += step;
      return value / scale;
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

    // The lattice. Keeps of more dice come first, so the rolls do, and each keep comes after those that it can become.
    const smaller = new Set(rolls.flatMap((roll) => keepsWithin(roll, rules.dice - 1)));
    this.keeps = [...rolls, ...[...smaller].sort((one, other) => other.length - one.length)];
    const ids = new Map(this.keeps.map((keep, id) => [keep, id]));
    const idOf = (/** @type {string} */ keep) => ids.get(keep) ?? 0;
    this.larger = this.keeps.map((keep) => FACES.map((face) => idOf(nameOf([...[...keep].map(Number), face]))));
    this.choices = rolls.map((roll) => keepsWithin(roll, most_kept).map(idOf));
  }

  /** The expected points still to come at the start of a turn. @param {Card} card @param {number} saved */
  value(card, saved) {
    return this.#stored(this.rules.bits(card), this.rules.upperTotal(card), saved);
  }

  /**
   * Every legal option, best first.
   * @param {Card} card @param {number[]} dice @param {number} rerolls @returns {Option[]}
   */
  options(card, dice, rerolls) {
    const { rules } = this;
    this.value(card, 0); // which refuses a card that play cannot reach
    const found = [...rules.outcomes(card, dice, rerolls).values()].map((outcome) => ({
      action: `score ${rules.boxes[outcome.box].name}`,
      value: this.#worthOfOutcome(card, outcome, rerolls),
    }));
    if (rerolls > 0) {
      const worths = this.#keepWorths(card, rerolls);
      for (const keep of this.choices[this.keeps.indexOf(nameOf(dice))]) {
        found.push({ action: keepAction([...this.keeps[keep]].map(Number)), value: worths[keep] });
      }
    }
    const side = rules.adversaryMoves(rerolls) ? -1 : 1;
    const worths = found.map((option) => side * option.value);
    const best = Math.max(...worths);
    return rankedPlaces(worths).map((place) => ({ ...found[place], loss: best - worths[place] }));
  }

  /**
   * What each keep is worth when it spends one of so many rerolls.
   * @param {Card} card @param {number} rerolls @returns {Float64Array}
   */
  #keepWorths(card, rerolls) {
    const worths = new Float64Array(this.keeps.length);
    const rolls = this.#rollWorths(card, rerolls - 1);
    worths.set(rolls);
    for (let keep = rolls.length; keep < worths.length; keep++) {
      worths[keep] = this.larger[keep].reduce((total, larger) => total + worths[larger], 0) / FACES.length;
    }
    return worths;
  }

  /**
   * What each roll is worth with so many rerolls left.
   * @param {Card} card @param {number} rerolls @returns {number[]}
   */
  #rollWorths(card, rerolls) {
    const { rules } = this;
    const kept = rerolls > 0 ? this.#keepWorths(card, rerolls) : null;
    const byRoll = this.choices.map((keeps) => (kept ? keeps.map((keep) => kept[keep]) : []));
    if (rules.adversaryMoves(rerolls)) return byRoll.map((worths) => Math.min(...worths));

    const best = byRoll.map((worths) => Math.max(...worths));
    const bits = rules.bitsToTest(card, rerolls);
    for (const outcome of rules.sent.outcomes.filter((each) => holds(each, bits))) {
      const worth = this.#worthOfOutcome(card, outcome, rerolls);
      for (const roll of outcome.rolls) best[roll] = Math.max(best[roll], worth);
    }
    return best;
  }

  /** @param {Card} card @param {Outcome} outcome @param {number} unused The rerolls that the turn leaves. */
  #worthOfOutcome(card, outcome, unused) {
    const { rules } = this;
    const [bits, total] = [rules.bits(card) | BigInt(outcome.sets), rules.upperTotal(card) + outcome.upper];
    return outcome.points + outcome.extra + this.#stored(bits, total, rules.sent.save_rerolls ? unused : 0);
  }

  /** @param {bigint} bits @param {number} upperTotal @param {number} saved */
  #stored(bits, upperTotal, saved) {
    const start = this.starts.get(Number(bits));
    const upper = this.uppers.get(Number(bits & this.upperMask));
    if (start === undefined || !upper) throw new Error("Play cannot reach this card. Are its boxes filled in order?");
    const slot = upper.slots[upper.totals.indexOf(Math.min(upperTotal, this.cap))];
    const width = Math.max(...upper.slots) + 1;
    return this.values[start + saved * width + slot];
  }
}

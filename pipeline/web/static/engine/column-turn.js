// One turn of a game with columns, with a box announced or none, as pipeline/learned/kernel/turn.py walks it.

import { isAnnounced, misses } from "./rules.js";
import { TIE } from "./ties.js";

/** @import { Rules } from "./rules.js" */
/** @import { Outcome } from "./types.js" */
/** @import { Lattice } from "./walk.js" */

/**
 * @typedef {object} Offer A box that may be filled.
 * @property {number} box
 * @property {Outcome[]} outcomes Those of its row.
 * @property {Map<number, number>} worths For each number of points, what that gains and what it leaves.
 */

export class ColumnTurn {
  /**
   * @param {Rules} rules
   * @param {Lattice} lattice
   * @param {Offer[]} offers
   * @param {number} rerolls
   * @param {boolean} isAnnouncedAlready If so, there is one offer.
   */
  constructor(rules, lattice, offers, rerolls, isAnnouncedAlready) {
    this.rules = rules;
    this.lattice = lattice;
    this.offers = offers;
    this.rerolls = rerolls;
    this.isAnnounced = isAnnouncedAlready;
    /** For each count of rerolls that it leaves, what each keep is worth. @type {Float64Array[]} */
    this.kept = [];

    /** What each roll is worth as the first. @type {Float64Array} */
    this.firstRolls = new Float64Array();

    const heedsHand = rules.heedsHand && !isAnnouncedAlready;
    let row = new Float64Array(lattice.keeps.length).fill(-Infinity);
    for (let left = 0; ; left++) {
      this.#raise(row, left, false);
      const byHand = heedsHand ? this.#raise(row.slice(), left, true) : row;
      this.firstRolls = byHand;
      if (left === rerolls) return;
      lattice.average(row);
      if (heedsHand) row[row.length - 1] = lattice.meanOf(byHand);
      this.kept.push(row);
      row = row.slice().fill(-Infinity, 0, lattice.rolls);
      lattice.choose(row);
    }
  }

  /** Report each way to end the turn. @param {number} left @param {boolean} hand @param {(outcome: Outcome, box: number, points: number, worth: number) => void} report */
  #eachOutcome(left, hand, report) {
    const timing = this.rules.timingOf(this.rerolls - left);
    for (const { box, outcomes, worths } of this.offers) {
      const column = this.rules.columnOf(box);
      if (isAnnounced(column) && !this.isAnnounced && !(hand && column.only === "announced or hand")) continue;
      for (const outcome of outcomes) {
        if (!outcome.timings?.includes(timing)) continue;
        const points = misses(column, timing, hand) ? 0 : outcome.points;
        report(
          outcome,
          box,
          points,
          (worths.get(points) ?? 0) + column.times * this.rules.extraWith(points, outcome.extra),
        );
      }
    }
  }

  /** Raise each roll to the worth of its best box. @param {Float64Array} row @param {number} left @param {boolean} hand */
  #raise(row, left, hand) {
    this.#eachOutcome(left, hand, ({ rolls }, _box, _points, worth) => {
      for (let i = 0; i < rolls.length; i++) if (worth > row[rolls[i]]) row[rolls[i]] = worth;
    });
    return row;
  }

  /**
   * Follow the best play from a keep, and report each way in which the turn ends.
   * @param {number} keep
   * @param {number} after The rerolls left after the throw.
   * @param {(outcome: Outcome, worth: number, chance: number) => void} report
   */
  follow(keep, after, report) {
    const { lattice } = this;
    const none = lattice.keeps.length - 1;
    let held = new Float64Array(lattice.keeps.length);
    held[keep] = 1;
    for (let left = after; left >= 0; left--) {
      const ofSome = held;
      const ofAll = new Float64Array(held.length);
      ofAll[none] = ofSome[none];
      ofSome[none] = 0;
      held = new Float64Array(held.length);
      this.#playRolls(ofSome, left, false, held, report);
      this.#playRolls(ofAll, left, true, held, report);
    }
  }

  /**
   * Throw what some keeps leave. Report the rolls that then stop, and add the others' keeps to `held`.
   * @param {Float64Array} chances
   * @param {number} left
   * @param {boolean} hand
   * @param {Float64Array} held
   * @param {(outcome: Outcome, worth: number, chance: number) => void} report
   */
  #playRolls(chances, left, hand, held, report) {
    const { lattice } = this;
    const kept = this.kept[left - 1];
    lattice.throwRest(chances);
    const best = kept ? kept.slice().fill(-Infinity, 0, lattice.rolls) : new Float64Array(held.length).fill(-Infinity);
    lattice.choose(best);
    this.#raise(best, left, hand);
    this.#eachOutcome(left, hand, (outcome, box, points, worth) => {
      let chance = 0;
      for (const roll of outcome.rolls.filter((each) => worth >= best[each] - TIE)) {
        chance += chances[roll];
        chances[roll] = 0;
      }
      const extra = this.rules.columnOf(box).times * this.rules.extraWith(points, outcome.extra);
      if (chance) report({ ...outcome, box, points, extra }, worth, chance);
    });
    for (let roll = 0; roll < lattice.rolls; roll++) {
      if (chances[roll])
        held[lattice.choices[roll].find((each) => kept[each] >= best[roll] - TIE) ?? 0] += chances[roll];
    }
  }
}

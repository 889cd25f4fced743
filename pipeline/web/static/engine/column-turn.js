// One turn of a game with columns, with a box announced or none, as pipeline/learned/kernel/turn.py walks it.

import { range, sum } from "./lists.js";
import { isAnnounced, misses } from "./rules.js";
import { Tallies } from "./tallies.js";
import { TIE } from "./ties.js";
import { Lattice } from "./walk.js";

/** @import { Rules } from "./rules.js" */
/** @import { Tally } from "./tallies.js" */
/** @import { Outcome } from "./types.js" */

/**
 * @typedef {object} Offer A box that may be filled.
 * @property {number} box
 * @property {Outcome[]} outcomes Those of its row.
 * @property {Map<number, number>} worths For each number of points that it may get, what that gains and what it leaves.
 * @property {Map<number, number>} [withExtra] Where the worths are chances, those that an extra Yahtzee bonus makes.
 */

/** @param {Pick<Offer, "worths" | "withExtra">} offer @param {number} points @param {number} extra */
export function worthIn({ worths, withExtra }, points, extra) {
  if (extra && withExtra) return withExtra.get(points) ?? 0;
  return (worths.get(points) ?? 0) + extra;
}

/** The turns of one game, on any card. */
export class Turns {
  /** By the bits of a card, each row's outcomes. @type {Map<number, Outcome[][]>} */
  #outcomes = new Map();

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.lattice = new Lattice(rules);
    this.tallies = new Tallies(rules);
    this.scratch = new ColumnTurn(rules, this.lattice);
    this.best = new Float64Array(this.lattice.rolls);
  }

  /** @param {Tally[]} card @param {(after: Tally) => number} later What it is worth once a column has become another. @returns {Offer[]} */
  offersOn(card, later) {
    const byRow = this.#outcomesOn(card);
    const offers = [];
    for (const tally of card) {
      for (const { row, entries } of this.tallies.stepsFrom(tally)) {
        const worths = new Map();
        let last = tally;
        let value = 0;
        for (const { points, gain, after } of entries) {
          if (after !== last) value = later(after); // most lower boxes leave one card, whatever their points
          last = after;
          worths.set(points, gain + value);
        }
        offers.push({ box: this.rules.boxAt(tally.column, row), outcomes: byRow[row], worths });
      }
    }
    return offers;
  }

  /**
   * The same, where an entry is worth something other than points.
   * @param {Tally[]} card @param {(after: Tally, gain: number) => number} pays @param {number} extra The bonus for an extra Yahtzee.
   * @returns {Offer[]}
   */
  offersPaying(card, pays, extra = 0) {
    const byRow = this.#outcomesOn(card);
    return card.flatMap((tally) =>
      this.tallies.stepsFrom(tally).map(({ row, entries }) => {
        const worthsWith = (/** @type {number} */ bonus) =>
          new Map(entries.map(({ points, gain, after }) => [points, pays(after, gain + bonus)]));
        const withExtra = extra ? worthsWith(extra * this.rules.columns[tally.column].times) : undefined;
        return { box: this.rules.boxAt(tally.column, row), outcomes: byRow[row], worths: worthsWith(0), withExtra };
      }),
    );
  }

  /** Return what a turn is worth before its first roll, which takes the best of the walks. @param {Tally[]} card @param {Offer[]} offers */
  mean(card, offers) {
    const { rules, best, scratch } = this;
    const rerolls = rules.rerollsWith(sum(card.map(({ open }) => open.length)));
    const announceable = offers.filter(({ box }) => isAnnounced(rules.columnOf(box)));
    best.fill(-Infinity);

    /** @param {ColumnTurn} walk */
    function raiseTo({ firstRolls }) {
      for (let roll = 0; roll < best.length; roll++) if (firstRolls[roll] > best[roll]) best[roll] = firstRolls[roll];
    }
    if (announceable.length < offers.length) raiseTo(scratch.solve(offers, rerolls, false));
    for (const offer of announceable) raiseTo(scratch.solve([offer], rerolls, true));
    return this.lattice.meanOf(best);
  }

  /** The conditions of outcomes test the columns laid over one another. @param {Tally[]} card */
  #outcomesOn(card) {
    const { rules } = this;
    const openAnywhere = new Set(card.flatMap(({ open }) => open));
    const isSpoilt = card.some((tally) => tally.isSpoilt);
    let bits = Number(rules.remembersYahtzee && !isSpoilt && !openAnywhere.has(rules.sent.yahtzee_box ?? 0));
    for (let row = 0; row < rules.rows.length; row++) if (!openAnywhere.has(row)) bits += 2 ** (row + 1);

    let byRow = this.#outcomes.get(bits);
    if (!byRow) {
      byRow = rules.rows.map(() => /** @type {Outcome[]} */ ([]));
      for (const outcome of rules.outcomesOn(BigInt(bits))) byRow[outcome.box].push(outcome);
      this.#outcomes.set(bits, byRow);
    }
    return byRow;
  }
}

/** One walk. It can be solved again with other offers, in the same memory. */
export class ColumnTurn {
  /** @type {Offer[]} */
  offers = [];
  rerolls = 0;
  /** If so, there is one offer. */
  isAnnounced = false;

  /** @param {Rules} rules @param {Lattice} lattice */
  constructor(rules, lattice) {
    this.rules = rules;
    this.lattice = lattice;
    const newRow = () => new Float64Array(lattice.keeps.length);
    /** For each count of rerolls that it leaves, what each keep is worth. */
    this.kept = range(Math.max(rules.rerolls, rules.rerollsWith(1))).map(newRow);
    /** What each roll is worth as the first. */
    this.firstRolls = newRow();
    this.byHand = newRow();
  }

  /** @param {Offer[]} offers @param {number} rerolls @param {boolean} isAnnouncedAlready */
  solve(offers, rerolls, isAnnouncedAlready) {
    const { rules, lattice, byHand } = this;
    this.offers = offers;
    this.rerolls = rerolls;
    this.isAnnounced = isAnnouncedAlready;
    const heedsHand = rules.heedsHand && !isAnnouncedAlready;
    const row = this.firstRolls;

    for (let left = 0; left <= rerolls; left++) {
      if (left > 0) {
        lattice.average(row);
        if (heedsHand) row[row.length - 1] = lattice.meanOf(byHand);
        this.kept[left - 1].set(row);
      }
      // Unless its boxes may score otherwise now, a roll still holds the best of them.
      const hasOtherScores = left === 0 || rules.heedsTiming || heedsHand;
      if (hasOtherScores) row.fill(-Infinity, 0, lattice.rolls);
      if (left > 0) lattice.choose(row);
      if (heedsHand) {
        byHand.set(row);
        this.#raise(byHand, left, true);
      }
      if (hasOtherScores) this.#raise(row, left, false);
    }
    if (heedsHand) row.set(byHand);
    return this;
  }

  /** Report each way to end the turn. @param {number} left @param {boolean} hand @param {(outcome: Outcome, box: number, points: number, worth: number) => void} report */
  #eachOutcome(left, hand, report) {
    const { rules } = this;
    const timing = rules.timingOf(this.rerolls - left);
    for (const offer of this.offers) {
      const { box, outcomes, worths } = offer;
      const column = rules.columnOf(box);
      if (isAnnounced(column) && !this.isAnnounced && !(hand && column.only === "announced or hand")) continue;
      const isMissed = misses(column, timing, hand);
      for (const outcome of outcomes) {
        if (rules.heedsTiming && !outcome.timings?.includes(timing)) continue;
        const points = !isMissed && worths.has(outcome.points) ? outcome.points : 0;
        const extra = column.times * rules.extraWith(points, outcome.extra);
        report(outcome, box, points, worthIn(offer, points, extra));
      }
    }
  }

  /** Raise each roll to the worth of its best box. @param {Float64Array} row @param {number} left @param {boolean} hand */
  #raise(row, left, hand) {
    this.#eachOutcome(left, hand, ({ rolls }, _box, _points, worth) => {
      for (let i = 0; i < rolls.length; i++) if (worth > row[rolls[i]]) row[rolls[i]] = worth;
    });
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

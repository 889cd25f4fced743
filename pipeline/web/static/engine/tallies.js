// All that matters of one column to the rest of the game. pipeline/learned/kernel/sheet.py is the twin.

import { range, sum } from "./lists.js";

/** @import { Rules } from "./rules.js" */
/** @import { Card } from "./types.js" */

/**
 * @typedef {object} Fields
 * @property {number[]} open Its open rows.
 * @property {number} upper The upper total, or the cap once no further bonus can be earned.
 * @property {number} gap What is in the spread's high box less what is in its low one.
 * @property {number} factor What is in its times box, or else 1; 0 once the spread can neither gain nor set a limit.
 * @property {boolean} isSpoilt Whether the Yahtzee box holds 0, in a game where that matters.
 *
 * @typedef {Fields & { column: number, key: string, steps?: Step[] }} Tally Columns that play alike have the same one.
 * @typedef {{ row: number, entries: Entry[] }} Step A box that may be filled next.
 * @typedef {{ points: number, gain: number, after: Tally }} Entry Points that it may get, and what the card's total gains.
 */

const MOST_REMEMBERED = 300_000; // tallies

/** The order in which columns with the same rules are sorted. @param {Tally} one @param {Tally} other */
export function compareTallies(one, other) {
  const openBits = (/** @type {Tally} */ { open }) => sum(open.map((row) => 2 ** row));
  const differences = [
    openBits(other) - openBits(one),
    one.upper - other.upper,
    one.gap - other.gap,
    one.factor - other.factor,
    Number(one.isSpoilt) - Number(other.isSpoilt),
  ];
  return differences.find(Boolean) ?? 0;
}

export class Tallies {
  /** @type {Map<string, Tally>} */
  #known = new Map();

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.cap = rules.sent.upper_bonuses.at(-1)?.threshold ?? 0;
  }

  /** Return the one tally that has these fields. @param {number} column @param {Fields} fields @returns {Tally} */
  in(column, { open, upper, gap, factor, isSpoilt }) {
    const key = `${column} ${open} ${upper} ${gap} ${factor} ${isSpoilt}`;
    const tally = this.#known.get(key) ?? { column, key, open, upper, gap, factor, isSpoilt };
    this.#known.set(key, tally);
    return tally;
  }

  /** @param {Card} card */
  of(card) {
    const { rules } = this;
    if (this.#known.size > MOST_REMEMBERED) this.#known.clear();
    const open = range(rules.rows.length);
    const empty = { open, upper: this.#liveTotal(0, open), gap: 0, factor: rules.sent.spread ? 1 : 0, isSpoilt: false };

    return rules.pointsByColumn(card).map((written, column) => {
      let fields = empty;
      for (const [row, points] of written.entries()) {
        if (points !== undefined) fields = this.#write(fields, row, points).fields;
      }
      return this.in(column, fields);
    });
  }

  /** @param {Tally} tally */
  stepsFrom(tally) {
    const { rules } = this;
    const { times } = rules.columns[tally.column];
    tally.steps ??= rules
      .nextRows((row) => tally.open.includes(row), tally.column)
      .map((row) => {
        const allowed = rules.rows[row].possible.filter((points) => !this.#isBarred(tally, row, points));
        const entries = allowed.map((points) => {
          const { fields, gain } = this.#write(tally, row, points);
          return { points, gain: times * gain, after: this.in(tally.column, fields) };
        });
        return { row, entries };
      });
    return tally.steps;
  }

  /** Whether a box takes a 0 in place of some points. @param {Tally} tally @param {number} row @param {number} points */
  #isBarred({ column, gap }, row, points) {
    const { rules } = this;
    if (points === 0) return false;
    if (rules.isShortOfBest(rules.boxAt(column, row), points)) return true;
    if (!rules.isLimited(row) || gap === 0) return false;
    return row === rules.sent.spread?.[0] ? gap + points <= 0 : gap - points <= 0;
  }

  /** @param {number} total @param {number[]} open */
  #liveTotal(total, open) {
    const { rules } = this;
    const upperRows = open.filter((row) => rules.rows[row].upper);
    const most = total + sum(upperRows.map((row) => Math.max(...rules.rows[row].possible)));
    return rules.bonusFor(most) > rules.bonusFor(total) ? total : this.cap;
  }

  /** Return a column with a box filled, and what its total gains. A bonus counts as soon as it is earned. @param {Fields} before @param {number} row @param {number} points */
  #write(before, row, points) {
    const { rules } = this;
    const { spread = [], spread_gain, yahtzee_box } = rules.sent;
    const open = before.open.filter((other) => other !== row);
    let { upper, gap, factor } = before;
    let gain = rules.countsItself(row) ? points : 0;

    if (rules.rows[row].upper) {
      gain += rules.bonusFor(upper + points) - rules.bonusFor(upper);
      upper = this.#liveTotal(upper + points, open);
    }

    if (factor && spread.includes(row)) {
      const [high, low] = spread;
      if (row === high) gap += points;
      else if (row === low) gap -= points;
      else factor = points;

      const hasBoth = !open.includes(high) && !open.includes(low);
      const gainsNothing = spread_gain === "both" || gap === 0 || (gap < 0 && spread_gain === "difference");
      const isLost = points === 0 || (hasBoth && gainsNothing);
      const isComplete = !spread.some((each) => open.includes(each));
      if (isComplete && !isLost) gain += gap * factor;
      if (isComplete || isLost) {
        gap = 0;
        factor = 0;
      }
    }

    const isSpoilt = before.isSpoilt || (rules.remembersYahtzee && row === yahtzee_box && points === 0);
    return { fields: { open, upper, gap, factor, isSpoilt }, gain };
  }
}

// What a card with columns is worth by its network. pipeline/learned/kernel/network.py and queries/network.sql are its twins.

import { range, sum } from "./lists.js";

/** @import { Rules, Points } from "./rules.js" */

/**
 * @typedef {object} Exported A network, as pipeline/site.py writes it.
 * @property {number} grain
 * @property {Record<string, number[]>} inputs Each one's linear weight, and then its others in grains.
 * @property {number[]} output
 * @property {number[]} typical By row.
 * @property {number[]} par By row.
 *
 * @typedef {object} Reading All that matters of one column.
 * @property {Points} points
 * @property {number} total
 * @property {number} guess At what its spread will gain.
 * @property {string[]} inputs
 * @property {string} key It is the same for columns that play alike.
 */

const MOST_LEAD = 15;
const LEAST_GAP = -4;
const MOST_GAP = 19;
const MOST_FACTOR = 6;

/** @param {number} number @param {number} least @param {number} most */
const within = (number, least, most) => Math.max(least, Math.min(number, most));

export class Network {
  /** @param {Rules} rules @param {Exported} exported */
  constructor(rules, exported) {
    this.rules = rules;
    this.exported = exported;
  }

  /** @param {Points} points @param {number} column @returns {Reading} */
  read(points, column) {
    const { rules } = this;
    const open = range(points.length).filter((row) => points[row] === undefined);
    const { upperTotal, total } = rules.sumsOf(points, column);
    const upper = this.#upper(open, upperTotal, column);
    const spread = this.#spread(points, column);
    const isSpoilt = rules.remembersYahtzee && points[rules.sent.yahtzee_box ?? 0] === 0;
    const inputs = [
      ...open.map((row) => `open ${column} ${row}`),
      `filled ${column} ${points.length - open.length}`,
      ...upper,
      ...spread.inputs,
      ...(isSpoilt ? [`spoilt ${column}`] : []),
    ];
    const key = `${column} ${open} ${upper.length ? upperTotal : ""} ${spread.key} ${isSpoilt}`;
    return { points, total, guess: rules.columns[column].times * spread.guess, inputs, key };
  }

  /** There is no input once no further bonus can be earned. @param {number[]} open @param {number} total @param {number} column */
  #upper(open, total, column) {
    const { rules } = this;
    const rows = open.filter((row) => rules.rows[row].upper);
    const most = total + sum(rows.map((row) => Math.max(...rules.rows[row].possible)));
    if (rules.bonusFor(most) === rules.bonusFor(total)) return [];
    const tier = rules.sent.upper_bonuses.findIndex(({ threshold }) => threshold > total);
    const lead = total + sum(rows.map((row) => this.exported.par[row])) - rules.sent.upper_bonuses[tier].threshold;
    return [`upper ${column} ${tier} ${rows.length} ${within(lead, -MOST_LEAD, MOST_LEAD)}`];
  }

  /** @param {Points} points @param {number} column */
  #spread(points, column) {
    const rows = this.rules.sent.spread ?? [];
    const held = rows.map((row) => points[row]);
    const [high, low, factor] = rows.map((row) => points[row] ?? this.exported.typical[row]);
    const [hasHigh, hasLow, hasFactor] = held.map((each) => each !== undefined);
    const canGain = held.includes(undefined) && !held.includes(0) && !(hasHigh && hasLow && high <= low);
    if (!canGain) return { inputs: [], guess: 0, key: "" };
    const which = Number(hasHigh) + 2 * Number(hasLow);
    const inputs = [
      ...(which ? [`gap ${column} ${which} ${within(high - low, LEAST_GAP, MOST_GAP)}`] : []),
      ...(hasFactor ? [`factor ${column} ${Math.min(factor, MOST_FACTOR)}`] : []),
    ];
    return { inputs, guess: Math.max(high - low, 0) * factor, key: `${high - low} ${factor}` };
  }

  /** Return the weights of some inputs, added up, or added to other sums. @param {string[]} inputs @param {Float64Array} [sums] */
  switchOn(inputs, sums = new Float64Array(1 + this.exported.output.length), sign = 1) {
    for (const input of inputs) {
      const weights = this.exported.inputs[input];
      for (let place = 0; place < sums.length; place++) sums[place] += sign * weights[place];
    }
    return sums;
  }

  /** Return such sums with other inputs in place of some. @param {Float64Array} sums @param {string[]} old @param {string[]} others */
  swapped(sums, old, others) {
    const lost = old.filter((each) => !others.includes(each));
    const gained = others.filter((each) => !old.includes(each));
    return this.switchOn(gained, this.switchOn(lost, sums.slice(), -1));
  }

  /** @param {Float64Array} sums */
  respond(sums) {
    const { output, grain } = this.exported;
    let response = 0;
    for (let unit = 0; unit < output.length; unit++) if (sums[unit + 1] > 0) response += output[unit] * sums[unit + 1];
    return sums[0] + grain * response;
  }
}

// What a card with columns is worth by its network. pipeline/learned/kernel/network.py and queries/network.sql are its twins.

import { range, sum } from "./lists.js";

/** @import { Rules } from "./rules.js" */
/** @import { Tally } from "./tallies.js" */

/**
 * @typedef {object} Exported A network, as pipeline/valuers/network.py writes it.
 * @property {number} grain
 * @property {Record<string, number[]>} inputs Each one's linear weight, and then its others in grains.
 * @property {number[]} output
 * @property {[kind: string, part: number, amount: number, level: number, guess: number][]} readings
 * @property {number[]} usual_points By row.
 * @property {number | null} margin
 * @property {Record<string, number>} variance The weight of each input and hidden unit. Format 4 has none.
 * @property {import("./endgame.js").Limits} limits
 *
 * @typedef {{ inputs: Float64Array[], guess: number, atTheSpread: number }} Reading
 * The weights that a tally switches on, the guess at it, and the part of that which is for the spread.
 */

const PARTS_PER_COLUMN = 4; // of the readings of a gap: by which of high and low are filled

/** Return the network that gives the variance of the points to come. It has the same hidden weights, and no guess. @param {Rules} rules @param {Exported} exported */
export function varianceNetwork(rules, exported) {
  const { inputs, output, readings, variance } = exported;
  if (Object.keys(variance).length === 0) return undefined;
  return new Network(rules, {
    ...exported,
    inputs: Object.fromEntries(
      Object.entries(inputs).map(([name, weights]) => [name, weights.with(0, variance[name])]),
    ),
    output: output.map((_, unit) => variance[`unit ${unit}`]),
    readings: readings.map(([kind, part, amount, level]) => [kind, part, amount, level, 0]),
  });
}

export class Network {
  /** @type {WeakMap<Tally, Reading>} */
  #read = new WeakMap();

  /** @param {Rules} rules @param {Exported} exported */
  constructor(rules, { grain, inputs, output, readings }) {
    this.rules = rules;
    this.output = Float64Array.from(output, (weight) => weight * grain);
    this.weights = new Map(Object.entries(inputs).map(([name, weights]) => [name, Float64Array.from(weights)]));
    this.readings = new Map(
      readings.map(([kind, part, amount, level, guess]) => [`${kind} ${part} ${amount}`, { level, guess }]),
    );
    /** For each column, the first that has the same rules. */
    this.alike = range(rules.columns.length).map((column) => this.readings.get(`alike ${column} 0`)?.level ?? column);
    this.upperRows = range(rules.rows.length).filter((row) => rules.rows[row].upper);
    this.scratch = new Float64Array(1 + output.length);
  }

  /** Return a card's value, and a function that gives it once one column has taken one more box. @param {Tally[]} tallies */
  appraise(tallies) {
    const turns = sum(tallies.map(({ open }) => open.length));
    const readings = tallies.map((tally) => this.#readingOf(tally));
    const guesses = sum(readings.map(({ guess }) => guess));
    const sums = new Float64Array(this.scratch.length);
    for (const weights of [this.#weightsOf(`turns ${turns}`), ...readings.flatMap(({ inputs }) => inputs)]) {
      add(sums, weights, 1);
    }
    const value = guesses + this.#respond(sums);
    if (turns <= 1) return { value, later: () => 0 };
    add(sums, this.#weightsOf(`turns ${turns}`), -1);
    add(sums, this.#weightsOf(`turns ${turns - 1}`), 1);

    // The entries of one box differ in few inputs, so each is reached from the one before.
    /** @type {Float64Array[]} */
    let held = [];
    let heldColumn = -1;
    const later = (/** @type {Tally} */ after) => {
      const own = readings[after.column];
      if (after.column !== heldColumn) {
        this.scratch.set(sums);
        held = own.inputs;
        heldColumn = after.column;
      }
      const { inputs, guess } = this.#readingOf(after);
      for (const weights of held) if (!inputs.includes(weights)) add(this.scratch, weights, -1);
      for (const weights of inputs) if (!held.includes(weights)) add(this.scratch, weights, 1);
      held = inputs;
      return guesses - own.guess + guess + this.#respond(this.scratch);
    };
    return { value, later };
  }

  /** Return by how much a step raises the guess at a column's spread. @param {Tally} before @param {Tally} after */
  spreadGain(before, after) {
    return this.#readingOf(after).atTheSpread - this.#readingOf(before).atTheSpread;
  }

  /** @param {string} name */
  #weightsOf(name) {
    return /** @type {Float64Array} */ (this.weights.get(name));
  }

  /** @param {Tally} tally */
  #readingOf(tally) {
    const reading = this.#read.get(tally) ?? this.#workOut(tally);
    this.#read.set(tally, reading);
    return reading;
  }

  /** @param {Tally} tally @returns {Reading} */
  #workOut({ column, open, upper, gap, factor, isSpoilt }) {
    const { rules } = this;
    const { times } = rules.columns[column];
    const names = open.map((row) => `open ${column} ${row}`);
    names.push(`filled ${column} ${rules.rows.length - open.length}`);
    if (isSpoilt) names.push(`spoilt ${column}`);
    let atTheBonus = 0;
    let atTheSpread = 0;

    const tier = rules.sent.upper_bonuses.findIndex(({ threshold }) => threshold > upper);
    if (tier >= 0) {
      const bits = this.upperRows.flatMap((row, place) => (open.includes(row) ? [2 ** place] : []));
      const byUpper = this.#stored("upper", sum(bits), upper);
      names.push(`upper ${column} ${tier} ${bits.length} ${byUpper.level}`);
      atTheBonus = times * byUpper.guess;
    }

    if (factor) {
      const [hasHigh, hasLow, hasFactor] = (rules.sent.spread ?? []).map((row) => !open.includes(row));
      const which = Number(hasHigh) + 2 * Number(hasLow);
      const byGap = this.#stored("gap", PARTS_PER_COLUMN * column + which, gap);
      const byFactor = this.#stored("factor", column, hasFactor ? factor : 0);
      if (which) names.push(`gap ${column} ${which} ${byGap.level}`);
      if (hasFactor) names.push(`factor ${column} ${byFactor.level}`);
      atTheSpread = times * byGap.guess * byFactor.guess;
    }
    return { inputs: names.map((name) => this.#weightsOf(name)), guess: atTheBonus + atTheSpread, atTheSpread };
  }

  /** @param {string} kind @param {number} part @param {number} amount */
  #stored(kind, part, amount) {
    return /** @type {{ level: number, guess: number }} */ (this.readings.get(`${kind} ${part} ${amount}`));
  }

  /** @param {Float64Array} sums The linear term, and then each unit's. */
  #respond(sums) {
    const { output } = this;
    let response = sums[0];
    for (let unit = 0; unit < output.length; unit++) {
      const own = sums[unit + 1];
      response += output[unit] * (own + Math.abs(own)) * 0.5; // which rectifies it with no branch
    }
    return response;
  }
}

/** @param {Float64Array} sums @param {Float64Array} weights @param {number} sign */
function add(sums, weights, sign) {
  for (let place = 0; place < sums.length; place++) sums[place] += sign * weights[place];
}

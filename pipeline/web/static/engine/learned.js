// The valuer of a game with columns: each turn exactly, over what its network says, and the last four turns solved outright.

import { announceAction, announcedBy, keepAction, keptBy, scoreAction } from "./actions.js";
import { ColumnTurn } from "./column-turn.js";
import { sum } from "./lists.js";
import { Network } from "./network.js";
import { isAnnounced } from "./rules.js";
import { rankedPlaces, TIE } from "./ties.js";
import { Lattice } from "./walk.js";

/** @import { Offer } from "./column-turn.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Exported, Reading } from "./network.js" */
/** @import { Card, Ending, Option, Outcome, Position } from "./types.js" */

/**
 * @typedef {{ row: number, points: number, gain: number, after: Reading }} Step One way to fill a column's next box.
 * @typedef {(column: number, after: Reading) => number} Later What a card is worth once one column has become another.
 * @typedef {{ offers: Offer[], walk: (announced?: number) => ColumnTurn }} Turns A card's turn, for any announcement.
 */

const MOST_EXACT = 4; // open boxes
const MOST_CARDS = 100_000; // that can follow, as in pipeline/learned/endgame.py
const MOST_STEPS = 2_000_000; // from a tally of one column by an entry
const MOST_REMEMBERED = 2 * MOST_CARDS; // columns, or cards that are solved

/** @template Value @param {Map<string, Value>} known @param {string} key @param {() => Value} work */
function recall(known, key, work) {
  if (known.size > MOST_REMEMBERED) known.clear();
  const value = known.get(key) ?? work();
  known.set(key, value);
  return value;
}

/** @param {Reading[]} columns */
const keyOf = (columns) => columns.map((column) => column.key).join("|");

/** @param {Reading[]} columns */
const openIn = (columns) => sum(columns.map(({ points }) => points.filter((each) => each === undefined).length));

export class NetworkValuer {
  /** @type {Map<string, Step[]>} */
  #steps = new Map();
  /** @type {Map<string, number>} */
  #solved = new Map();
  /** The last card that was asked about. @type {{ key: string, turns: Turns } | undefined} */
  #latest;

  /** @param {Rules} rules @param {Exported} exported */
  constructor(rules, exported) {
    this.rules = rules;
    this.lattice = new Lattice(rules);
    this.network = new Network(rules, exported);
  }

  /** The expected points still to come at the start of a turn, with every upper bonus. @param {Card} card */
  value(card) {
    const columns = this.#read(card);
    const { network } = this;
    if (this.#isSolvable(columns)) return this.rules.upperBonus(card) + this.#exactValue(columns);
    const sums = network.switchOn([`turns ${openIn(columns)}`, ...columns.flatMap((column) => column.inputs)]);
    return this.rules.upperBonus(card) + sum(columns.map((column) => column.guess)) + network.respond(sums);
  }

  /** @param {Card} card */
  method(card) {
    return this.#isSolvable(this.#read(card)) ? "exact" : "learned";
  }

  /** Every legal option, best first. @param {Position} position @returns {Option[]} */
  options(position) {
    return this.#ranked(position, this.#turnsOn(position.card));
  }

  /** The play for the most points in this turn. A hasty player never makes the last reroll. @param {Position} position @param {boolean} isHasty */
  greedyAction(position, isHasty) {
    const columns = this.#read(position.card);
    const options = this.#ranked(
      position,
      this.#turns(columns, (column, after) => after.guess - columns[column].guess),
    );
    const stops = isHasty && position.rerolls === 1;
    return (options.find(({ action }) => !(stops && keptBy(action))) ?? options[0]).action;
  }

  /** Return the boxes in which the turn may end after an action. The likeliest is first. @param {Position} position @param {string} action @returns {Ending[]} */
  explain(position, action) {
    const { rules } = this;
    const { card } = position;
    const announced = announcedBy(action);
    if (announced) return this.explain({ ...position, announced }, this.options({ ...position, announced })[0].action);

    const turns = this.#turnsOn(card);
    const kept = keptBy(action);
    const earned = rules.upperBonus(card);
    const sums = rules.boxes.map(({ name }) => ({ box: name, chance: 0, points: 0, value_left: 0, written: 0 }));
    /** @param {Outcome} outcome @param {number} worth @param {number} chance */
    function add(outcome, worth, chance) {
      const own = sums[outcome.box];
      const gain = rules.points(rules.after(card, outcome)) - rules.points(card);
      own.chance += chance;
      own.points += chance * gain;
      own.written += chance * outcome.points;
      own.value_left += chance * (worth + earned - gain);
    }
    const scored = rules.outcomeOf(position, action);
    if (kept) this.#walkOf(position, turns).follow(this.lattice.idOf(kept), position.rerolls - 1, add);
    else if (scored) add(scored, worthOf(turns, scored), 1);

    const endings = sums.filter(({ chance }) => chance > 0).sort((one, other) => other.chance - one.chance);
    return endings.map((each) => ({
      ...each,
      points: each.points / each.chance,
      value_left: each.value_left / each.chance,
      written: each.written / each.chance,
    }));
  }

  /** @param {Position} position @param {Turns} turns @returns {Option[]} */
  #ranked(position, turns) {
    const { rules, lattice } = this;
    const { card, dice, rerolls } = position;
    const roll = lattice.idOf(dice);
    const keeps = rules.mayReroll(position) && this.#walkOf(position, turns).kept[rerolls - 1];
    const inTieOrder = [
      ...[...rules.outcomes(position).values()].map((each) => ({
        action: scoreAction(rules.boxes[each.box]),
        worth: worthOf(turns, each),
      })),
      ...(keeps
        ? lattice.choices[roll].map((keep) => ({ action: keepAction(lattice.keeps[keep]), worth: keeps[keep] }))
        : []),
      ...rules.announcements(position).map((box) => ({
        action: announceAction(rules.boxes[box]),
        worth: turns.walk(box).firstRolls[roll],
      })),
    ];
    const worths = inTieOrder.map(({ worth }) => worth);
    const best = Math.max(...worths);
    const earned = rules.upperBonus(card);
    return rankedPlaces(worths).map((place) => ({
      action: inTieOrder[place].action,
      value: earned + worths[place],
      loss: best - worths[place] > TIE ? best - worths[place] : 0,
    }));
  }

  /** @param {Position} position @param {Turns} turns */
  #walkOf({ announced }, turns) {
    return turns.walk(announced ? this.rules.boxNamed(announced) : undefined);
  }

  /** @param {Card} card */
  #read(card) {
    return this.rules.pointsByColumn(card).map((points, column) => this.network.read(points, column));
  }

  /** @param {Reading} reading @param {number} column */
  #stepsFrom(reading, column) {
    return recall(this.#steps, reading.key, () =>
      this.rules.nextRows(reading.points, column).flatMap((row) =>
        this.rules.rows[row].possible.map((points) => {
          const after = this.network.read(reading.points.with(row, points), column);
          return { row, points, gain: after.total - reading.total, after };
        }),
      ),
    );
  }

  /** Whether the rest of the game is little enough work to be solved. @param {Reading[]} columns */
  #isSolvable(columns) {
    if (openIn(columns) > MOST_EXACT) return false;
    const tallies = columns.map((reading, column) => this.#countTallies(reading, column));
    return tallies.reduce((cards, count) => cards * count) <= MOST_CARDS;
  }

  /** Count the tallies that a column can still have, unless listing them is too much work. @param {Reading} reading @param {number} column */
  #countTallies(reading, column) {
    const entries = sum(
      this.rules.rows.map((box, row) => (reading.points[row] === undefined ? box.possible.length : 0)),
    );
    let listed = 0;
    let stage = [reading];
    while (stage.length > 0) {
      listed += stage.length;
      if (listed * entries > MOST_STEPS) return Infinity;
      const steps = stage.flatMap((each) => this.#stepsFrom(each, column));
      stage = [...new Map(steps.map(({ after }) => [after.key, after])).values()];
    }
    return listed;
  }

  /** @param {Card} card */
  #turnsOn(card) {
    const columns = this.#read(card);
    if (this.#latest?.key !== keyOf(columns)) {
      const isExact = this.#isSolvable(columns);
      const turns = this.#turns(columns, isExact ? this.#exactly(columns) : this.#byTheNetwork(columns));
      if (!isExact) for (const offer of turns.offers) this.#straighten(offer);
      this.#latest = { key: keyOf(columns), turns };
    }
    return this.#latest.turns;
  }

  /** Make each further point in an upper box worth at least itself, as `Adviser._straighten` does. @param {Offer} offer */
  #straighten({ box, worths }) {
    const { rules } = this;
    const row = rules.rowOf(box);
    if (!rules.rows[row].upper) return;
    const points = rules.rows[row].possible;
    const { times } = rules.columnOf(box);
    /** @param {number} score @param {number} neighbour @param {(...worths: number[]) => number} pick */
    function hold(score, neighbour, pick) {
      const own = points[score];
      const other = points[neighbour];
      worths.set(own, pick(worths.get(own) ?? 0, (worths.get(other) ?? 0) + times * (own - other)));
    }
    const middle = Math.floor(points.length / 2);
    for (let score = middle + 1; score < points.length; score++) hold(score, score - 1, Math.max);
    for (let score = middle - 1; score >= 0; score--) hold(score, score + 1, Math.min);
  }

  /** @param {Reading[]} columns @returns {Later} */
  #byTheNetwork(columns) {
    const { network } = this;
    const sums = network.switchOn([`turns ${openIn(columns) - 1}`, ...columns.flatMap((column) => column.inputs)]);
    const guesses = sum(columns.map((column) => column.guess));
    return (column, after) =>
      guesses -
      columns[column].guess +
      after.guess +
      network.respond(network.swapped(sums, columns[column].inputs, after.inputs));
  }

  /** @param {Reading[]} columns @returns {Later} */
  #exactly(columns) {
    return openIn(columns) === 1 ? () => 0 : (column, after) => this.#exactValue(columns.with(column, after));
  }

  /** @param {Reading[]} columns @returns {number} */
  #exactValue(columns) {
    return recall(this.#solved, keyOf(columns), () => {
      if (openIn(columns) === 0) return 0;
      const { offers, walk } = this.#turns(columns, this.#exactly(columns));
      const announceable = offers.map(({ box }) => box).filter((box) => isAnnounced(this.rules.columnOf(box)));
      const walks = [...announceable, ...(announceable.length < offers.length ? [undefined] : [])].map(walk);
      const best = walks[0].firstRolls;
      for (const { firstRolls } of walks.slice(1)) {
        for (let roll = 0; roll < this.lattice.rolls; roll++) best[roll] = Math.max(best[roll], firstRolls[roll]);
      }
      return this.lattice.meanOf(best);
    });
  }

  /** @param {Reading[]} columns @param {Later} later @returns {Turns} */
  #turns(columns, later) {
    const { rules, lattice } = this;
    const outcomes = rules.outcomesOn(rules.overlaid(columns.map(({ points }) => points)));
    /** @type {Offer[]} */
    const offers = [];
    for (const [column, reading] of columns.entries()) {
      let last = "";
      let value = 0;
      for (const { row, points, gain, after } of this.#stepsFrom(reading, column)) {
        const box = rules.boxAt(column, row);
        if (offers.at(-1)?.box !== box) {
          offers.push({ box, outcomes: outcomes.filter((outcome) => outcome.box === row), worths: new Map() });
        }
        if (after.key !== last) {
          last = after.key;
          value = later(column, after);
        }
        offers[offers.length - 1].worths.set(points, gain + value);
      }
    }

    /** @type {Map<number | undefined, ColumnTurn>} */
    const walks = new Map();
    const rerolls = rules.rerollsWith(openIn(columns));
    function walk(/** @type {number | undefined} */ announced) {
      const own = offers.filter(({ box }) => announced === undefined || box === announced);
      const turn = walks.get(announced) ?? new ColumnTurn(rules, lattice, own, rerolls, announced !== undefined);
      walks.set(announced, turn);
      return turn;
    }
    return { offers, walk };
  }
}

/** @param {Turns} turns @param {Outcome} outcome */
const worthOf = ({ offers }, { box, points, extra }) =>
  extra + (offers.find((offer) => offer.box === box)?.worths.get(points) ?? 0);

// The valuer of a game with columns, as pipeline/learned/adviser.py is. A turn is walked exactly, over what the network
// says of the cards that it can leave. The last turns are solved outright.

import { announceAction, announcedBy, keepAction, keptBy, scoreAction } from "./actions.js";
import { ColumnTurn, Turns, worthIn } from "./column-turn.js";
import { endgameFrom } from "./endgame.js";
import { range } from "./lists.js";
import { putInOrder } from "./multipliers.js";
import { Network, varianceNetwork } from "./network.js";
import { compareTallies } from "./tallies.js";
import { rankedPlaces, TIE } from "./ties.js";

/** @import { Offer } from "./column-turn.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Exported } from "./network.js" */
/** @import { Tally } from "./tallies.js" */
/** @import { Card, Ending, Option, Outcome, Position } from "./types.js" */

/** @typedef {{ offers: Offer[], walk: (announced?: number) => ColumnTurn }} Turn A card's turn, for any announcement. */

/** @typedef {{ method: "exact" | "learned", offers: Omit<Offer, "outcomes">[] }} Payoffs The chance of a goal after each entry. */

const MOST_REMEMBERED = 200; // cards

/** Return a function that works its answer out when it is first asked. @template Value @param {() => Value} work */
function once(work) {
  /** @type {Value | undefined} */
  let answer;
  return () => {
    answer ??= work();
    return answer;
  };
}

export class NetworkValuer {
  /** By a card's tallies, what is known of it. @type {Map<string, { isExact: boolean, value: () => number, turn: () => Turn }>} */
  #cards = new Map();

  /** @param {Rules} rules @param {Exported} exported */
  constructor(rules, exported) {
    this.rules = rules;
    this.exported = exported;
    this.turns = new Turns(rules);
    this.lattice = this.turns.lattice;
    this.network = new Network(rules, exported);
    this.varianceNetwork = once(() => varianceNetwork(rules, exported));
  }

  /** The expected points still to come at the start of a turn, with every upper bonus. @param {Card} card */
  value(card) {
    return this.rules.upperBonus(card) + this.#appraised(card).value();
  }

  /** @param {Card} card */
  method(card) {
    return this.#appraised(card).isExact ? "exact" : "learned";
  }

  /** @param {Card} card */
  margin(card) {
    return this.#appraised(card).isExact ? 0 : (this.exported.margin ?? 0);
  }

  /** What each entry is worth in points. @param {Card} card */
  offers(card) {
    return this.#appraised(card).turn().offers;
  }

  /** The variance of the points to come, on a card and after each entry, unless the network is too old. @param {Card} card */
  variance(card) {
    const network = this.varianceNetwork();
    if (!network) return undefined;
    const { sorted, places } = this.#inOrder(this.turns.tallies.of(card));
    const { value, later } = network.appraise(sorted);
    return { value, offers: this.#inTheirColumns(this.turns.offersPaying(sorted, later), places) };
  }

  /** Every legal option, best first. Where the chances of a goal tie, points decide. @param {Position} position @param {Payoffs} [payoffs] @returns {Option[]} */
  options(position, payoffs) {
    const { card } = position;
    const forPoints = this.#ranked(this.#worths(position, this.#appraised(card).turn()), this.rules.upperBonus(card));
    if (!payoffs) return forPoints;
    const places = forPoints.map(({ action }) => action);
    const chances = this.#worths(position, this.#turnFor(card, payoffs));
    return this.#ranked(
      chances.sort((one, other) => places.indexOf(one.action) - places.indexOf(other.action)),
      0,
    );
  }

  /** The play for the most points in this turn. A hasty player never makes the last reroll. @param {Position} position @param {boolean} isHasty */
  greedyAction(position, isHasty) {
    const card = this.turns.tallies.of(position.card);
    const offers = this.turns.offersOn(card, (after) => this.network.spreadGain(card[after.column], after));
    const options = this.#ranked(this.#worths(position, this.#turnOf(position.card, offers)), 0);
    const stops = isHasty && position.rerolls === 1;
    return (options.find(({ action }) => !(stops && keptBy(action))) ?? options[0]).action;
  }

  /** Return the boxes in which the turn may end after an action. The likeliest is first. @param {Position} position @param {string} action @param {Payoffs} [payoffs] @returns {Ending[]} */
  explain(position, action, payoffs) {
    const { rules } = this;
    const { card } = position;
    const announced = announcedBy(action);
    if (announced) {
      const then = { ...position, announced };
      return this.explain(then, this.options(then, payoffs)[0].action, payoffs);
    }

    const forPoints = this.#appraised(card).turn();
    const turns = payoffs ? this.#turnFor(card, payoffs) : forPoints;
    const kept = keptBy(action);
    const earned = rules.upperBonus(card);
    const sums = rules.boxes.map(({ name }) => ({
      box: name,
      chance: 0,
      points: 0,
      value_left: 0,
      written: 0,
      success: 0,
    }));
    /** @param {Outcome} outcome @param {number} worth @param {number} chance */
    function add(outcome, worth, chance) {
      const own = sums[outcome.box];
      const gain = rules.points(rules.after(card, outcome)) - rules.points(card);
      own.chance += chance;
      own.points += chance * gain;
      own.written += chance * outcome.points;
      own.value_left += chance * (worthOf(forPoints, outcome) + earned - gain);
      own.success += chance * worth;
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
      success: payoffs && each.success / each.chance,
    }));
  }

  /** Return every legal action in tie order. @param {Position} position @param {Turn} turns */
  #worths(position, turns) {
    const { rules, lattice } = this;
    const { dice, rerolls } = position;
    const roll = lattice.idOf(dice);
    const keeps = rules.mayReroll(position) && this.#walkOf(position, turns).kept[rerolls - 1];
    return [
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
  }

  /** @param {{ action: string, worth: number }[]} inTieOrder @param {number} earned What is added to each. @returns {Option[]} */
  #ranked(inTieOrder, earned) {
    const worths = inTieOrder.map(({ worth }) => worth);
    const best = Math.max(...worths);
    return rankedPlaces(worths).map((place) => ({
      action: inTieOrder[place].action,
      value: earned + worths[place],
      loss: best - worths[place] > TIE ? best - worths[place] : 0,
    }));
  }

  /** @param {Position} position @param {Turn} turns */
  #walkOf({ announced }, turns) {
    return turns.walk(announced ? this.rules.boxNamed(announced) : undefined);
  }

  /** @param {Card} card */
  #appraised(card) {
    const tallies = this.turns.tallies.of(card);
    const key = tallies.map((tally) => tally.key).join("|");
    let appraised = this.#cards.get(key);
    if (appraised) return appraised;

    const endgame = endgameFrom(this.turns, tallies, this.exported.limits);
    const solved = endgame && once(endgame);
    const value = () => (solved ? solved().value : this.network.appraise(this.#inOrder(tallies).sorted).value);
    const turn = () => this.#turnOf(card, solved ? solved().offers : this.#learnedOffers(tallies));
    appraised = { isExact: Boolean(solved), value: once(value), turn: once(turn) };
    if (this.#cards.size >= MOST_REMEMBERED) this.#cards.clear();
    this.#cards.set(key, appraised);
    return appraised;
  }

  /** Sort the columns that have the same rules. Return them, and for each column the first place that has its tally. @param {Tally[]} tallies */
  #inOrder(tallies) {
    const { alike } = this.network;
    const groupOf = (/** @type {number} */ column) =>
      range(alike.length).filter((each) => alike[each] === alike[column]);
    const sorted = tallies.map((_, place) => {
      const group = groupOf(place);
      const own = group.map((column) => tallies[column]).sort(compareTallies);
      return this.turns.tallies.in(place, own[group.indexOf(place)]);
    });
    const places = tallies.map((tally, column) =>
      groupOf(column).find((place) => !compareTallies(sorted[place], tally)),
    );
    return { sorted, places };
  }

  /** The offers are those of the sorted card, each looked into one turn further. @param {Tally[]} tallies @returns {Offer[]} */
  #learnedOffers(tallies) {
    const { turns, network } = this;
    const { sorted, places } = this.#inOrder(tallies);
    const offers = turns.offersOn(sorted, network.appraise(sorted).later);
    for (const { box, worths } of offers) {
      const error = this.#errorAfter(sorted, box);
      for (const [points, worth] of worths) worths.set(points, worth + error);
    }
    const inTheirColumns = this.#inTheirColumns(offers, places);
    putInOrder(this.rules, tallies, inTheirColumns);
    return inTheirColumns;
  }

  /** Give each column the offers of its place on the sorted card. @param {Offer[]} offers @param {(number | undefined)[]} places */
  #inTheirColumns(offers, places) {
    const { rules } = this;
    return places.flatMap((place, column) => {
      const own = offers.filter(({ box }) => box - rules.rowOf(box) === rules.boxAt(place ?? column, 0));
      return own.map((offer) => ({ ...offer, box: rules.boxAt(column, rules.rowOf(offer.box)) }));
    });
  }

  /** Return by how much the next turn is worth more than the network says, once a box has its usual points. @param {Tally[]} card @param {number} box */
  #errorAfter(card, box) {
    const { rules, turns } = this;
    const row = rules.rowOf(box);
    const column = (box - row) / rules.rows.length;
    const { entries = [] } = turns.tallies.stepsFrom(card[column]).find((step) => step.row === row) ?? {};
    const usual = entries.find(({ points }) => points === this.exported.usual_points[row]) ?? entries[0];
    const next = card.with(column, usual.after);
    if (next.every(({ open }) => open.length === 0)) return 0;
    const { value, later } = this.network.appraise(next);
    return turns.mean(next, turns.offersOn(next, later)) - value;
  }

  /** @param {Card} card @param {Payoffs} payoffs */
  #turnFor(card, payoffs) {
    const offers = this.offers(card).map((offer) => ({
      ...offer,
      ...payoffs.offers.find(({ box }) => box === offer.box),
    }));
    return this.#turnOf(card, offers);
  }

  /** @param {Card} card @param {Offer[]} offers @returns {Turn} */
  #turnOf(card, offers) {
    const { rules, lattice } = this;
    const rerolls = rules.turnRerolls(card);
    /** @type {Map<number | undefined, ColumnTurn>} */
    const walks = new Map();

    function walk(/** @type {number | undefined} */ announced) {
      const own = offers.filter(({ box }) => announced === undefined || box === announced);
      const turn = walks.get(announced) ?? new ColumnTurn(rules, lattice).solve(own, rerolls, announced !== undefined);
      walks.set(announced, turn);
      return turn;
    }
    return { offers, walk };
  }
}

/** @param {Turn} turns @param {Outcome} outcome */
function worthOf({ offers }, { box, points, extra }) {
  const offer = offers.find((each) => each.box === box);
  return offer ? worthIn(offer, points, extra) : 0;
}

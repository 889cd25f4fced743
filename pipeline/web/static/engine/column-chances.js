// Chances of a target and of winning in a game with columns, as pipeline/learned/chances.py works them out.
// It answers the same questions as chances.js, and so runs in worker.js.

import { range, sum } from "./lists.js";
import { solveRace } from "./race.js";

/** @import { Offer } from "./column-turn.js" */
/** @import { NetworkValuer, Payoffs } from "./learned.js" */
/** @import { Race } from "./race.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Card, Goal, Outlook, Standings } from "./types.js" */

/**
 * @typedef {{ points: number, weight: number }} Need Points that may have to be gained, with the chance that it is the one.
 * @typedef {{ chanceOf: (points: number) => number, least: number, most: number }} Reach What a card may still gain.
 * @typedef {{ offers: Offer[], method: "exact" | "learned" }} Priced
 */

const MOST_REMEMBERED = 16; // races
const LEAST_VARIANCE = 4;
const DEVIATIONS = 5; // beyond so many, a normal distribution is taken to end
const MOST_NEEDS = 200; // that stand for the opponents' final scores

/** Return the chance of at least so many whole points. @param {number} mean @param {number} variance @param {number} points */
function normalChance(mean, variance, points) {
  const deviations = (mean - points + 0.5) / Math.sqrt(Math.max(variance, LEAST_VARIANCE));
  return (1 + Math.tanh(Math.sqrt(2 / Math.PI) * deviations * (1 + 0.044715 * deviations ** 2))) / 2;
}

/** Return bounds on the final score. A box does its worst and best at one end of what it can hold. @param {Rules} rules @param {Card} card */
function boundsOf(rules, card) {
  const { spread = [], yahtzee_box, extra_bonus } = rules.sent;
  const mayEarnExtras = rules.pointsByColumn(card).every((written) => written[yahtzee_box ?? 0] !== 0);
  const now = rules.total(card);
  const bounds = { least: now, most: now };
  for (const [column, { times }] of rules.columns.entries()) {
    const open = rules.rows
      .map((_, row) => rules.boxes[rules.boxAt(column, row)])
      .filter(({ name }) => card[name] === undefined);
    const worst = { ...card, ...Object.fromEntries(open.map(({ name }) => [name, 0])) };
    const best = { ...card, ...Object.fromEntries(open.map(({ name, possible }) => [name, Math.max(...possible)])) };
    let cards = [worst, best];
    for (const { name, possible } of open.filter(({ name }) => spread.includes(rules.rowOf(rules.boxNamed(name))))) {
      const ends = [...possible.slice(0, 2), Math.max(...possible)];
      cards = cards.flatMap((each) => ends.map((points) => ({ ...each, [name]: points })));
    }
    const gains = cards.map((each) => rules.total(each) - now);
    bounds.least += Math.min(...gains);
    bounds.most += Math.max(...gains) + (mayEarnExtras ? times * extra_bonus * open.length : 0);
  }
  return bounds;
}

export class ColumnForecaster {
  /** @type {Map<string, Race | undefined>} */
  #races = new Map();
  #valuer;
  #rules;

  /** @param {NetworkValuer} valuer */
  constructor(valuer) {
    this.#valuer = valuer;
    this.#rules = valuer.rules;
  }

  /** The chance of a final score, at the start of a turn. @param {Card} card @param {number} target @returns {Outlook | undefined} */
  ofTarget(card, target) {
    const { least, most } = boundsOf(this.#rules, card);
    if (target <= least) return { value: 1, settled: "reached" };
    if (target > most) return { value: 0, settled: "out_of_reach" };
    const priced = this.#priced(card, { target });
    return priced && { value: this.#beforeTheRoll(card, priced), method: priced.method };
  }

  /** @param {Card[]} cards The mover's first. @returns {Standings | undefined} */
  standings(cards) {
    const asked = cards.length === 2 ? [cards[0]] : cards;
    const found = asked.map((card, place) => this.#winningChance(card, cards.toSpliced(place, 1)));
    if (found.includes(undefined)) return undefined;
    const chances = found.map((each) => each?.chance ?? 0);
    const isLearned = found.some((each) => each?.method === "learned");
    if (cards.length === 2) return { method: isLearned ? "learned" : "exact", chances: [chances[0], 1 - chances[0]] };
    return { method: isLearned ? "learned" : "estimate", chances: chances.map((chance) => chance / sum(chances)) };
  }

  /** What each entry of a turn pays, or null if the network is too old to say. @param {Card} card @param {Goal} goal @returns {Payoffs | null} */
  payoffs(card, goal) {
    const priced = this.#priced(card, goal);
    if (!priced) return null;
    return {
      method: priced.method,
      offers: priced.offers.map(({ box, worths, withExtra }) => ({ box, worths, withExtra })),
    };
  }

  /** @param {Card} card @param {Card[]} others */
  #winningChance(card, others) {
    const rules = this.#rules;
    if (rules.isFull(card)) {
      const ahead = this.#aheadOf(card, others);
      return (
        ahead && {
          chance: ahead.chanceWith(0),
          method: others.every((each) => rules.isFull(each)) ? "exact" : "learned",
        }
      );
    }
    const priced = this.#priced(card, { against: others });
    return priced && { chance: this.#beforeTheRoll(card, priced), method: priced.method };
  }

  /** @param {Card} card @param {Priced} priced */
  #beforeTheRoll(card, { offers }) {
    const { turns } = this.#valuer;
    return Math.min(1, Math.max(0, turns.mean(turns.tallies.of(card), offers)));
  }

  /** @param {Card} card @param {Goal} goal @returns {Priced | undefined} */
  #priced(card, { target, against = [] }) {
    const rules = this.#rules;
    const totals = against.map((other) => rules.total(other));
    const highest = target || Math.max(...totals);
    const needs = [{ points: highest - rules.total(card), weight: 1 }];

    let race;
    if (target) race = this.#race(card, undefined, 1);
    else if (against.every((other) => rules.isFull(other))) {
      race = this.#race(card, undefined, 0.5 ** totals.filter((total) => total === highest).length);
    } else if (against.length === 1) race = this.#race(card, against[0], 0.5);
    if (race) return { offers: this.#byARace(card, needs, race), method: "exact" };

    const likelyNeeds = target ? needs : this.#needsAgainst(card, against);
    const alone = this.#race(card, undefined, 1);
    const offers = likelyNeeds && (alone ? this.#byARace(card, likelyNeeds, alone) : this.#asNormal(card, likelyNeeds));
    return offers && { offers, method: "learned" };
  }

  /** @param {Card} card @param {Card | undefined} opponent @param {number} tie */
  #race(card, opponent, tie) {
    const { turns, exported } = this.#valuer;
    const mine = turns.tallies.of(card);
    const theirs = opponent ? turns.tallies.of(opponent) : [];
    const key = [tie, ...[...mine, ...theirs].map((tally) => tally.key)].join("|");
    if (!this.#races.has(key)) {
      if (this.#races.size >= MOST_REMEMBERED) this.#races.clear();
      this.#races.set(key, solveRace(turns, mine, theirs, tie, exported.limits));
    }
    return this.#races.get(key);
  }

  /** @param {Card} card @param {Need[]} needs @param {Race} race */
  #byARace(card, needs, race) {
    const { turns } = this.#valuer;
    return turns.offersPaying(
      turns.tallies.of(card),
      (after, gain) => sum(needs.map(({ points, weight }) => weight * race.afterTheTurn(after, gain - points))),
      this.#rules.sent.extra_bonus,
    );
  }

  /** @param {Card} card @param {Need[]} needs @returns {Offer[] | undefined} */
  #asNormal(card, needs) {
    const rules = this.#rules;
    const variances = this.#valuer.variance(card)?.offers;
    if (!variances) return undefined;
    return this.#valuer.offers(card).map((offer) => {
      const own = variances.find(({ box }) => box === offer.box);
      /** @param {number} bonus */
      function chancesWith(bonus) {
        const chances = new Map();
        for (const [written, mean] of offer.worths) {
          const variance = own?.worths.get(written) ?? 0;
          chances.set(
            written,
            sum(needs.map(({ points, weight }) => weight * normalChance(mean + bonus, variance, points))),
          );
        }
        return chances;
      }
      const bonus = rules.sent.extra_bonus * rules.columnOf(offer.box).times;
      return { ...offer, worths: chancesWith(0), withExtra: bonus ? chancesWith(bonus) : undefined };
    });
  }

  /** Each further point makes winning likelier by some amount. That is the weight of needing just that point. @param {Card} card @param {Card[]} others */
  #needsAgainst(card, others) {
    const ahead = this.#aheadOf(card, others);
    if (!ahead) return undefined;
    const step = Math.ceil((ahead.most - ahead.least) / MOST_NEEDS);
    return range(Math.ceil((ahead.most - ahead.least) / step)).map((place) => {
      const gain = ahead.least + (place + 1) * step;
      return { points: gain - Math.floor(step / 2), weight: ahead.chanceWith(gain) - ahead.chanceWith(gain - step) };
    });
  }

  /** Return the chance of finishing ahead of everyone with some gain, and the gains between which that changes. @param {Card} card @param {Card[]} others */
  #aheadOf(card, others) {
    const rules = this.#rules;
    /** @type {(Reach & { lead: number })[]} */
    const opponents = [];
    for (const other of others) {
      const reach = this.#reachOf(other);
      if (!reach) return undefined;
      opponents.push({ ...reach, lead: rules.total(card) - rules.total(other) });
    }
    return {
      least: Math.min(...opponents.map(({ least, lead }) => least - lead)) - 1,
      most: Math.max(...opponents.map(({ most, lead }) => most - lead)) + 1,
      /** @param {number} gain */
      chanceWith(gain) {
        let ahead = 1;
        for (const { chanceOf, lead } of opponents)
          ahead *= 1 - (chanceOf(lead + gain) + chanceOf(lead + gain + 1)) / 2;
        return ahead;
      },
    };
  }

  /** @param {Card} card @returns {Reach | undefined} */
  #reachOf(card) {
    const race = this.#race(card, undefined, 1);
    if (race)
      return { chanceOf: (points) => race.beforeTheTurn(-points), least: -race.mostLead, most: -race.leastLead };
    const variance = this.#valuer.variance(card)?.value;
    if (variance === undefined) return undefined;
    const mean = this.#valuer.value(card) - this.#rules.upperBonus(card);
    const reach = DEVIATIONS * Math.sqrt(Math.max(variance, LEAST_VARIANCE));
    const chanceOf = (/** @type {number} */ points) => normalChance(mean, variance, points);
    return { chanceOf, least: Math.trunc(mean - reach), most: Math.trunc(mean + reach) };
  }
}

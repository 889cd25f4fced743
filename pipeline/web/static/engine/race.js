// The last turns of a race for a score, solved exactly, as pipeline/learned/race.py does.

import { futuresFrom, openOn, workOfATurn } from "./endgame.js";
import { range, sum } from "./lists.js";

/** @import { Turns } from "./column-turn.js" */
/** @import { Limits } from "./endgame.js" */
/** @import { Tally } from "./tallies.js" */

/**
 * @typedef {object} Side A player's cards from here on.
 * @property {Tally[]} card
 * @property {number[]} counts How many there are with each number of open boxes.
 * @property {number} extra The bonus for an extra Yahtzee, if one can still be earned.
 * @property {number} least This and the next bound what can be gained, from any of those cards.
 * @property {number} most
 *
 * @typedef {object} Race The mover's best chances. Points count a bonus once it is earned.
 * @property {number} leastLead
 * @property {number} mostLead
 * @property {(lead: number) => number} beforeTheTurn
 * @property {(after: Tally, lead: number) => number} afterTheTurn Once a column has become another.
 */

/** Return the least and the most that a column can gain, from any of its tallies. @param {Turns} turns @param {Tally[]} futures @param {number} bonus */
function boundsOf({ tallies }, futures, bonus) {
  /** @type {Map<string, { least: number, most: number }>} */
  const bounds = new Map();
  const ofAny = { least: 0, most: 0 };
  for (const tally of futures.toReversed()) {
    const own = { least: 0, most: 0 };
    for (const { gain, after } of tallies.stepsFrom(tally).flatMap((step) => step.entries)) {
      const later = bounds.get(after.key) ?? { least: 0, most: 0 };
      own.least = Math.min(own.least, gain + later.least);
      own.most = Math.max(own.most, gain + later.most);
    }
    if (tally.open.length > 0) own.most += bonus;
    bounds.set(tally.key, own);
    ofAny.least = Math.min(ofAny.least, own.least);
    ofAny.most = Math.max(ofAny.most, own.most);
  }
  return ofAny;
}

/** @param {Turns} turns @param {Tally[]} card @param {Limits} limits @returns {Side | undefined} */
function sideOf(turns, card, limits) {
  const { rules } = turns;
  const columns = futuresFrom(turns, card, limits);
  if (!columns) return undefined;
  const extra = card.some((tally) => tally.isSpoilt) ? 0 : rules.sent.extra_bonus;
  const bounds = columns.map((futures, column) => boundsOf(turns, futures, extra * rules.columns[column].times));

  let counts = [1];
  for (const futures of columns) {
    const before = counts;
    counts = range(openOn(card) + 1).map((open) => sum(futures.map((tally) => before[open - tally.open.length] ?? 0)));
  }
  return {
    card,
    counts,
    extra,
    least: sum(bounds.map((each) => each.least)),
    most: sum(bounds.map((each) => each.most)),
  };
}

/** Return the work of all the turns to come, for one lead. @param {Turns} turns @param {Side} mine @param {Side} theirs */
function workOf(turns, mine, theirs) {
  let myOpen = openOn(mine.card);
  let theirOpen = openOn(theirs.card);
  let work = 0;
  while (myOpen > 0 || theirOpen > 0) {
    if (myOpen > 0) {
      work += workOfATurn(turns, mine.card) * mine.counts[myOpen] * theirs.counts[theirOpen];
      myOpen -= 1;
    }
    if (theirOpen > 0) {
      work += workOfATurn(turns, theirs.card) * mine.counts[myOpen] * theirs.counts[theirOpen];
      theirOpen -= 1;
    }
  }
  return work;
}

/** Return what a turn is worth, where its entries pay chances. @param {Turns} turns @param {Tally[]} card @param {(after: Tally, gain: number) => number} pays @param {number} extra */
function chanceOfATurn(turns, card, pays, extra) {
  let least = 1;
  let most = 0;
  const noting = (/** @type {Tally} */ after, /** @type {number} */ gain) => {
    const chance = pays(after, gain);
    least = Math.min(least, chance);
    most = Math.max(most, chance);
    return chance;
  };
  const offers = turns.offersPaying(card, noting, extra);
  return least === most ? least : turns.mean(card, offers);
}

/**
 * Solve it, unless that is too much work. A target is an opponent who has finished, and loses a tie.
 * @param {Turns} turns @param {Tally[]} mover @param {Tally[]} opponent No tallies stand for a full card.
 * @param {number} tie What a tie is worth. @param {Limits} limits @returns {Race | undefined}
 */
export function solveRace(turns, mover, opponent, tie, limits) {
  const mine = sideOf(turns, mover, limits);
  const theirs = mine && sideOf(turns, opponent, limits);
  if (!mine || !theirs) return undefined;
  const leastLead = theirs.least - mine.most - 1;
  const mostLead = theirs.most - mine.least + 1;
  const leads = range(mostLead - leastLead + 1).map((place) => leastLead + place);
  if (workOf(turns, mine, theirs) * leads.length > limits.most_race_work) return undefined;

  /** @param {number[]} chances @param {number} lead */
  const at = (chances, lead) => chances[Math.min(Math.max(lead, leastLead), mostLead) - leastLead];
  const atTheEnd = leads.map((lead) => (lead === 0 ? tie : Number(lead > 0)));
  /** By both cards, the mover's chance with each lead. @type {Map<string, number[]>} */
  const solved = new Map();

  /** @param {Tally[]} own @param {Tally[]} other @param {boolean} isMine Whether it is the mover's turn, if they have one left. */
  function chancesOn(own, other, isMine) {
    if (openOn(own) + openOn(other) === 0) return atTheEnd;
    const key = [...own, ...other].map((tally) => tally.key).join("|");
    const movesNow = openOn(other) === 0 || (isMine && openOn(own) > 0);
    const chances = solved.get(key) ?? (movesNow ? myTurn(own, other) : theirTurn(own, other));
    solved.set(key, chances);
    return chances;
  }

  /** @param {Tally[]} own @param {Tally[]} other @returns {number[]} */
  function myTurn(own, other) {
    const later = byTally((after) => chancesOn(own.with(after.column, after), other, false));
    return leads.map((lead) =>
      chanceOfATurn(turns, own, (after, gain) => at(later(after), lead + gain), mine?.extra ?? 0),
    );
  }

  /** @param {Tally[]} own @param {Tally[]} other @returns {number[]} */
  function theirTurn(own, other) {
    const later = byTally((after) => chancesOn(own, other.with(after.column, after), true));
    const theirChance = (/** @type {number} */ lead) =>
      chanceOfATurn(turns, other, (after, gain) => 1 - at(later(after), lead - gain), theirs?.extra ?? 0);
    return leads.map((lead) => 1 - theirChance(lead));
  }

  const next = byTally((after) => chancesOn(mover.with(after.column, after), opponent, false));
  const now = byTally(() => chancesOn(mover, opponent, true));
  return {
    leastLead,
    mostLead,
    beforeTheTurn: (lead) => at(now(mover[0]), lead),
    afterTheTurn: (after, lead) => at(next(after), lead),
  };
}

/** Return a function that works each tally's answer out once. @param {(tally: Tally) => number[]} work */
function byTally(work) {
  /** @type {Map<Tally, number[]>} */
  const known = new Map();
  return (/** @type {Tally} */ tally) => {
    const answer = known.get(tally) ?? work(tally);
    known.set(tally, answer);
    return answer;
  };
}

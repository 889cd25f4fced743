// The last turns of a game with columns, solved exactly, as pipeline/learned/endgame.py does.

import { sum } from "./lists.js";
import { isAnnounced } from "./rules.js";

/** @import { Turns } from "./column-turn.js" */
/** @import { Tallies, Tally } from "./tallies.js" */

/** @typedef {{ most_work: number, always_solved: number, most_cards: number, most_steps: number, most_race_work: number }} Limits */

/** Return every tally that a column can still have, unless that is too much work. @param {Tallies} tallies @param {Tally} first @param {number} most @param {Limits} limits */
function futuresOf(tallies, first, most, limits) {
  const entries = sum(first.open.map((row) => tallies.rules.rows[row].possible.length));
  /** @type {Tally[]} */
  let listed = [];
  for (let stage = [first]; stage.length > 0; ) {
    listed = listed.concat(stage);
    if (listed.length > most || listed.length * entries > limits.most_steps) return undefined;
    const later = stage.flatMap((tally) => tallies.stepsFrom(tally)).flatMap((step) => step.entries);
    stage = [...new Map(later.map(({ after }) => [after.key, after])).values()];
  }
  return listed;
}

/** @param {Tally[]} card */
export const openOn = (card) => sum(card.map(({ open }) => open.length));

/** Return how many keeps are walked through, on average, for a card that follows from this one. @param {Turns} turns @param {Tally[]} card */
export function workOfATurn({ rules, lattice }, card) {
  const announced = openOn(card.filter(({ column }) => isAnnounced(rules.columns[column])));
  return lattice.keeps.length * (1 + announced / 2);
}

/** @param {Turns} turns @param {Tally[]} card @param {Limits} limits */
function mostCards(turns, card, limits) {
  if (openOn(card) <= limits.always_solved) return limits.most_cards;
  return Math.floor(limits.most_work / workOfATurn(turns, card));
}

/** Count the cards as if points made no difference. That is quick, and is enough to turn most cards down. @param {Turns} turns @param {Tally[]} card */
function fewestCards({ rules }, card) {
  const choices = card.flatMap(({ column, open }) =>
    rules.columns[column].runs.map((run) => 1 + run.filter((row) => open.includes(row)).length),
  );
  return choices.reduce((cards, count) => cards * count, 1);
}

/** Return for each column the tallies that it can still have, unless that is too much work. @param {Turns} turns @param {Tally[]} card @param {Limits} limits */
export function futuresFrom(turns, card, limits) {
  let most = mostCards(turns, card, limits);
  if (fewestCards(turns, card) > most) return undefined;
  const columns = [];
  for (const tally of card) {
    const futures = futuresOf(turns.tallies, tally, most, limits);
    if (!futures) return undefined;
    columns.push(futures);
    most = Math.floor(most / futures.length);
  }
  return columns;
}

/**
 * Return a function that solves a card, unless that is too much work. It gives the card's value, and its offers.
 * @param {Turns} turns @param {Tally[]} card @param {Limits} limits
 */
export function endgameFrom(turns, card, limits) {
  const futures = futuresFrom(turns, card, limits);
  if (!futures) return undefined;

  // A card's number has a digit for each column: the number of its tally among that column's.
  /** @type {{ numbers: Map<string, number>, stride: number }[]} */
  const columns = [];
  let count = 1;
  for (const tallies of futures) {
    columns.push({ numbers: new Map(tallies.map(({ key }, number) => [key, number])), stride: count });
    count *= tallies.length;
  }

  return () => {
    const values = new Float64Array(count).fill(Number.NaN);
    const digitOf = (/** @type {Tally} */ { column, key }) => columns[column].numbers.get(key) ?? 0;

    /** @param {Tally[]} own @param {number} number */
    function solve(own, number) {
      const offers = turns.offersOn(own, (after) => {
        const { column } = after;
        const later = number + (digitOf(after) - digitOf(own[column])) * columns[column].stride;
        if (Number.isNaN(values[later])) values[later] = solve(own.with(column, after), later).value;
        return values[later];
      });
      return { value: offers.length > 0 ? turns.mean(own, offers) : 0, offers };
    }
    return solve(card, 0);
  };
}

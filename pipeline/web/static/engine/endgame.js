// The last turns of a game with columns, solved exactly, as pipeline/learned/endgame.py does.

import { sum } from "./lists.js";
import { isAnnounced } from "./rules.js";

/** @import { Turns } from "./column-turn.js" */
/** @import { Tallies, Tally } from "./tallies.js" */

/** @typedef {{ most_work: number, always_solved: number, most_cards: number, most_steps: number }} Limits */

/** Return every tally that a column can still have, each with its number, unless that is too much work. @param {Tallies} tallies @param {Tally} first @param {number} most @param {Limits} limits */
function futuresOf(tallies, first, most, limits) {
  const entries = sum(first.open.map((row) => tallies.rules.rows[row].possible.length));
  /** @type {Map<string, number>} */
  const numbers = new Map();
  for (let stage = [first]; stage.length > 0; ) {
    for (const { key } of stage) numbers.set(key, numbers.size);
    if (numbers.size > most || numbers.size * entries > limits.most_steps) return undefined;
    const later = stage.flatMap((tally) => tallies.stepsFrom(tally)).flatMap((step) => step.entries);
    stage = [...new Map(later.map(({ after }) => [after.key, after])).values()];
  }
  return numbers;
}

/** @param {Turns} turns @param {Tally[]} card @param {Limits} limits */
function mostCards({ rules, lattice }, card, limits) {
  if (sum(card.map(({ open }) => open.length)) <= limits.always_solved) return limits.most_cards;
  const announced = sum(card.map(({ column, open }) => (isAnnounced(rules.columns[column]) ? open.length : 0)));
  return Math.floor((2 * limits.most_work) / (lattice.keeps.length * (2 + announced)));
}

/** Count the cards as if points made no difference. That is quick, and is enough to turn most cards down. @param {Turns} turns @param {Tally[]} card */
function fewestCards({ rules }, card) {
  const choices = card.flatMap(({ column, open }) =>
    rules.columns[column].runs.map((run) => 1 + run.filter((row) => open.includes(row)).length),
  );
  return choices.reduce((cards, count) => cards * count);
}

/**
 * Return a function that solves a card, unless that is too much work. It gives the card's value, and its offers.
 * @param {Turns} turns @param {Tally[]} card @param {Limits} limits
 */
export function endgameFrom(turns, card, limits) {
  let most = mostCards(turns, card, limits);
  if (fewestCards(turns, card) > most) return undefined;

  // A card's number has a digit for each column: the number of its tally among that column's.
  /** @type {{ numbers: Map<string, number>, stride: number }[]} */
  const columns = [];
  let count = 1;
  for (const tally of card) {
    const numbers = futuresOf(turns.tallies, tally, most, limits);
    if (!numbers) return undefined;
    columns.push({ numbers, stride: count });
    count *= numbers.size;
    most = Math.floor(most / numbers.size);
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

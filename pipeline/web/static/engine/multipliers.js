// Which column a box of fixed points belongs in. pipeline/learned/multipliers.py is the twin, and gives the reasons.

import { range } from "./lists.js";

/** @import { Offer } from "./column-turn.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Tally } from "./tallies.js" */

/** Swap each fixed box's worths among its open columns, so that they follow the multipliers. @param {Rules} rules @param {Tally[]} tallies @param {Offer[]} offers */
export function putInOrder(rules, tallies, offers) {
  if (mayEarnAnExtraBonus(rules, tallies)) return;
  for (const group of groupsOf(rules)) {
    for (const row of fixedRows(rules)) {
      const lowestFirst = group.flatMap((column) => offers.filter(({ box }) => box === rules.boxAt(column, row)));
      const [zero, scored] = rules.rows[row].possible;
      dealAscending(lowestFirst, scored);
      dealAscending(lowestFirst.toReversed(), zero);
    }
  }
}

/** @param {Offer[]} offers @param {number} points */
function dealAscending(offers, points) {
  const ascending = offers.map(({ worths }) => Number(worths.get(points))).sort((one, other) => one - other);
  for (const [place, { worths }] of offers.entries()) worths.set(points, ascending[place]);
}

/** @param {Rules} rules */
function fixedRows({ rows, sent }) {
  const isFixed = (/** @type {number} */ row) => rows[row].possible.length === 2 && !rows[row].upper;
  return range(rows.length).filter((row) => isFixed(row) && !sent.spread?.includes(row));
}

/** Return the groups of free columns that differ only in their multipliers, each with the lowest first. @param {Rules} rules */
function groupsOf({ columns }) {
  const free = range(columns.length).filter((place) => !columns[place].order);
  free.sort((one, other) => columns[one].times - columns[other].times);
  const kinds = new Set(free.map((place) => columns[place].only));
  const groups = [...kinds].map((only) => free.filter((place) => columns[place].only === only));
  return groups.filter((group) => new Set(group.map((place) => columns[place].times)).size === group.length);
}

/** @param {Rules} rules @param {Tally[]} tallies */
function mayEarnAnExtraBonus({ sent }, tallies) {
  const box = sent.yahtzee_box;
  if (!sent.extra_bonus || typeof box !== "number" || tallies.some(({ isSpoilt }) => isSpoilt)) return false;
  return tallies.some(({ open }) => !open.includes(box));
}

// How a card is written, and whether play can have led to it. tests/known/cards.toml holds this to
// pipeline/game/card_text.py.

import { t } from "../text/messages.js";
import { range } from "./lists.js";
import { Refusal } from "./refusal.js";
import { BONUS_ROLLS, EXTRA_BONUS } from "./rules.js";

/** @import { Rules } from "./rules.js" */
/** @import { Card } from "./types.js" */

const UPPER_BONUS = "upper_bonus";
const OPEN = /^(--?|[\u2013\u2014])?$/; // the points of a box that is written down as open

/** Return just the letters and digits of a name. @param {string} name */
const squeezed = (name) =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** @param {Card} card */
export const cardText = (card) =>
  Object.entries(card)
    .map(([box, points]) => `${box}=${points}`)
    .join(",");

/** @param {Card} one @param {Card} other */
export const areTheSame = (one, other) => Object.keys({ ...one, ...other }).every((cell) => one[cell] === other[cell]);

/** @param {string} entry */
const refusalOf = (entry) => new Refusal(t("The card cannot have “{entry}”.", { entry }));

/** Read a card, such as `ones=3,full_house=25`, that play can have led to. @param {Rules} rules @param {string} text */
export function readCard(rules, text) {
  const card = readCells(rules, text);
  const [fault] = faultsOf(rules, card);
  if (fault) throw refusalOf(`${fault}=${card[fault]}`);
  return card;
}

/** Read a card whose cells need not fit each other, as on a sheet that is being corrected. @param {Rules} rules @param {string} text */
export function readCells(rules, text) {
  /** @type {Card} */
  const cells = {};
  const named = new Set();
  const entries = text.trim().toLowerCase() === "none" ? [] : text.split(",").filter((entry) => entry.trim());
  for (const entry of entries) {
    const [name, typed, ...more] = entry.split("=").map((part) => part.trim());
    const cell = cellNamed(rules, name);
    const isANumber = /^[+-]?\d+$/.test(typed);
    if (!cell || named.has(cell) || more.length > 0 || !(isANumber || OPEN.test(typed))) throw refusalOf(entry);
    named.add(cell);
    if (isANumber) cells[cell] = Number(typed);
  }
  moveExtraBonusOutOfItsBox(rules, cells);

  const { [UPPER_BONUS]: upperBonus, ...card } = cells;
  for (const [cell, points] of Object.entries(card)) {
    if (!canHold(rules, cell, points)) throw refusalOf(`${cell}=${points}`);
  }
  if (upperBonus !== undefined && upperBonus !== rules.upperBonus(card))
    throw refusalOf(`${UPPER_BONUS}=${upperBonus}`);
  if (card[EXTRA_BONUS] === 0) delete card[EXTRA_BONUS];
  return rules.withBonusRolls(card, rules.bonusRollsLeft(card));
}

/** Return the box or the bonus that a name stands for, if that is just one. @param {Rules} rules @param {string} typed */
function cellNamed(rules, typed) {
  if (rules.boxNamed(typed) >= 0) return typed;
  const name = squeezed(typed);
  const boxes = range(rules.boxes.length).filter((box) => namesOf(rules, box).includes(name));
  if (boxes.length > 0) return boxes.length === 1 ? rules.boxes[boxes[0]].name : undefined;

  if (["upperbonus", "bonus"].includes(name)) return UPPER_BONUS;
  if (["bonusrolls", "bonusroll"].includes(name)) return BONUS_ROLLS;
  const yahtzees = ["yahtzee", ...(rules.rows[rules.sent.yahtzee_box ?? -1]?.spellings ?? [])];
  return yahtzees.some((yahtzee) => name === `${squeezed(yahtzee)}bonus`) ? EXTRA_BONUS : undefined;
}

/** A box goes by any of its own names, with any of its column's before or after. @param {Rules} rules @param {number} box */
function namesOf(rules, box) {
  const columnNames = rules.columnOf(box).spellings.filter(Boolean);
  return rules.boxes[box].spellings
    .map(squeezed)
    .flatMap((own) => [own, ...columnNames.flatMap((column) => [column + own, own + column, `${own}in${column}`])]);
}

/** @param {Rules} rules @param {string} cell @param {number} points */
function canHold(rules, cell, points) {
  if (cell === BONUS_ROLLS) return points >= 0 && points <= rules.bonusRolls;
  if (cell === EXTRA_BONUS) return points === 0 || (points > 0 && points % rules.sent.extra_bonus === 0);
  return rules.boxes[rules.boxNamed(cell)].possible.includes(points);
}

/** Players often write 150 in the Yahtzee box, for its own 50 and a bonus of 100. @param {Rules} rules @param {Card} cells */
function moveExtraBonusOutOfItsBox(rules, cells) {
  const { yahtzee_box, extra_bonus } = rules.sent;
  if (yahtzee_box === null || rules.columns.length > 1) return;
  const { name, possible } = rules.boxes[yahtzee_box];
  const written = cells[name];
  const fitting = possible.filter((own) => own > 0 && own < written && (written - own) % extra_bonus === 0);
  if (possible.includes(written) || fitting.length !== 1) return;
  cells[name] = fitting[0];
  cells[EXTRA_BONUS] ??= written - fitting[0];
  if (cells[EXTRA_BONUS] !== written - fitting[0]) throw refusalOf(`${name}=${written}`);
}

/** Return the cells of a card that play cannot have led to, given the others. @param {Rules} rules @param {Card} card */
export function faultsOf(rules, card) {
  const boxes = [filledTooSoon, scoredTooSoon, beyondTheirLimit].flatMap((find) => find(rules, card));
  const faults = boxes.map((box) => rules.boxes[box].name);
  if (card[EXTRA_BONUS] && !possibleExtras(rules, card).has(card[EXTRA_BONUS])) faults.push(EXTRA_BONUS);
  if (rules.isOverspent(rules.bits(card))) faults.push(BONUS_ROLLS);
  return faults;
}

/** Return for each run of a column a box that is filled beyond an open one. @param {Rules} rules @param {Card} card */
function filledTooSoon(rules, card) {
  return rules.pointsByColumn(card).flatMap((points, column) =>
    rules.columns[column].runs.flatMap((run) => {
      const next = run.findIndex((row) => points[row] === undefined);
      const row = next < 0 ? undefined : run.slice(next).find((later) => points[later] !== undefined);
      return row === undefined ? [] : [rules.boxAt(column, row)];
    }),
  );
}

/** @param {Rules} rules @param {Card} card */
const beyondTheirLimit = (rules, card) =>
  rules.filled(card).filter((box) => rules.breaksItsLimit(card, box, card[rules.boxes[box].name]));

/** Return the boxes that hold points though they wait for the Yahtzee box. @param {Rules} rules @param {Card} card */
function scoredTooSoon(rules, card) {
  if (rules.yahtzeeScored(card)) return [];
  return rules.filled(card).filter((box) => rules.boxes[box].waits && card[rules.boxes[box].name] > 0);
}

/** Return every sum of bonuses for extra Yahtzees that a card's boxes allow. @param {Rules} rules @param {Card} card */
export function possibleExtras(rules, card) {
  const possible = new Set([0]);
  if (!rules.yahtzeeScored(card)) return possible;
  for (const box of rules.filled(card)) {
    if (!rules.couldEarnExtra(box, card[rules.boxes[box].name])) continue;
    for (const earlier of [...possible]) possible.add(earlier + rules.extraIn(box));
  }
  return possible;
}

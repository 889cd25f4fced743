// One player's card at a real table. Only the scores are kept, each with its marks. The bonuses follow from them.

import { sum } from "../engine/lists.js";
import { BONUS_ROLLS, EXTRA_BONUS } from "../engine/rules.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Card, Move } from "../engine/types.js" */

/**
 * @typedef {object} Marks What else happened in the turn of a score. They move with it, and go with it.
 * @property {boolean} [isExtra] Whether its dice were an extra Yahtzee that earned a bonus.
 * @property {boolean} [spendsBonusRoll]
 *
 * @typedef {Marks & { box: string, points: number, moves: Move[] }} Score It has no moves if it was written by hand.
 *
 * @typedef {object} Written
 * @property {Score[]} scores In the order of play.
 * @property {Unplaced} unplaced
 *
 * @typedef {object} Unplaced Marks whose score is not known, as in a card from a link.
 * @property {number} extra The points for extra Yahtzees.
 * @property {number} bonusRolls Those that are spent.
 */

/** @type {Unplaced} */
export const NOTHING_UNPLACED = Object.freeze({ extra: 0, bonusRolls: 0 });

/** Return the bonus that a score's mark stands for. @param {Rules} rules @param {Score} score */
export function extraOf(rules, { box, points, isExtra }) {
  return isExtra ? rules.extraWith(points, rules.extraIn(rules.boxNamed(box))) : 0;
}

/** @param {Rules} rules @param {Written} written @returns {Card} */
export function cardOf(rules, { scores, unplaced }) {
  const card = Object.fromEntries(scores.map(({ box, points }) => [box, points]));

  const extra = unplaced.extra + sum(scores.map((score) => extraOf(rules, score)));
  if (extra) card[EXTRA_BONUS] = extra;

  const spent = unplaced.bonusRolls + scores.filter((score) => score.spendsBonusRoll).length;
  return rules.withBonusRolls(card, Math.max(0, rules.bonusRolls - spent));
}

/** Return the card as it was after so many turns. @param {Rules} rules @param {Written} written @param {number} turns */
export function cardAfter(rules, { scores, unplaced }, turns) {
  return cardOf(rules, { scores: scores.slice(0, turns), unplaced });
}

/** Return what the marks alone come to, in the row of a bonus. @param {Rules} rules @param {Written} written @param {string} cell */
export function markedIn(rules, { scores }, cell) {
  const card = cardOf(rules, { scores, unplaced: NOTHING_UNPLACED });
  return cell === BONUS_ROLLS ? rules.bonusRollsLeft(card) : (card[EXTRA_BONUS] ?? 0);
}

/** Write down a card of which nothing more is known. @param {Rules} rules @param {Card} card @returns {Written} */
export function writtenFrom(rules, card) {
  const boxes = Object.keys(card).filter((cell) => rules.boxNamed(cell) >= 0);
  return {
    scores: boxes.map((box) => ({ box, points: card[box], moves: [] })),
    unplaced: { extra: card[EXTRA_BONUS] ?? 0, bonusRolls: rules.bonusRolls - rules.bonusRollsLeft(card) },
  };
}

// A player's card as a list of turns. The totals, the bonuses and the log all follow from the list.

import { rowOf } from "../coach/logs.js";
import { BONUS_ROLLS, cardText, EXTRA_BONUS } from "../engine/rules.js";

/** @import { Row } from "../coach/logs.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Card, Move } from "../engine/types.js" */

/**
 * @typedef {object} Turn
 * @property {string | null} box Null while its box has been emptied. The next box that the player fills takes its place.
 * @property {number} points
 * @property {boolean} again Whether its dice were an extra Yahtzee. That earns a bonus while the Yahtzee box holds its points.
 * @property {boolean} spends Whether it spent a bonus roll.
 * @property {Move[]} moves None if it was written in by hand.
 */

/** @param {string} box @param {number} points @returns {Turn} */
export const writtenTurn = (box, points) => ({ box, points, again: false, spends: false, moves: [] });

/** @param {Rules} rules @param {Turn[]} turns */
export function cardOf(rules, turns) {
  /** @type {Card} */
  const card = Object.fromEntries(turns.flatMap(({ box, points }) => (box ? [[box, points]] : [])));
  const extras = turns.filter(({ box, again }) => box && again && rules.couldEarnExtra(card, box)).length;
  const spent = Math.min(rules.bonusRolls, turns.filter(({ box, spends }) => box && spends).length);
  if (extras) card[EXTRA_BONUS] = extras * rules.sent.extra_bonus;
  if (spent) card[BONUS_ROLLS] = rules.bonusRolls - spent;
  return card;
}

/** Set a flag on so many of some turns. Those that have it keep it, and then the latest get it. @param {Turn[]} turns @param {"again" | "spends"} flag @param {number} count */
function flagSome(turns, flag, count) {
  const inOrder = turns.toReversed().sort((one, other) => Number(other[flag]) - Number(one[flag]));
  for (const [place, turn] of inOrder.entries()) turn[flag] = place < count;
}

/** Give the turns that could have earned them so many points of extra bonuses. @param {Rules} rules @param {Turn[]} turns @param {number} points */
export function setExtraBonus(rules, turns, points) {
  const card = cardOf(rules, turns);
  const able = turns.filter(({ box }) => box && rules.couldEarnExtra(card, box));
  flagSome(able, "again", points / rules.sent.extra_bonus);
}

/** @param {Rules} rules @param {Turn[]} turns @param {number} left */
export function setBonusRolls(rules, turns, left) {
  const filled = turns.filter(({ box }) => box);
  flagSome(filled, "spends", rules.bonusRolls - left);
}

/**
 * Empty a box. If the player has just written its dice in another box by hand, the turn has moved there, bonus and all.
 * @param {Rules} rules @param {Turn[]} turns @param {string} box
 */
export function emptyBox(rules, turns, box) {
  const emptied = turns.find((turn) => turn.box === box);
  if (!emptied) return;
  emptied.box = null;

  const [previous, latest] = [turns.at(-2), turns.at(-1)];
  const scoring = emptied.moves.at(-1);
  const isFollowedByHand = emptied === previous && latest?.box && latest.moves.length === 0;
  if (!scoring || !isFollowedByHand) return;

  const outcomes = rules.outcomes(cardOf(rules, turns.slice(0, -2)), scoring.dice, scoring.rerolls);
  const diceFitThere = outcomes.get(rules.boxOf(`score ${latest.box}`))?.points === latest.points;
  if (!diceFitThere) return;
  Object.assign(emptied, { box: latest.box, points: latest.points });
  turns.pop();
}

/** Return turns that make a card. @param {Rules} rules @param {Card} card @param {(box: string) => Move[]} [movesOf] */
export function turnsOf(rules, card, movesOf = () => []) {
  const boxes = Object.keys(card).filter((name) => rules.boxes.some((box) => box.name === name));
  const turns = boxes.map((box) => ({ ...writtenTurn(box, card[box]), moves: movesOf(box) }));
  for (const [place, turn] of turns.entries()) {
    turn.again = rules.isExtraYahtzee(cardOf(rules, turns.slice(0, place)), turn.moves.at(-1)?.dice ?? []);
  }
  setExtraBonus(rules, turns, card[EXTRA_BONUS] ?? 0);
  setBonusRolls(rules, turns, rules.bonusRollsLeft(card));
  return turns;
}

/**
 * Return the rows of the log. A turn is left out if its dice would not score what its box now holds. The next row then
 * states the card, and the review counts the difference as luck.
 * @param {Rules} rules @param {Turn[]} turns
 */
export function rowsOf(rules, turns) {
  /** @type {Row[]} */
  const rows = [];
  const stated = (/** @type {Card} */ card) =>
    cardText(rules.bonusRolls ? { ...card, [BONUS_ROLLS]: rules.bonusRollsLeft(card) } : card) || "none";
  const same = (/** @type {Card} */ one, /** @type {Card} */ other) =>
    Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);

  /** @type {Card} */
  let logged = {};
  for (const [place, { box, points, moves }] of turns.entries()) {
    const [before, last, action] = [cardOf(rules, turns.slice(0, place)), moves.at(-1), `score ${box}`];
    const outcome = last && rules.outcomes(before, last.dice, last.rerolls).get(rules.boxOf(action));
    if (!last || outcome?.points !== points) continue;
    if (moves[0].rerolls > rules.turnRerolls(before) + rules.mostSaved(before)) continue;
    const played = moves.with(-1, { ...last, action });
    rows.push(...played.map((move, i) => rowOf(move, i === 0 && !same(before, logged) ? stated(before) : "")));
    logged = rules.after(before, outcome);
  }
  const card = cardOf(rules, turns);
  if (!same(card, logged)) rows.push(["", "", null, 0, stated(card)]);
  return rows;
}

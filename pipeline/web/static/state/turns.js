// The dice behind a player's card, as the rows of a log. The card is the truth, and these are only notes beside it.

import { rowOf } from "../coach/logs.js";
import { cardText, faultsOf } from "../engine/card-text.js";
import { BONUS_ROLLS } from "../engine/rules.js";

/** @import { Row } from "../coach/logs.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Card, Move } from "../engine/types.js" */

/**
 * @typedef {object} Turn How one box came to be filled.
 * @property {string} box
 * @property {Move[]} moves None if it was written in without dice.
 * @property {number} [bonusRolls] Those that were left as it began, in a game that has some.
 */

/** Return turns for a card whose dice are not known. @param {Rules} rules @param {Card} card @returns {Turn[]} */
export const turnsOf = (rules, card) =>
  Object.keys(card).flatMap((box) => (rules.boxNamed(box) < 0 ? [] : [{ box, moves: [] }]));

/**
 * Yield each turn with the card that it was played on, and with its outcome if its dice score what its box now holds.
 * @param {Rules} rules
 * @param {{ card: Card, turns: Turn[] }} player
 */
export function* retraced(rules, { card, turns }) {
  /** @type {Card} */
  let before = {};
  for (const turn of turns) {
    if (turn.bonusRolls !== undefined) {
      before = rules.withBonusRolls(before, Math.max(turn.bonusRolls, rules.bonusRolls - rules.filled(before).length));
    }
    const first = turn.moves.at(0);
    const last = turn.moves.at(-1);
    const isPossible = first && first.rerolls <= rules.turnRerolls(before) + rules.mostSaved(before);
    const found = isPossible && last && rules.outcomes({ ...last, card: before }).get(rules.boxNamed(turn.box));
    const outcome = found && found.points === card[turn.box] ? found : undefined;
    yield { turn, before, outcome };
    before = outcome ? rules.after(before, outcome) : { ...before, [turn.box]: card[turn.box] };
  }
}

/**
 * Return the rows of the log. A turn that has no outcome, or no possible card, is left out. The next row then states the card, and the review
 * counts the difference as luck.
 * @param {Rules} rules
 * @param {{ card: Card, turns: Turn[] }} player
 */
export function rowsOf(rules, player) {
  /** @type {Card} */
  let logged = {};
  /** @param {Card} card */
  function statedIfOther(card) {
    if (Object.keys({ ...card, ...logged }).every((name) => card[name] === logged[name])) return "";
    return cardText(rules.bonusRolls ? { ...card, [BONUS_ROLLS]: rules.bonusRollsLeft(card) } : card) || "none";
  }

  /** @type {Row[]} */
  const rows = [];
  for (const { turn, before, outcome } of retraced(rules, player)) {
    if (!outcome || faultsOf(rules, before).length > 0) continue;
    rows.push(...turn.moves.map((move, place) => rowOf(move, place === 0 ? statedIfOther(before) : "")));
    logged = rules.after(before, outcome);
  }
  if (statedIfOther(player.card)) rows.push(["", "", null, 0, statedIfOther(player.card)]);
  return rows;
}

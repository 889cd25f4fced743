// The dice behind a player's card, as the rows of a log. The card is the truth, and these are only notes beside it.

import { replay, rowOf } from "../coach/logs.js";
import { keptBy } from "../engine/actions.js";
import { areTheSame, cardText, faultsOf } from "../engine/card-text.js";
import { Refusal } from "../engine/refusal.js";
import { BONUS_ROLLS } from "../engine/rules.js";
import { cardAfter, cardOf, NOTHING_UNPLACED } from "./card.js";

/** @import { Row } from "../coach/logs.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Card, Move } from "../engine/types.js" */
/** @import { Written } from "./card.js" */

/** @typedef {{ before: Card, rows: Row[], after: Card }} Turn */

/** @param {Rules} rules @param {Card} card */
const isPossible = (rules, card) => faultsOf(rules, card).length === 0;

/** Return the card that some rows lead to, or nothing if they cannot be played. @param {Rules} rules @param {Card} before @param {Row[]} rows */
function cardAfterRows(rules, before, rows) {
  try {
    return replay(rules, rows, before).card;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return undefined;
  }
}

/** A row says whether all the dice were thrown only if the row above does not. @param {Rules} rules @param {Card} before @param {Move[]} moves */
function rowsFor(rules, before, moves) {
  let left = rules.turnRerolls(before);
  return moves.map((move) => {
    const followsUnseenRolls = move.rerolls < left;
    left = move.rerolls - Number(Boolean(keptBy(move.action)));
    return rowOf({ ...move, hand: followsUnseenRolls ? move.hand : undefined });
  });
}

/**
 * Return as much of a turn as play can have led to: all of it, or only its last roll. After corrections it may be nothing.
 * @param {Rules} rules @param {Written} written @param {number} place @returns {Turn | undefined}
 */
function turnAt(rules, written, place) {
  const { box, points, moves } = written.scores[place];
  if (moves.length === 0) return undefined;

  // A mark whose score is not known may be from before this turn, or from after it.
  for (const unplaced of [written.unplaced, NOTHING_UNPLACED]) {
    const before = cardAfter(rules, { ...written, unplaced }, place);
    if (!isPossible(rules, before)) continue;
    for (const known of [moves, moves.slice(-1)]) {
      const rows = rowsFor(rules, before, known);
      const after = cardAfterRows(rules, before, rows);
      if (after?.[box] === points) return { before, rows, after };
    }
  }
  return undefined;
}

/** Return the text by which a row states a card. @param {Rules} rules @param {Card} card */
function statement(rules, card) {
  return cardText(rules.bonusRolls ? { ...card, [BONUS_ROLLS]: rules.bonusRollsLeft(card) } : card) || "none";
}

/**
 * Return the rows of the log. Where a turn is left out, the next row states the card, and the review counts the difference as luck.
 * @param {Rules} rules @param {Written} written
 */
export function rowsOf(rules, written) {
  /** @type {Row[]} */
  const rows = [];
  /** @type {Card} */
  let logged = {};
  let saved = 0;
  for (const place of written.scores.keys()) {
    const turn = turnAt(rules, written, place);
    if (!turn) continue;
    const counts = turn.rows.map(([, , rerolls]) => rerolls ?? 0);
    const hasSavedUnseen = counts[0] > rules.turnRerolls(turn.before) + saved;
    if (hasSavedUnseen || !areTheSame(turn.before, logged)) turn.rows[0][4] = statement(rules, turn.before);
    saved = counts[counts.length - 1];
    rows.push(...turn.rows);
    logged = turn.after;
  }

  const card = cardOf(rules, written);
  if (!areTheSame(card, logged) && isPossible(rules, card)) rows.push(["", "", null, 0, statement(rules, card)]);
  return rows;
}

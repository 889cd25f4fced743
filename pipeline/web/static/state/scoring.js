// Writing on the sheet of a real table. It works as paper does: anybody's card can be written in at any time.

import { scoreAction } from "../engine/actions.js";
import { Refusal } from "../engine/refusal.js";
import { BONUS_ROLLS } from "../engine/rules.js";
import { saying, t } from "../text/messages.js";
import { listed } from "../text/words.js";
import { cardAfter, markedIn } from "./card.js";
import { cardAt, emptyTray, isBlank, who } from "./table.js";
import { hasBegun, movesOfTheTurn, outcomesFor, positionOf, possibleThrows } from "./tray.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Outcome } from "../engine/types.js" */
/** @import { Marks, Score } from "./card.js" */
/** @import { Table } from "./table.js" */
/** @import { Help, Throw } from "./tray.js" */

/**
 * @typedef {{ seat: number, box: string }} Spot A box of one player.
 * @typedef {{ outcome: Outcome, throws: Throw[] }} Reading What the dice score in a box, if they were thrown in one of some ways.
 */

/** @param {Table} table @param {Spot} spot */
export const scoreAt = (table, { seat, box }) => table.players[seat].scores.find((score) => score.box === box);

/** Return the note that a box was emptied, if it just was. @param {Table} table @param {Spot} spot */
function erasureAt(table, { seat, box }) {
  const { id } = table.players[seat];
  return table.tray.erased.findLast((each) => each.player === id && each.box === box);
}

// New scores

/** Return what the dice score in a box. There are several readings if that depends on a throw that was not tapped in. @param {Rules} rules @param {Table} table @param {Spot} spot */
export function readingsAt(rules, table, { seat, box }) {
  /** @type {Map<number, Reading>} */
  const byPoints = new Map();
  for (const how of possibleThrows(rules, table, seat)) {
    const outcome = outcomesFor(rules, table, seat, how).get(rules.boxNamed(box));
    if (!outcome) continue;
    const reading = byPoints.get(outcome.points) ?? { outcome, throws: [] };
    reading.throws.push(how);
    byPoints.set(outcome.points, reading);
  }
  return [...byPoints.values()];
}

/** Score the dice, which empties the tray. @param {Rules} rules @param {Table} table @param {Spot} spot @param {Throw} how @param {Help} help */
export function scoreTheDice(rules, table, { seat, box }, how, help) {
  const outcome = outcomesFor(rules, table, seat, how).get(rules.boxNamed(box));
  if (!outcome) return null;
  const { card, rerolls } = positionOf(rules, table, seat, how);
  const score = {
    box,
    points: outcome.points,
    isExtra: outcome.extra > 0,
    spendsBonusRoll: rerolls === 0 && rules.bonusRollsLeft(card) > 0,
    moves: movesOfTheTurn(rules, table, { seat, box: outcome.box, how, help }),
  };
  if (rules.sent.save_rerolls) table.players[seat].saved = rerolls;
  table.tray = emptyTray();
  return addScore(rules, table, seat, score);
}

/** Say why a number cannot be written in an open box, if it cannot. @param {Rules} rules @param {Table} table @param {Spot} spot */
export function whyNotAt(rules, table, spot) {
  if (erasureAt(table, spot)) return "";
  const { card, announced } = positionOf(rules, table, spot.seat);
  if (announced && announced !== spot.box) {
    return t("{box} is announced, so the turn ends there.", { box: rules.titleOf(announced) });
  }
  const box = rules.boxNamed(spot.box);
  const allowed = rules.fillable(card).filter((other) => rules.columnOf(other) === rules.columnOf(box));
  if (allowed.includes(box)) return "";
  const titles = allowed.map((other) => rules.boxes[other].title);
  return t("These boxes are filled in order. The next is {box}.", { box: listed(titles, "disjunction") });
}

/** Whether only an extra Yahtzee can have scored so many points in a box, as with 20 in Fours. @param {Rules} rules @param {Table} table @param {Spot} spot @param {number} points */
export function mustBeExtra(rules, table, { seat, box }, points) {
  const row = rules.rowOf(rules.boxNamed(box));
  const outcomes = rules.outcomesOn(rules.bits(cardAt(rules, table, seat)));
  const fitting = outcomes.filter((outcome) => outcome.box === row && outcome.points === points);
  return fitting.length > 0 && fitting.every(({ extra }) => extra > 0);
}

/**
 * Write a number in an open box. The dice stay where they lie, unless this is the box that they were announced for.
 * @param {Rules} rules @param {Table} table @param {Spot} spot @param {number} points @param {Marks} [marks]
 */
export function writeNumber(rules, table, spot, points, marks = {}) {
  if (scoreAt(table, spot)) return null;
  const problem = whyNotAt(rules, table, spot);
  if (problem) throw new Refusal(problem);
  const place = erasureAt(table, spot)?.place;
  if (positionOf(rules, table, spot.seat).announced === spot.box) table.tray = emptyTray();
  return addScore(rules, table, spot.seat, { box: spot.box, points, ...marks, moves: [] }, place);
}

/** @param {Rules} rules @param {Table} table @param {number} seat @param {Score} score @param {number} [place] In the order of play. */
function addScore(rules, table, seat, score, place = Infinity) {
  const before = cardAt(rules, table, seat);
  insert(table, seat, score, place);
  const after = cardAt(rules, table, seat);

  const bonus = rules.bonuses(after) - rules.bonuses(before);
  const values = { name: who(table, seat), points: score.points, box: score.box, bonus };
  if (score.spendsBonusRoll) return saying("{name} scored {points} in {box}, and spent a bonus roll.", values);
  if (bonus) return saying("{name} scored {points} in {box}, and a bonus of {bonus}.", values);
  return saying("{name} scored {points} in {box}.", values);
}

/** Whoever has the game's first score has begun it. @param {Table} table @param {number} seat @param {Score} score @param {number} place */
function insert(table, seat, score, place) {
  if (isBlank(table)) table.first = seat;
  table.players[seat].scores.splice(place, 0, score);
}

// Corrections

/** Change a score's points or its marks. @param {Table} table @param {Spot} spot @param {Marks & { points?: number }} change */
export function correct(table, spot, change) {
  const score = scoreAt(table, spot);
  if (!score || change.points === score.points) return null;
  Object.assign(score, change);
  const values = { name: who(table, spot.seat), box: spot.box, points: score.points };
  if (change.points === undefined) return saying("The bonus with {box} of {name} was changed.", values);
  return saying("{box} of {name} was set to {points}.", values);
}

/** Empty a box. Its marks go with its score. @param {Table} table @param {Spot} spot */
export function erase(table, { seat, box }) {
  const { id, scores } = table.players[seat];
  const place = scores.findIndex((score) => score.box === box);
  if (place < 0) return null;
  table.tray.erased.push({ player: id, box, place, count: scores.length, isMidTurn: hasBegun(table) });
  scores.splice(place, 1);
  return saying("{box} of {name} was emptied.", { name: who(table, seat), box });
}

/** Set the row of a bonus. What the marks do not account for is then unplaced. @param {Rules} rules @param {Table} table @param {Spot} spot @param {number} shown */
export function setBonus(rules, table, { seat, box }, shown) {
  const player = table.players[seat];
  const marked = markedIn(rules, player, box);
  const unplaced = box === BONUS_ROLLS ? { bonusRolls: marked - shown } : { extra: shown - marked };
  player.unplaced = { ...player.unplaced, ...unplaced };
  return saying("{box} of {name} was set to {points}.", { name: who(table, seat), box, points: shown });
}

// Moves

/**
 * Return what a score would be in another box, if that is known: by its dice, or because the box is of the same row.
 * @param {Rules} rules @param {Table} table @param {Spot} from @param {Spot} to
 * @returns {(Marks & { points: number }) | undefined}
 */
export function scoreIfMoved(rules, table, from, to) {
  const owner = table.players[from.seat];
  const place = owner.scores.findIndex((score) => score.box === from.box);
  const { points, moves } = owner.scores[place];
  const last = moves.at(-1);

  /** @param {Spot} spot */
  function byItsDice({ seat, box }) {
    return last && rules.outcomeIn({ ...last, card: cardAfter(rules, table.players[seat], place) }, box);
  }

  const wasCorrected = byItsDice(from)?.points !== points;
  const outcome = wasCorrected ? undefined : byItsDice(to);
  if (outcome) return { points: outcome.points, isExtra: outcome.extra > 0 };

  const box = rules.boxNamed(to.box);
  const isOfItsRow = rules.rowOf(box) === rules.rowOf(rules.boxNamed(from.box));
  return isOfItsRow && rules.boxes[box].possible.includes(points) ? { points } : undefined;
}

/**
 * Move a score to any open box of any player, with its dice and its marks.
 * @param {Rules} rules @param {Table} table @param {Spot} from @param {Spot} to @param {Marks & { points: number }} there
 */
export function moveScore(rules, table, from, to, there) {
  const { scores } = table.players[from.seat];
  const place = scores.findIndex((score) => score.box === from.box);
  if (place < 0 || scoreAt(table, to)) return null;
  if (positionOf(rules, table, to.seat).announced === to.box) {
    throw new Refusal(t("{box} is announced, so the turn ends there.", { box: rules.titleOf(to.box) }));
  }

  const [score] = scores.splice(place, 1);
  const moves = score.moves.map((move) => ({ ...move, verdict: undefined }));
  Object.assign(moves.at(-1) ?? {}, { action: scoreAction(rules.boxes[rules.boxNamed(to.box)]) });
  insert(table, to.seat, { ...score, ...there, box: to.box, moves }, place);

  const values = { name: who(table, from.seat), box: from.box, to: to.box, points: there.points };
  if (from.seat === to.seat) return saying("{box} of {name} was moved to {to}, for {points}.", values);
  const other = who(table, to.seat);
  return saying("{box} of {name} was moved to {to} of {other}, for {points}.", { ...values, other });
}

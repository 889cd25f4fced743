// The dice on a real table. They belong to the table and not to a player, so a correction never disturbs them.

import { announceAction, ascending, keepAction, scoreAction } from "../engine/actions.js";
import { range } from "../engine/lists.js";
import { saying } from "../text/messages.js";
import { cardAt, emptyTray, isOver, showsAdvice, turnOf, who } from "./table.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Move, Outcome, Position } from "../engine/types.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {Pick<Move, "aided" | "verdict">} Help What the player had been shown when they made a move.
 *
 * @typedef {object} Throw How some dice came to lie there.
 * @property {number} made The rerolls before them. It is below 0 where more were saved up than the sheet knew.
 * @property {boolean} [hand] Whether the last of those was of all the dice, if that is known.
 *
 * @typedef {Throw & Help & { dice: number[], action: string }} Keep
 *
 * @typedef {object} Lying
 * @property {number[]} dice In the order that they were tapped in, after those that were kept.
 * @property {number} kept How many of them were.
 * @property {number[]} held The places of the dice that are marked to be kept next.
 * @property {boolean} [isCounted] Whether the player has said which roll this is.
 * @property {Keep[]} keeps Those of this turn. They join its score.
 * @property {{ player: string, box: string, help: Help }} [announcement]
 * @property {Erased[]} erased
 *
 * @typedef {Throw & Lying} Tray
 *
 * @typedef {object} Erased A box that has been emptied since the dice were last scored.
 * @property {string} player Their id.
 * @property {string} box
 * @property {number} place Where its score stood in the order of play.
 * @property {number} count How many scores its card had with it.
 * @property {boolean} isMidTurn Whether there were dice at the time.
 */

// What can be read off the tray

/** @param {Table} table */
export const hasBegun = ({ tray }) => tray.dice.length > 0 || tray.made !== 0 || Boolean(tray.announcement);

/** @param {Rules} rules @param {Table} table */
export const isThrown = (rules, { tray }) => tray.dice.length === rules.dice;

/**
 * Whether the mover is short of a score that was emptied while there were dice. Those dice are then most likely not
 * meant to take its place, and may well be another player's.
 * @param {Table} table
 */
export function isMidCorrection(table) {
  const { id, scores } = table.players[turnOf(table)];
  const isMissing = (/** @type {Erased} */ { player, count }) => player === id && scores.length < count;
  return hasBegun(table) && table.tray.erased.some((erased) => erased.isMidTurn && isMissing(erased));
}

/** Return the rerolls that a player's turn begins with. @param {Rules} rules @param {Table} table @param {number} seat */
export function wholeTurn(rules, table, seat) {
  const card = cardAt(rules, table, seat);
  return rules.turnRerolls(card) + Math.min(table.players[seat].saved, rules.mostSaved(card));
}

/**
 * Return the position that the dice make with a player's card.
 * @param {Rules} rules @param {Table} table @param {number} [seat] @param {Throw} [how] @returns {Position}
 */
export function positionOf(rules, table, seat = turnOf(table), { made, hand } = table.tray) {
  const { dice, announcement } = table.tray;
  const card = cardAt(rules, table, seat);
  const most = rules.turnRerolls(card) + rules.mostSaved(card);
  const rerolls = Math.max(0, Math.min(wholeTurn(rules, table, seat) - made, most));
  const announced = announcement?.player === table.players[seat].id ? announcement.box : undefined;
  return { card, dice, rerolls, announced, hand };
}

/** Return the boxes of a player that the dice may go in. @param {Rules} rules @param {Table} table @param {number} seat @param {Throw} [how] @returns {Map<number, Outcome>} */
export function outcomesFor(rules, table, seat, how) {
  const position = positionOf(rules, table, seat, how);
  const isAnothers = table.tray.announcement && !position.announced;
  return isAnothers ? new Map() : rules.outcomes(position);
}

/** Name the mover's decision, so that it is known again after an undo. @param {Rules} rules @param {Table} table */
export function decisionName(rules, table) {
  const { id, scores } = table.players[turnOf(table)];
  const { rerolls, announced } = positionOf(rules, table);
  return `${id} ${scores.length} ${rerolls}${announced ? " announced" : ""}`;
}

/**
 * Return every way in which the dice may have been thrown, given what was tapped in. The likeliest is first.
 * Many players tap in only a turn's last roll, unless they want advice.
 * @param {Rules} rules @param {Table} table @param {number} seat @returns {Throw[]}
 */
export function possibleThrows(rules, table, seat) {
  const { made, hand, isCounted } = table.tray;
  const isKnown = made !== 0 || isCounted || rules.sent.save_rerolls;
  const ordinary = rules.rerollsWith(rules.openCount(cardAt(rules, table, seat)));
  const counts = isKnown ? [made] : range(ordinary + 1);
  if (!showsAdvice(table)) counts.reverse();

  return counts.flatMap((count) => {
    const isInDoubt = rules.heedsHand && count > 0 && hand === undefined;
    return (isInDoubt ? [false, true] : [hand]).map((each) => ({ made: count, hand: each }));
  });
}

/**
 * Return a turn's moves, as a log has them, if it now ends in a box.
 * @param {Rules} rules @param {Table} table @param {{ seat: number, box: number, how: Throw, help: Help }} ending
 * @returns {Move[]}
 */
export function movesOfTheTurn(rules, table, { seat, box, how, help }) {
  const { dice, keeps, announcement } = table.tray;
  const steps = [...keeps, { ...how, ...help, dice, action: scoreAction(rules.boxes[box]) }];
  const moves = steps.map((step) => {
    const { rerolls, announced, hand } = positionOf(rules, table, seat, step);
    const verdict = seat === turnOf(table) ? step.verdict : undefined; // it was for the mover's card
    return { dice: step.dice, rerolls, announced, hand, action: step.action, aided: step.aided, verdict };
  });
  if (!announcement) return moves;

  // An announcement is made on the first roll, whenever it was tapped in. If that roll is not known, only the box is.
  if (steps[0].made > 0) return moves.slice(-1);
  const action = announceAction(rules.boxes[box]);
  return [{ ...moves[0], announced: undefined, action, verdict: undefined, ...announcement.help }, ...moves];
}

// Actions

/** @param {Rules} rules @param {Table} table @param {number} face */
export function addDie(rules, table, face) {
  if (isThrown(rules, table) || isOver(rules, table)) return null;
  table.tray.dice.push(face);
  table.isFolded = false;
  return saying("A {face} was added.", { face });
}

/** @param {Table} table */
export function removeDie({ tray }) {
  if (tray.dice.length === tray.kept) return null;
  const face = tray.dice.pop();
  tray.held = range(tray.kept);
  return saying("A {face} was removed.", { face });
}

/** Remove the dice of this roll or, when there are none, the whole turn. @param {Table} table */
export function clearDice(table) {
  const { tray } = table;
  if (!hasBegun(table)) return null;
  if (tray.dice.length > tray.kept) {
    tray.dice.length = tray.kept;
    tray.held = range(tray.kept);
    return saying("The dice were cleared.");
  }
  table.tray = emptyTray();
  if (!tray.announcement) return saying("The dice were cleared.");
  return saying("{box} is no longer announced.", { box: tray.announcement.box });
}

/** @param {Table} table @param {number} place */
export function toggleHold({ tray }, place) {
  const wasHeld = tray.held.includes(place);
  const face = tray.dice[place];
  tray.held = wasHeld ? tray.held.filter((other) => other !== place) : [...tray.held, place];
  return wasHeld ? saying("A {face} was let go.", { face }) : saying("A {face} was held.", { face });
}

/** Say which roll the dice are. @param {Rules} rules @param {Table} table @param {Throw} how */
export function setThrow(rules, { tray }, { made, hand }) {
  tray.keeps = tray.keeps.filter((keep) => keep.made < made); // the others cannot have been made yet
  tray.made = made;
  tray.isCounted = true;
  tray.hand = made > 0 ? hand : undefined;

  // A keep that the rest of what was said does not fit was not the one before these dice.
  const last = tray.keeps.at(-1);
  const keptNone = last?.action === keepAction([]);
  if (last?.made === made - 1 && hand !== undefined && hand !== keptNone) tray.keeps.pop();
  else if (last?.made === made - 1 && rules.heedsHand) tray.hand = keptNone;
  return saying("The rerolls left were changed.");
}

/** Return the boxes that a player may announce. As on paper, that needs no dice. @param {Rules} rules @param {Table} table @param {number} seat */
export function announceableBy(rules, table, seat) {
  return table.tray.announcement ? [] : rules.announceable(cardAt(rules, table, seat));
}

/** @param {Table} table */
export function withdraw({ tray }) {
  const box = tray.announcement?.box;
  tray.announcement = undefined;
  return box ? saying("{box} is no longer announced.", { box }) : null;
}

/** @param {Rules} rules @param {Table} table @param {number} seat @param {number} box @param {Help} help */
export function announce(rules, table, seat, box, help) {
  if (!announceableBy(rules, table, seat).includes(box)) return null;
  const { name } = rules.boxes[box];
  table.tray.announcement = { player: table.players[seat].id, box: name, help };
  return saying("{name} announced {box}.", { name: who(table, seat), box: name });
}

/** @param {Rules} rules @param {Table} table @param {number[]} kept @param {Help} help */
export function keep(rules, table, kept, help) {
  const position = positionOf(rules, table);
  if (!isThrown(rules, table) || !rules.mayReroll(position) || kept.length > rules.sent.most_kept) return null;

  const { tray } = table;
  const dice = ascending(kept);
  tray.keeps.push({ dice: tray.dice, made: tray.made, hand: tray.hand, action: keepAction(kept), ...help });
  tray.dice = dice;
  tray.kept = kept.length;
  tray.held = range(kept.length);
  tray.made += 1;
  tray.isCounted = true;
  tray.hand = rules.heedsHand ? kept.length === 0 : undefined;

  const name = who(table, turnOf(table));
  if (rules.adversaryMoves(position.rerolls)) return saying("The adversary has chosen what to reroll.");
  if (kept.length === 0) return saying("{name} rerolled all the dice.", { name });
  return saying("{name} kept {dice}.", { name, dice: dice.join(" ") });
}

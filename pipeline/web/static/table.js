// A game at a real table, and everything that can happen to it.
//
// Each action changes the table that it is given, and returns what it did in words, or null if there was nothing to do.

import { ascending, BONUS_ROLLS, cardText, EXTRA_BONUS, keepAction } from "./rules.js";
import { Refusal } from "./store.js";
import { listed, plural, range } from "./words.js";

/** @import { Rules } from "./rules.js" */
/** @import { Card } from "./types.js" */

/**
 * @typedef {{ dice: number[], rerolls: number, action: string }} Move
 *
 * @typedef {object} LoggedTurn
 * @property {string} card The one that it was played on.
 * @property {boolean} edited Whether that card is other than the logged turns before it leave.
 * @property {string} box
 * @property {Move[]} moves
 *
 * @typedef {object} Player
 * @property {string} name Empty until one is given.
 * @property {Card} card
 * @property {number} saved Rerolls, in a game that saves them.
 * @property {number | null} target
 * @property {LoggedTurn[]} log
 * @property {boolean} edited Whether the card was changed by hand since the log's last turn.
 *
 * @typedef {object} Table
 * @property {Player[]} players
 * @property {number} turn Whose it is.
 * @property {number[]} dice In the order that they were tapped in, after those that were kept.
 * @property {number} kept How many of them were.
 * @property {number[]} held The places of the dice that are marked to be kept next.
 * @property {number} rerolls Left.
 * @property {Move[]} keeps Those of this turn. They join the log when it ends.
 * @property {boolean} [toWin] Whether advice is for winning, and not for points. It lasts from turn to turn.
 */

/** @param {string} name @returns {Player} */
export const newPlayer = (name) => ({ name, card: {}, saved: 0, target: null, log: [], edited: false });

/** @param {Rules} rules @param {Player[]} [players] @returns {Table} */
export function newTable(rules, players = [newPlayer("")], turn = 0) {
  const rerolls = rules.turnRerolls(players[turn].card) + players[turn].saved;
  return { players, turn, dice: [], kept: 0, held: [], rerolls, keeps: [] };
}

/** @param {Table} table @param {number} index */
export const nameOf = (table, index) => table.players[index].name || `Player ${index + 1}`;

/** @param {Rules} rules @param {Table} table */
export const isOver = (rules, table) => table.players.every((player) => rules.isFull(player.card));

/** @param {Rules} rules @param {Table} table */
export const isThrown = (rules, table) => table.dice.length === rules.dice;

/** Return the players' indices from the mover on. @param {Table} table */
export const fromTheMover = (table) =>
  range(table.players.length).map((step) => (table.turn + step) % table.players.length);

/** Return each player's place, from 1. Equal totals share one. @param {Rules} rules @param {Player[]} players */
export function places(rules, players) {
  const totals = players.map((player) => rules.total(player.card));
  return totals.map((total) => 1 + totals.filter((other) => other > total).length);
}

/** @param {Rules} rules @param {Table} table */
export function result(rules, table) {
  const winners = range(table.players.length).filter((index) => places(rules, table.players)[index] === 1);
  const verb = table.players.length === 1 ? "finished" : winners.length === 1 ? "wins" : "tie";
  const names = listed(winners.map((index) => nameOf(table, index)));
  return `${names} ${verb} with ${rules.total(table.players[winners[0]].card)}`;
}

/** Start the turn of a player, or of the next one who has a box open. @param {Rules} rules @param {Table} table */
export function startTurn(rules, table, from = 0) {
  const inOrder = range(table.players.length).map((step) => (from + step) % table.players.length);
  const turn = inOrder.find((index) => !rules.isFull(table.players[index].card)) ?? 0;
  Object.assign(table, newTable(rules, table.players, turn));
}

// The dice

/** @param {Rules} rules @param {Table} table @param {number} face */
export function addDie(rules, table, face) {
  if (isThrown(rules, table) || isOver(rules, table)) return null;
  table.dice.push(face);
  return `a ${face} was added`;
}

/** @param {Table} table */
export function removeDie(table) {
  if (table.dice.length === table.kept) return null;
  const face = table.dice.pop();
  table.held = range(table.kept);
  return `a ${face} was removed`;
}

/** Remove the dice of this roll or, when there are none, the whole turn. @param {Rules} rules @param {Table} table */
export function clearDice(rules, table) {
  if (table.dice.length > table.kept) {
    Object.assign(table, { dice: table.dice.slice(0, table.kept), held: range(table.kept) });
    return "the dice were cleared";
  }
  if (table.keeps.length === 0 && table.kept === 0) return null;
  startTurn(rules, table, table.turn);
  return "the turn was cleared";
}

/** @param {Table} table @param {number} place */
export function toggleHold(table, place) {
  const wasHeld = table.held.includes(place);
  table.held = wasHeld ? table.held.filter((other) => other !== place) : [...table.held, place];
  return `a ${table.dice[place]} was ${wasHeld ? "let go" : "held"}`;
}

/** @param {Table} table @param {number} rerolls */
export function setRerolls(table, rerolls) {
  if (rerolls === table.rerolls) return null;
  if (rerolls > table.rerolls) table.keeps = []; // they cannot all have been made
  table.rerolls = rerolls;
  return `the rerolls left were set to ${rerolls}`;
}

// The moves

/** @param {Rules} rules @param {Table} table @param {number[]} kept */
export function keep(rules, table, kept) {
  if (!isThrown(rules, table) || table.rerolls === 0 || kept.length > rules.sent.most_kept) return null;
  const who = rules.adversaryMoves(table.rerolls) ? "The adversary" : nameOf(table, table.turn);
  table.keeps.push({ dice: table.dice, rerolls: table.rerolls, action: keepAction(kept) });
  Object.assign(table, { dice: ascending(kept), kept: kept.length, held: range(kept.length) });
  table.rerolls -= 1;
  return kept.length ? `${who} kept ${table.dice.join(" ")}` : `${who} rerolled all the dice`;
}

/** @param {Rules} rules @param {Table} table @param {number} box */
export function score(rules, table, box) {
  const player = table.players[table.turn];
  const outcome = rules.outcomes(player.card, table.dice, table.rerolls).get(box);
  if (!outcome) return null;
  const { name, title } = rules.boxes[box];

  const moves = [...table.keeps, { dice: table.dice, rerolls: table.rerolls, action: `score ${name}` }];
  player.log.push({ card: cardText(player.card), edited: player.edited, box: name, moves });
  player.edited = false;

  const bonusBefore = rules.upperBonus(player.card);
  player.card = rules.after(player.card, outcome);
  player.saved = rules.sent.save_rerolls ? table.rerolls : 0;

  const earned = [`${outcome.points} in ${title}`];
  if (outcome.extra) earned.push(`a ${rules.extraBonusTitle} of ${outcome.extra}`);
  if (rules.upperBonus(player.card) > bonusBefore) earned.push(`the upper bonus of ${rules.upperBonus(player.card)}`);
  const what = `${nameOf(table, table.turn)} scored ${listed(earned)}`;
  startTurn(rules, table, table.turn + 1);
  return what;
}

// The sheet

/**
 * Write in a box by hand, or empty it. A turn that has begun goes on as it was.
 * @param {Rules} rules @param {Table} table @param {number} index @param {string} name @param {number | null} points
 */
export function writeBox(rules, table, index, name, points) {
  const player = table.players[index];
  const [filledBefore, extra] = [rules.filled(player.card).length, player.card[EXTRA_BONUS] ?? 0];
  if (points === null) delete player.card[name];
  else player.card[name] = points;
  player.edited = true;
  forgetTurn(player, name);
  player.saved = Math.min(player.saved, rules.mostSaved(player.card));

  const title =
    rules.boxes.find((box) => box.name === name)?.title ??
    (name === BONUS_ROLLS ? "Bonus rolls left" : rules.extraBonusTitle);
  const [fewestLeft] = rules.possibleBonusRolls(player.card);
  if (rules.bonusRollsLeft(player.card) < fewestLeft) player.card[BONUS_ROLLS] = fewestLeft;
  let what = `${title} of ${nameOf(table, index)} was ${points === null ? "emptied" : `set to ${points}`}`;
  const mostExtra = Math.max(...rules.possibleExtras(player.card));
  if (name !== EXTRA_BONUS && extra > mostExtra) {
    player.card[EXTRA_BONUS] = mostExtra;
    what += `, which leaves a ${rules.extraBonusTitle} of ${mostExtra}`;
  }

  const mover = table.players[table.turn];
  const hasBegun = table.dice.length > 0 || table.keeps.length > 0;
  if (rules.isFull(mover.card)) startTurn(rules, table, table.turn + 1);
  else if (hasBegun)
    table.rerolls = Math.min(table.rerolls, rules.turnRerolls(mover.card) + rules.mostSaved(mover.card));
  else if (rules.filled(player.card).length !== filledBefore) startTurn(rules, table, furthestBehind(rules, table));
  else if (name === BONUS_ROLLS) startTurn(rules, table, table.turn);
  return what;
}

/** A turn whose box is corrected was not entered as it was played, so it leaves the log. @param {Player} player @param {string} box */
function forgetTurn(player, box) {
  const index = player.log.findIndex((turn) => turn.box === box);
  if (index < 0) return;
  player.log.splice(index, 1);
  if (index < player.log.length) player.log[index].edited = true;
}

/** Return the first player with the fewest boxes filled. @param {Rules} rules @param {Table} table */
function furthestBehind(rules, table) {
  const counts = table.players.map((player) => rules.filled(player.card).length);
  return counts.indexOf(Math.min(...counts));
}

/** @param {Table} table @param {number} index @param {number | null} target */
export function setTarget(table, index, target) {
  if (target === table.players[index].target) return null;
  table.players[index].target = target;
  return `${nameOf(table, index)} plays for ${target === null ? "the best mean" : plural(target, "point")}`;
}

/** @param {Table} table @param {boolean} toWin */
export function setAim(table, toWin) {
  if (toWin === Boolean(table.toWin)) return null;
  table.toWin = toWin;
  return `Advice is now for ${toWin ? "winning" : "points"}`;
}

// The players

/** Return a name once it is known to be new. @param {Table} table @param {string} typed @param {number} owner */
function checkedName(table, typed, owner) {
  const name = typed.trim().replace(/\s+/g, " ").normalize();
  if (!name) throw new Refusal("Type a name first.");
  const others = range(table.players.length).filter((index) => index !== owner);
  if (others.some((index) => nameOf(table, index).toLowerCase() === name.toLowerCase())) {
    throw new Refusal(`${name} is playing already. Choose another name.`);
  }
  return name;
}

/** The first name that is added is that of the player who is there. @param {Rules} rules @param {Table} table @param {string} typed */
export function addPlayer(rules, table, typed) {
  const wasOver = isOver(rules, table);
  const index = table.players.length === 1 && !table.players[0].name ? 0 : table.players.length;
  const name = checkedName(table, typed, index);
  table.players[index] = { ...(table.players[index] ?? newPlayer(name)), name };
  if (wasOver) startTurn(rules, table);
  return `${name} joined`;
}

/** @param {Table} table @param {number} index @param {string} typed */
export function renamePlayer(table, index, typed) {
  const [old, name] = [nameOf(table, index), checkedName(table, typed, index)];
  table.players[index].name = name;
  return name === old ? null : `${old} was renamed ${name}`;
}

/** @param {Rules} rules @param {Table} table @param {number} index */
export function removePlayer(rules, table, index) {
  if (table.players.length === 1) return null;
  const name = nameOf(table, index);
  table.players.splice(index, 1);
  if (index === table.turn) startTurn(rules, table, index);
  else if (index < table.turn) table.turn -= 1;
  return `${name} was removed`;
}

/** @param {Rules} rules @param {Table} table */
export function passTurn(rules, table) {
  startTurn(rules, table, table.turn + 1);
  return `The turn passed to ${nameOf(table, table.turn)}`;
}

/** @param {Rules} rules @param {Table} table */
export function newGame(rules, table) {
  const players = table.players.map((player) => newPlayer(player.name));
  Object.assign(table, newTable(rules, players));
  return "A new game was started";
}

// A game at a real table, and everything that can happen to it.
//
// Each action changes the table that it is given, and returns what it did in words, or null if there was nothing to do.

import { range } from "../engine/lists.js";
import { Refusal } from "../engine/refusal.js";
import { ascending, BONUS_ROLLS, EXTRA_BONUS, keepAction } from "../engine/rules.js";
import { listed } from "../text/words.js";
import { newId } from "./history.js";
import { cardOf, emptyBox, setBonusRolls, setExtraBonus, turnsOf, writtenTurn } from "./turns.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Turn } from "./turns.js" */
/** @import { Card, Move } from "../engine/types.js" */

/**
 * @typedef {object} Player
 * @property {string} id That of their game in the history.
 * @property {string} name Empty until one is given.
 * @property {Turn[]} turns
 * @property {Card} card What the turns make. Only `rewrite` sets it.
 * @property {number} saved Rerolls, in a game that saves them.
 * @property {number | null} target
 *
 * @typedef {"points" | "win" | "off"} Aim What the advice is for.
 *
 * @typedef {object} Table
 * @property {Player[]} players
 * @property {number} starter Who moves first in each round.
 * @property {number} turn Whose it is.
 * @property {number[]} dice In the order that they were tapped in, after those that were kept.
 * @property {number} kept How many of them were.
 * @property {number[]} held The places of the dice that are marked to be kept next.
 * @property {number} rerolls Left.
 * @property {Move[]} keeps Those of this turn. They join the player's turns when it ends.
 * @property {Aim} aim
 */

/** @param {Rules} rules @param {string} name @returns {Player} */
export function newPlayer(rules, name, turns = /** @type {Turn[]} */ ([])) {
  return { id: newId(), name, turns, card: cardOf(rules, turns), saved: 0, target: null };
}

/** @param {Rules} rules @param {Player[]} [players] @returns {Table} */
export function newTable(rules, players = [newPlayer(rules, "")], turn = 0) {
  const table = { players, starter: firstMover(rules, players, turn), aim: /** @type {Aim} */ ("points") };
  return { ...table, ...turnOf(rules, players, turn) };
}

/** Return a table that the last release saved, with totals and a log, as one with turns. @param {Rules} rules @param {any} saved @returns {Table} */
export function upgradeTable(rules, saved) {
  if (saved.aim) return saved;
  const advised = (/** @type {Move} */ move) => ({ ...move, aided: true });
  const players = saved.players.map(
    (/** @type {any} */ { name, card, log, saved, target }, /** @type {number} */ seat) => {
      const movesOf = (/** @type {string} */ box) =>
        log.find((/** @type {Turn} */ turn) => turn.box === box)?.moves ?? [];
      const turns = turnsOf(rules, card, (box) => movesOf(box).map(advised));
      return { ...newPlayer(rules, name, turns), id: `${UPGRADED}-${seat}`, saved, target };
    },
  );
  const { toWin, keeps, ...rest } = saved;
  const starter = firstMover(rules, players, saved.turn);
  return { ...rest, players, starter, keeps: keeps.map(advised), aim: toWin ? "win" : "points" };
}

const UPGRADED = newId(); // so that an old game has one id in every step of its undo

/** Work out who began: after the mover, the first who has had a turn more, or else the mover. @param {Rules} rules @param {Player[]} players @param {number} turn */
function firstMover(rules, players, turn) {
  const counts = players.map((player) => rules.filled(player.card).length);
  const inOrder = range(players.length).map((step) => (turn + step) % players.length);
  return inOrder.find((index) => counts[index] > counts[turn]) ?? turn;
}

/** @param {Rules} rules @param {Player[]} players @param {number} turn */
function turnOf(rules, players, turn) {
  const rerolls = rules.turnRerolls(players[turn].card) + players[turn].saved;
  return { turn, dice: [], kept: 0, held: [], rerolls, keeps: [] };
}

/** Bring a player's card up to date with their turns. @param {Rules} rules @param {Player} player */
function rewrite(rules, player) {
  player.card = cardOf(rules, player.turns);
  player.saved = Math.min(player.saved, rules.mostSaved(player.card));
}

/** @param {Table} table */
export const hasBegun = (table) => table.dice.length > 0 || table.keeps.length > 0;

/** Name the mover's decision, so that it is known again after an undo. @param {Rules} rules @param {Table} table */
export function decisionName(rules, table) {
  const { id, card } = table.players[table.turn];
  return `${id} ${rules.filled(card).length} ${table.rerolls}`;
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
  Object.assign(table, turnOf(rules, table.players, turn));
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

/** @param {Rules} rules @param {Table} table @param {number[]} kept @param {boolean} aided */
export function keep(rules, table, kept, aided) {
  if (!isThrown(rules, table) || table.rerolls === 0 || kept.length > rules.sent.most_kept) return null;
  const who = rules.adversaryMoves(table.rerolls) ? "The adversary" : nameOf(table, table.turn);
  table.keeps.push({ dice: table.dice, rerolls: table.rerolls, action: keepAction(kept), aided });
  Object.assign(table, { dice: ascending(kept), kept: kept.length, held: range(kept.length) });
  table.rerolls -= 1;
  return kept.length ? `${who} kept ${table.dice.join(" ")}` : `${who} rerolled all the dice`;
}

/** @param {Rules} rules @param {Table} table @param {number} box @param {boolean} aided */
export function score(rules, table, box, aided) {
  const { dice, rerolls } = table;
  const player = table.players[table.turn];
  const outcome = rules.outcomes(player.card, dice, rerolls).get(box);
  if (!outcome) return null;
  const [{ name, title }, before] = [rules.boxes[box], player.card];

  const turn = {
    ...writtenTurn(name, outcome.points),
    again: rules.isExtraYahtzee(before, dice),
    spends: rerolls === 0 && rules.bonusRollsLeft(before) > 0,
    moves: [...table.keeps, { dice, rerolls, action: `score ${name}`, aided }],
  };
  const wasLevel = isLevel(rules, table);
  const emptied = player.turns.findIndex((each) => each.box === null);
  if (emptied >= 0) player.turns.splice(emptied, 1);
  player.turns.push(turn);
  player.saved = rules.sent.save_rerolls ? rerolls : 0;
  rewrite(rules, player);

  const earned = [`${outcome.points} in ${title}`];
  if (outcome.extra) earned.push(`a ${rules.extraBonusTitle} of ${outcome.extra}`);
  if (rules.upperBonus(player.card) > rules.upperBonus(before)) {
    earned.push(`the upper bonus of ${rules.upperBonus(player.card)}`);
  }
  const what = `${nameOf(table, table.turn)} scored ${listed(earned)}`;
  if (wasLevel) table.starter = table.turn;
  startTurn(rules, table, emptied >= 0 ? furthestBehind(rules, table) : table.turn + 1);
  return what;
}

// The sheet

/**
 * Write in a box by hand, or empty it. Filling an empty box of the mover's ends their turn, unless it takes the place of
 * one that was emptied. Otherwise a turn that has begun goes on as it was.
 * @param {Rules} rules @param {Table} table @param {number} index @param {string} name @param {number | null} points
 */
export function writeBox(rules, table, index, name, points) {
  const [player, box] = [table.players[index], rules.boxOf(`score ${name}`)];
  const [before, own] = [player.card, player.turns.find((turn) => turn.box === name)];
  const corrected = own ?? player.turns.find((turn) => turn.box === null);
  const endsTheTurn = box >= 0 && index === table.turn && !corrected;

  if (box < 0 && name === BONUS_ROLLS) setBonusRolls(rules, player.turns, points ?? rules.bonusRolls);
  else if (box < 0) setExtraBonus(rules, player.turns, points ?? 0);
  else if (points === null) emptyBox(rules, player.turns, name);
  else if (corrected) Object.assign(corrected, { box: name, points });
  else if (endsTheTurn && rules.outcomes(before, table.dice, table.rerolls).get(box)?.points === points) {
    return score(rules, table, box, table.aim !== "off");
  } else {
    const spends = endsTheTurn && hasBegun(table) && table.rerolls === 0 && rules.bonusRollsLeft(before) > 0;
    player.turns.push({ ...writtenTurn(name, points), spends });
  }
  rewrite(rules, player);

  const title = box >= 0 ? rules.titleOf(name) : name === BONUS_ROLLS ? "Bonus rolls left" : rules.extraBonusTitle;
  let what = `${title} of ${nameOf(table, index)} was ${points === null ? "emptied" : `set to ${points}`}`;
  if (box >= 0 && player.card[EXTRA_BONUS] !== before[EXTRA_BONUS]) {
    what += `, which leaves a ${rules.extraBonusTitle} of ${player.card[EXTRA_BONUS] ?? 0}`;
  }

  const [mover, changesOrder] = [
    table.players[table.turn],
    rules.filled(player.card).length !== rules.filled(before).length,
  ];
  if (endsTheTurn || rules.isFull(mover.card) || (changesOrder && !hasBegun(table))) {
    startTurn(rules, table, furthestBehind(rules, table));
    if (!endsTheTurn && table.players[table.turn] !== mover) what += `. It is now ${nameOf(table, table.turn)}'s turn`;
  } else if (hasBegun(table)) {
    table.rerolls = Math.min(table.rerolls, rules.turnRerolls(mover.card) + rules.mostSaved(mover.card));
  } else if (name === BONUS_ROLLS) {
    startTurn(rules, table, table.turn);
  }
  return what;
}

/** Whether a round is about to begin. @param {Rules} rules @param {Table} table */
const isLevel = (rules, table) => new Set(table.players.map((player) => rules.filled(player.card).length)).size === 1;

/** Return the first player in the order of play who has the fewest boxes filled. @param {Rules} rules @param {Table} table */
function furthestBehind(rules, table) {
  const inOrder = range(table.players.length).map((step) => (table.starter + step) % table.players.length);
  const counts = inOrder.map((index) => rules.filled(table.players[index].card).length);
  return inOrder[counts.indexOf(Math.min(...counts))];
}

/** @param {Table} table @param {number} index @param {number | null} target */
export function setTarget(table, index, target) {
  if (target === table.players[index].target) return null;
  table.players[index].target = target;
  return `${nameOf(table, index)} plays for ${target === null ? "the most points" : `${target} or more`}`;
}

/** @param {Table} table @param {Aim} aim */
export function setAim(table, aim) {
  if (aim === table.aim) return null;
  table.aim = aim;
  return { points: "You asked for advice for points", win: "You asked for advice for winning", off: "Advice is off" }[
    aim
  ];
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

/** Until a box is filled, the first name that is added is that of the player who is there. @param {Rules} rules @param {Table} table @param {string} typed */
export function addPlayer(rules, table, typed) {
  const wasOver = isOver(rules, table);
  const [first] = table.players;
  const index = table.players.length === 1 && !first.name && first.turns.length === 0 ? 0 : table.players.length;
  const name = checkedName(table, typed, index);
  table.players[index] = { ...(table.players[index] ?? newPlayer(rules, name)), name };
  if (wasOver || (index > 0 && !hasBegun(table) && !isLevel(rules, table)))
    startTurn(rules, table, furthestBehind(rules, table));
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
  table.starter = (table.starter - Number(index < table.starter)) % table.players.length;
  if (index === table.turn) startTurn(rules, table, index);
  else if (index < table.turn) table.turn -= 1;
  return `${name} was removed`;
}

/** @param {Rules} rules @param {Table} table */
export function passTurn(rules, table) {
  startTurn(rules, table, table.turn + 1);
  if (isLevel(rules, table)) table.starter = table.turn;
  return `The turn passed to ${nameOf(table, table.turn)}`;
}

/** @param {Rules} rules @param {Table} table */
export function newGame(rules, table) {
  const players = table.players.map(({ name, target }) => ({ ...newPlayer(rules, name), target }));
  Object.assign(table, newTable(rules, players), { aim: table.aim });
  return "A new game was started";
}

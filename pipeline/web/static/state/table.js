// A game at a real table, and everything that can happen to it. It works as paper and pencil do.
//
// - What is shown is all there is. Each box, the extra bonus and the bonus rolls left are a cell of the card, and
//   editing one changes no other.
// - The turn is a fact. A new score passes it on, and a tap on a name gives it. Corrections and moves leave it alone.
//
// Each action changes the table that it is given, and returns what it did, or null if there was nothing to do.

import { ascending, keepAction, keptBy } from "../engine/actions.js";
import { range } from "../engine/lists.js";
import { Refusal } from "../engine/refusal.js";
import { BONUS_ROLLS, EXTRA_BONUS } from "../engine/rules.js";
import { saying, t } from "../text/messages.js";
import { shownName } from "../text/words.js";
import { newId } from "./history.js";
import { retraced, turnsOf } from "./turns.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Card, Move, Position } from "../engine/types.js" */
/** @import { Turn } from "./turns.js" */

/**
 * @typedef {object} Player
 * @property {string} id That of their game in the history.
 * @property {string} name Empty until one is given.
 * @property {Card} card
 * @property {Turn[]} turns One for each filled box, in the order of play.
 * @property {number} saved Rerolls, in a game that saves them.
 * @property {number | null} target
 * @property {boolean} [isLinked] Whether the card came from a link. It is then not put in the history unasked.
 *
 * @typedef {"points" | "win" | "off"} Aim What the advice is for.
 *
 * @typedef {object} Table
 * @property {Player[]} players
 * @property {number} turn Whose it is.
 * @property {number[]} dice In the order that they were tapped in, after those that were kept.
 * @property {number} kept How many of them were.
 * @property {number[]} held The places of the dice that are marked to be kept next.
 * @property {number} rerolls Left.
 * @property {Move[]} keeps Those of this turn, and any announcement. They join the player's turns when it ends.
 * @property {string} [announced]
 * @property {boolean} [hand] Whether the last reroll was of all the dice, if that is known.
 * @property {Aim} aim
 *
 * @typedef {Pick<Move, "aided" | "verdict">} Help What the player had been shown when they made a move.
 */

/** @param {Rules} rules @param {string} name @param {Card} [card] @returns {Player} */
export const newPlayer = (rules, name, card = {}) => ({
  id: newId(),
  name,
  card,
  turns: turnsOf(rules, card),
  saved: 0,
  target: null,
});

/** @param {Rules} rules @param {Player[]} [players] @returns {Table} */
export function newTable(rules, players = [newPlayer(rules, "")], turn = 0) {
  return { players, aim: "points", ...freshTurn(rules, players, turn) };
}

/** @param {Rules} rules @param {Player} player */
const wholeTurnOf = (rules, { card, saved }) => rules.turnRerolls(card) + Math.min(saved, rules.mostSaved(card));

/** @param {Rules} rules @param {Player[]} players @param {number} turn */
function freshTurn(rules, players, turn) {
  const rerolls = wholeTurnOf(rules, players[turn]);
  return { turn, dice: [], kept: 0, held: [], rerolls, keeps: [], announced: undefined, hand: undefined };
}

// What can be read off a table

/** @param {Table} table */
export const hasBegun = (table) => table.dice.length > 0 || table.keeps.length > 0 || Boolean(table.announced);

/** @param {Table} table @returns {Position} */
export function positionOf({ players, turn, dice, rerolls, announced, hand }) {
  return { card: players[turn].card, dice, rerolls, announced, hand };
}

/** Whether the dice came from a reroll that was not entered, in a game where its kind matters. @param {Rules} rules @param {Table} table */
export function hasAnUnseenThrow(rules, table) {
  const seen = table.keeps.findLast((move) => keptBy(move.action));
  const expected = seen ? seen.rerolls - 1 : wholeTurnOf(rules, table.players[table.turn]);
  return rules.heedsHand && !table.announced && table.rerolls < expected;
}

/** Return the boxes that may be announced. That may be entered late, if no reroll has been. @param {Rules} rules @param {Table} table */
export const mayAnnounce = (rules, table) =>
  isThrown(rules, table) && !table.announced && table.keeps.length === 0
    ? rules.announceable(table.players[table.turn].card)
    : [];

/** Return the turn's moves with one more. @param {Table} table @param {string} action @param {Help} help @returns {Move[]} */
function movesWith({ keeps, dice, rerolls, announced, hand }, action, help) {
  const earlier = keeps.map((move) => (move.rerolls === rerolls ? { ...move, dice } : move)); // an announcement's, if corrected
  return [...earlier, { dice, rerolls, announced, hand, action, ...help }];
}

/** Name the mover's decision, so that it is known again after an undo. @param {Rules} rules @param {Table} table */
export function decisionName(rules, table) {
  const { id, card } = table.players[table.turn];
  return `${id} ${rules.filled(card).length} ${table.rerolls}${table.announced ? " announced" : ""}`;
}

/** Return a player's name, or else their seat. That is how a saying names them. @param {Table} table @param {number} index */
const who = (table, index) => table.players[index].name || index + 1;

/** @param {Table} table @param {number} index */
export const nameOf = (table, index) => shownName(who(table, index));

/** @param {Rules} rules @param {Table} table */
export const isOver = (rules, table) => table.players.every((player) => rules.isFull(player.card));

/** @param {Rules} rules @param {Table} table */
export const isThrown = (rules, table) => table.dice.length === rules.dice;

/** Return the players' indices round the table, from one of them. @param {Table} table @param {number} [first] */
export const seatsFrom = (table, first = table.turn) =>
  range(table.players.length).map((step) => (first + step) % table.players.length);

// The turn

/** Start the turn of a player, or of the next one who has a box open. @param {Rules} rules @param {Table} table @param {number} from */
export function startTurn(rules, table, from) {
  const seats = seatsFrom(table, from);
  const turn = seats.find((index) => !rules.isFull(table.players[index].card)) ?? seats[0];
  Object.assign(table, freshTurn(rules, table.players, turn));
}

/** Pass the turn to the next seat, after one that has scored, that has the fewest boxes filled. @param {Rules} rules @param {Table} table @param {number} scorer */
function passTurn(rules, table, scorer) {
  const seats = seatsFrom(table, scorer + 1);
  const counts = seats.map((index) => rules.filled(table.players[index].card).length);
  const next = seats[counts.indexOf(Math.min(...counts))];
  if (scorer === table.turn || next !== table.turn) startTurn(rules, table, next);
}

/**
 * Make a change that leaves the dice where they lie. The rerolls that have been made stay made.
 * @param {Rules} rules @param {Table} table @param {() => void} change
 */
function underTheDice(rules, table, change) {
  const before = wholeTurnOf(rules, table.players[table.turn]);
  change();
  const gained = wholeTurnOf(rules, table.players[table.turn]) - before;
  table.rerolls = Math.max(0, table.rerolls + gained);
  table.keeps = table.keeps
    .map((move) => ({ ...move, rerolls: move.rerolls + gained }))
    .filter((move) => move.rerolls > 0);
  const stillOpen = rules.announceable(table.players[table.turn].card).map((box) => rules.boxes[box].name);
  if (table.announced && !stillOpen.includes(table.announced))
    Object.assign(table, { announced: undefined, keeps: [] });
}

/** The dice that are in go along, since they may have been tapped in under the wrong name. @param {Rules} rules @param {Table} table @param {number} index */
export function giveTurn(rules, table, index) {
  if (index === table.turn || rules.isFull(table.players[index].card)) return null;
  underTheDice(rules, table, () => Object.assign(table, { turn: index }));
  table.keeps = table.keeps.map((move) => ({ ...move, verdict: undefined }));
  return saying("The turn went to {name}.", { name: who(table, index) });
}

// The dice

/** @param {Rules} rules @param {Table} table @param {number} face */
export function addDie(rules, table, face) {
  if (isThrown(rules, table) || isOver(rules, table)) return null;
  table.dice.push(face);
  return saying("A {face} was added.", { face });
}

/** @param {Table} table */
export function removeDie(table) {
  if (table.dice.length === table.kept) return null;
  const face = table.dice.pop();
  table.held = range(table.kept);
  return saying("A {face} was removed.", { face });
}

/** Remove the dice of this roll or, when there are none, the whole turn. @param {Rules} rules @param {Table} table */
export function clearDice(rules, table) {
  if (table.dice.length > table.kept) {
    Object.assign(table, { dice: table.dice.slice(0, table.kept), held: range(table.kept) });
  } else if (hasBegun(table)) {
    startTurn(rules, table, table.turn);
  } else {
    return null;
  }
  return saying("The dice were cleared.");
}

/** @param {Table} table @param {number} place */
export function toggleHold(table, place) {
  const wasHeld = table.held.includes(place);
  const face = table.dice[place];
  table.held = wasHeld ? table.held.filter((other) => other !== place) : [...table.held, place];
  return wasHeld ? saying("A {face} was let go.", { face }) : saying("A {face} was held.", { face });
}

/** @param {Table} table @param {number} rerolls */
export function setRerolls(table, rerolls) {
  if (rerolls === table.rerolls) return null;
  if (rerolls > table.rerolls) Object.assign(table, { keeps: [], announced: undefined }); // they cannot all have been made
  Object.assign(table, { rerolls, hand: undefined });
  return saying("The rerolls left were changed.");
}

/** @param {Table} table @param {boolean} hand */
export function setHand(table, hand) {
  table.hand = hand;
  return hand ? saying("All the dice were thrown.") : saying("Some dice were kept.");
}

/** @param {Rules} rules @param {Table} table @param {number} box @param {Help} help */
export function announce(rules, table, box, help) {
  if (!mayAnnounce(rules, table).includes(box)) return null;
  const { name } = rules.boxes[box];
  if (rules.announcements(positionOf(table)).length) table.keeps = movesWith(table, `announce ${name}`, help);
  table.announced = name;
  return saying("{name} announced {box}.", { name: who(table, table.turn), box: name });
}

/** @param {Rules} rules @param {Table} table @param {number[]} kept @param {Help} help */
export function keep(rules, table, kept, help) {
  if (!isThrown(rules, table) || !rules.mayReroll(positionOf(table)) || kept.length > rules.sent.most_kept) return null;
  const name = who(table, table.turn);
  const dice = ascending(kept);
  const isAdversary = rules.adversaryMoves(table.rerolls);
  table.keeps = movesWith(table, keepAction(kept), help);
  table.hand = rules.heedsHand ? kept.length === 0 : undefined;
  Object.assign(table, { dice, kept: kept.length, held: range(kept.length), rerolls: table.rerolls - 1 });
  if (isAdversary) return saying("The adversary has chosen what to reroll.");
  if (kept.length === 0) return saying("{name} rerolled all the dice.", { name });
  return saying("{name} kept {dice}.", { name, dice: dice.join(" ") });
}

// The sheet

/** Score the dice in a box that they may go in. @param {Rules} rules @param {Table} table @param {number} box @param {Help} help */
export function score(rules, table, box, help) {
  const outcome = rules.outcomes(positionOf(table)).get(box);
  return outcome ? fillBox(rules, table, table.turn, rules.boxes[box].name, outcome.points, help) : null;
}

/**
 * Write in a cell by hand, or with null empty it. Filling an empty box is a new score, and anything else a correction.
 * @param {Rules} rules
 * @param {Table} table
 * @param {number} index The player.
 * @param {string} cell A box's name, EXTRA_BONUS or BONUS_ROLLS.
 * @param {number | null} points
 */
export function write(rules, table, index, cell, points) {
  const player = table.players[index];
  const isNewScore = points !== null && rules.boxNamed(cell) >= 0 && !Object.hasOwn(player.card, cell);
  if (isNewScore) return fillBox(rules, table, index, cell, points, { aided: table.aim !== "off" });

  const wasOver = isOver(rules, table);
  const { [cell]: _, ...others } = player.card;
  let card = points === null ? others : { ...player.card, [cell]: points };
  if (cell === BONUS_ROLLS) card = rules.withBonusRolls(others, points ?? rules.bonusRolls);
  if (card[cell] === player.card[cell]) return null;
  underTheDice(rules, table, () => Object.assign(player, { card }));
  player.turns = player.turns.filter(({ box }) => Object.hasOwn(card, box));
  if (wasOver) startTurn(rules, table, table.turn); // it was nobody's turn

  const values = { name: who(table, index), box: cell, points };
  return points === null
    ? saying("{box} of {name} was emptied.", values)
    : saying("{box} of {name} was set to {points}.", values);
}

/**
 * A new score. If it is the mover's, it ends their turn, and takes along what the dice on the table earn or spend.
 * @param {Rules} rules
 * @param {Table} table
 * @param {number} index
 * @param {string} box
 * @param {number} points
 * @param {Help} help
 */
function fillBox(rules, table, index, box, points, help) {
  const player = table.players[index];
  const isTheMovers = index === table.turn;
  const before = player.card;
  const { dice, rerolls } = table;
  const hasDice = isTheMovers && isThrown(rules, table);
  const extra = hasDice ? rules.extraWith(points, rules.extraFor(before, dice, box)) : 0;
  const spends = isTheMovers && rerolls === 0 && rules.bonusRollsLeft(before) > 0;

  player.card = rules.withBonusRolls({ ...before, [box]: points }, rules.bonusRollsLeft(before) - Number(spends));
  if (extra) player.card[EXTRA_BONUS] = (before[EXTRA_BONUS] ?? 0) + extra;
  if (isTheMovers && hasBegun(table) && rules.sent.save_rerolls) player.saved = rerolls;
  if (isTheMovers && hasAnUnseenThrow(rules, table)) table.hand ??= false;
  player.turns.push({
    box,
    moves: hasDice ? movesWith(table, `score ${box}`, help) : [],
    bonusRolls: rules.bonusRolls ? rules.bonusRollsLeft(before) : undefined,
  });
  passTurn(rules, table, index);

  const bonus = extra + rules.upperBonus(player.card) - rules.upperBonus(before);
  const values = { name: who(table, index), points, box, bonus };
  if (spends) return saying("{name} scored {points} in {box}, and spent a bonus roll.", values);
  if (bonus) return saying("{name} scored {points} in {box}, and a bonus of {bonus}.", values);
  return saying("{name} scored {points} in {box}.", values);
}

/** Return what a score would be in another box: by its dice if they are known. @param {Rules} rules @param {Player} player @param {string} from @param {string} to */
export function pointsIfMoved(rules, player, from, to) {
  const box = rules.boxNamed(to);
  const own = [...retraced(rules, player)].find(({ turn }) => turn.box === from);
  const last = own?.turn.moves.at(-1);
  if (own && last) return rules.outcomeIn({ ...last, card: own.before }, to)?.points;
  return rules.boxes[box].possible.find((points) => points === player.card[from]);
}

/**
 * Move a score to an empty box of the same card, with its dice.
 * @param {Rules} rules
 * @param {Table} table
 * @param {number} index
 * @param {string} from
 * @param {string} to
 * @param {number} points
 */
export function moveScore(rules, table, index, from, to, points) {
  const player = table.players[index];
  const turn = player.turns.find(({ box }) => box === from);
  if (!turn || Object.hasOwn(player.card, to)) return null;
  const { [from]: _, ...others } = player.card;
  underTheDice(rules, table, () => Object.assign(player, { card: { ...others, [to]: points } }));
  turn.box = to;
  Object.assign(turn.moves.at(-1) ?? {}, { action: `score ${to}`, verdict: undefined });
  return saying("{box} of {name} was moved to {to}, for {points}.", { name: who(table, index), box: from, to, points });
}

// The advice

/** @param {Table} table @param {number} index @param {number | null} target */
export function setTarget(table, index, target) {
  if (target === table.players[index].target) return null;
  table.players[index].target = target;
  const values = { name: who(table, index), target };
  return target === null
    ? saying("{name} plays for the most points.", values)
    : saying("{name} plays for {target} or more.", values);
}

/** Advice for points gives up the mover's target. @param {Table} table @param {Aim} aim */
export function setAim(table, aim) {
  if (aim === table.aim) return aim === "points" ? setTarget(table, table.turn, null) : null;
  table.aim = aim;
  if (aim === "off") return saying("Advice is off.");
  return aim === "win" ? saying("Advice is for winning.") : saying("Advice is for points.");
}

// The players

/** Return a name once it is known to be new. @param {Table} table @param {string} typed @param {number} owner */
function checkedName(table, typed, owner) {
  const name = typed.trim().replace(/\s+/g, " ").normalize();
  if (!name) throw new Refusal(t("Type a name first."));
  const others = range(table.players.length).filter((index) => index !== owner);
  if (others.some((index) => nameOf(table, index).toLowerCase() === name.toLowerCase())) {
    throw new Refusal(t("{name} is playing already. Choose another name.", { name }));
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
  if (wasOver) startTurn(rules, table, index);
  return saying("{name} joined.", { name });
}

/** @param {Table} table @param {number} index @param {string} typed */
export function renamePlayer(table, index, typed) {
  const name = who(table, index);
  const newName = checkedName(table, typed, index);
  if (newName === nameOf(table, index)) return null;
  table.players[index].name = newName;
  return saying("{name} is now called {newName}.", { name, newName });
}

/** @param {Rules} rules @param {Table} table @param {number} index */
export function removePlayer(rules, table, index) {
  if (table.players.length === 1) return null;
  const name = who(table, index);
  table.players.splice(index, 1);
  if (index === table.turn) startTurn(rules, table, index);
  else if (index < table.turn) table.turn -= 1;
  return saying("{name} was removed.", { name });
}

/** @param {Rules} rules @param {Table} table */
export function newGame(rules, table) {
  const players = table.players.map(({ name, target }) => ({ ...newPlayer(rules, name), target }));
  Object.assign(table, newTable(rules, players), { aim: table.aim });
  return saying("A new game was started.");
}

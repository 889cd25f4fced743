// A game at a real table: who is playing, and whose turn it is. scoring.js writes on its sheet, and tray.js has its dice.
//
// The turn is not stored. It is that of the first seat among those with the fewest boxes filled, so no correction can
// leave it wrong.
//
// Each action changes the table that it is given, and returns what it did, or null if there was nothing to do.

import { range } from "../engine/lists.js";
import { Refusal } from "../engine/refusal.js";
import { saying, t } from "../text/messages.js";
import { shownName } from "../text/words.js";
import { cardOf, writtenFrom } from "./card.js";
import { newId } from "./history.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Card } from "../engine/types.js" */
/** @import { Written } from "./card.js" */
/** @import { Tray } from "./tray.js" */

/**
 * @typedef {object} Somebody
 * @property {string} id That of their game in the history.
 * @property {string} name Empty until one is given.
 * @property {number} saved Rerolls, in a game that saves them.
 * @property {number | null} target
 * @property {boolean} [isLinked] Whether the card came from a link. It is then not put in the history unasked.
 *
 * @typedef {Somebody & Written} Player
 *
 * @typedef {"points" | "win" | "off"} Aim What the advice is for.
 *
 * @typedef {object} Table
 * @property {Player[]} players
 * @property {number} first The seat of whoever began the game.
 * @property {Tray} tray
 * @property {Aim} aim
 * @property {boolean} isFolded Whether the tray is put away, which leaves a plain score sheet.
 */

/** @param {Rules} rules @param {string} name @param {Card} [card] @returns {Player} */
export function newPlayer(rules, name, card = {}) {
  return { id: newId(), name, ...writtenFrom(rules, card), saved: 0, target: null };
}

/** @returns {Tray} */
export const emptyTray = () => ({ dice: [], kept: 0, held: [], made: 0, keeps: [], erased: [] });

/** @param {Rules} rules @param {Player[]} [players] @returns {Table} */
export function newTable(rules, players = [newPlayer(rules, "")]) {
  return { players, first: 0, tray: emptyTray(), aim: "points", isFolded: false };
}

// What can be read off a table

/** Return the seats round the table, from one of them. @param {Table} table @param {number} first */
export function seatsFrom({ players }, first) {
  return range(players.length).map((step) => (first + step) % players.length);
}

/** Return the seat whose turn it is. @param {Table} table */
export function turnOf(table) {
  const seats = seatsFrom(table, table.first);
  const counts = seats.map((seat) => table.players[seat].scores.length);
  return seats[counts.indexOf(Math.min(...counts))];
}

/** Return who must have begun, if it is now a seat's turn: the next who is ahead of them. @param {Table} table @param {number} turn */
export function firstGiven(table, turn) {
  const count = (/** @type {number} */ seat) => table.players[seat].scores.length;
  return seatsFrom(table, turn).find((seat) => count(seat) > count(turn)) ?? turn;
}

/** @param {Rules} rules @param {Table} table @param {number} seat */
export const cardAt = (rules, table, seat) => cardOf(rules, table.players[seat]);

/** @param {Table} table */
export const isBlank = (table) => table.players.every(({ scores }) => scores.length === 0);

/** @param {Rules} rules @param {Table} table */
export const isOver = (rules, table) => table.players.every(({ scores }) => scores.length === rules.boxes.length);

/** @param {Table} table */
export const showsAdvice = (table) => table.aim !== "off" && !table.isFolded;

/** Return a player's name, or else their seat from 1. That is how a saying names them. @param {Table} table @param {number} seat */
export const who = (table, seat) => table.players[seat].name || seat + 1;

/** @param {Table} table @param {number} seat */
export const nameOf = (table, seat) => shownName(who(table, seat));

// The advice

/** @param {Table} table @param {number} seat @param {number | null} target */
export function setTarget(table, seat, target) {
  if (target === table.players[seat].target) return null;
  table.players[seat].target = target;
  const values = { name: who(table, seat), target };
  return target === null
    ? saying("{name} plays for the most points.", values)
    : saying("{name} plays for {target} or more.", values);
}

/** This brings the tray out. To choose points again gives up the mover's target. @param {Table} table @param {Aim} aim */
export function setAim(table, aim) {
  if (aim === table.aim && !table.isFolded) return aim === "points" ? setTarget(table, turnOf(table), null) : null;
  table.aim = aim;
  table.isFolded = false;
  if (aim === "off") return saying("Advice is off.");
  return aim === "win" ? saying("Advice is for winning.") : saying("Advice is for points.");
}

/** @param {Table} table */
export function fold(table) {
  if (table.isFolded) return null;
  table.isFolded = true;
  return saying("Tap a box, and then its score.");
}

// The players

/** Return a name once it is known to be new. @param {Table} table @param {string} typed @param {number} owner */
function checkedName(table, typed, owner) {
  const name = typed.trim().replace(/\s+/g, " ").normalize();
  if (!name) throw new Refusal(t("Type a name first."));
  const others = range(table.players.length).filter((seat) => seat !== owner);
  if (others.some((seat) => nameOf(table, seat).toLowerCase() === name.toLowerCase())) {
    throw new Refusal(t("{name} is playing already. Choose another name.", { name }));
  }
  return name;
}

/** Until a box is filled, the first name that is added is that of the player who is there. @param {Rules} rules @param {Table} table @param {string} typed */
export function addPlayer(rules, table, typed) {
  const { players } = table;
  const isTheirOwn = players.length === 1 && !players[0].name && isBlank(table);
  const name = checkedName(table, typed, isTheirOwn ? 0 : players.length);
  if (isTheirOwn) players[0].name = name;
  else players.push(newPlayer(rules, name));
  return saying("{name} joined.", { name });
}

/** @param {Table} table @param {number} seat @param {string} typed */
export function renamePlayer(table, seat, typed) {
  const name = who(table, seat);
  const newName = checkedName(table, typed, seat);
  if (newName === nameOf(table, seat)) return null;
  table.players[seat].name = newName;
  return saying("{name} is now called {newName}.", { name, newName });
}

/** @param {Table} table @param {number} seat */
export function removePlayer(table, seat) {
  if (table.players.length === 1) return null;
  const name = who(table, seat);
  const [gone] = table.players.splice(seat, 1);
  if (seat < table.first) table.first -= 1;
  table.first %= table.players.length;
  if (table.tray.announcement?.player === gone.id) table.tray = emptyTray();
  return saying("{name} was removed.", { name });
}

/** Until a box is filled, anybody may begin. @param {Table} table @param {number} seat */
export function letBegin(table, seat) {
  if (!isBlank(table) || seat === table.first || table.tray.announcement) return null;
  table.first = seat;
  return saying("{name} begins.", { name: who(table, seat) });
}

/** @param {Rules} rules @param {Table} table */
export function newGame(rules, table) {
  table.players = table.players.map(({ name, target }) => ({ ...newPlayer(rules, name), target }));
  table.tray = emptyTray();
  return saying("A new game was started.");
}

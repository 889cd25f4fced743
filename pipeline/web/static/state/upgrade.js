// A table as an earlier release saved it. Formats 2 to 4 stored each card, and whose turn it was.

import { announcedBy, keptBy } from "../engine/actions.js";
import { cardAfter, extraOf, NOTHING_UNPLACED, writtenFrom } from "./card.js";
import { newId } from "./history.js";
import { firstGiven, newTable } from "./table.js";
import { wholeTurn } from "./tray.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Move } from "../engine/types.js" */
/** @import { Written } from "./card.js" */
/** @import { Player, Table } from "./table.js" */
/** @import { Tray } from "./tray.js" */

/** @typedef {{ box: string, moves: Move[] }} OldTurn */

const UPGRADED = newId(); // so that an old game has one id in every step of its undo

/** @param {Rules} rules @param {any} saved @returns {Table} */
export function upgradeTable(rules, saved) {
  if ("tray" in saved) return saved;
  const old = "aim" in saved ? saved : fromFormat2(saved);
  const players = old.players.map((/** @type {any} */ player) => playerFrom(rules, player));
  const table = { ...newTable(rules, players), aim: old.aim };
  table.first = firstGiven(table, old.turn);
  table.tray = trayFrom(old, wholeTurn(rules, table, old.turn));
  return table;
}

/** It had a log beside each card, and did not say which plays were advised. @param {any} saved */
function fromFormat2({ players, toWin, keeps, ...rest }) {
  const advised = (/** @type {Move} */ move) => ({ ...move, aided: true });
  const upgraded = players.map((/** @type {any} */ player, /** @type {number} */ seat) => {
    /** @type {OldTurn[]} */
    const log = player.log;
    const turns = Object.keys(player.card).map((box) => {
      const moves = log.find((turn) => turn.box === box)?.moves ?? [];
      return { box, moves: moves.map(advised) };
    });
    return { ...player, id: `${UPGRADED}-${seat}`, turns };
  });
  return { ...rest, players: upgraded, keeps: keeps.map(advised), aim: toWin ? "win" : "points" };
}

/** @param {Rules} rules @param {any} old @returns {Player} */
function playerFrom(rules, { id, name, card, turns, saved, target, isLinked }) {
  /** @type {OldTurn[]} */
  const played = turns;
  const placeOf = (/** @type {string} */ box) => played.findIndex((turn) => turn.box === box);
  const written = writtenFrom(rules, card);
  written.scores.sort((one, other) => placeOf(one.box) - placeOf(other.box));
  for (const score of written.scores) {
    score.moves = structuredClone(played[placeOf(score.box)]?.moves ?? []);
    Object.assign(score.moves.at(-1) ?? {}, { action: `score ${score.box}` }); // format 3 left it as it was after a move
  }
  placeMarks(rules, written);
  return { id, name, ...written, saved, target, isLinked };
}

/** Give each bonus to the score whose dice earned or spent it, where those are known. @param {Rules} rules @param {Written} written */
function placeMarks(rules, { scores, unplaced }) {
  for (const [place, score] of scores.entries()) {
    const last = score.moves.at(-1);
    if (!last) continue;
    const card = cardAfter(rules, { scores, unplaced: NOTHING_UNPLACED }, place);

    const extra = extraOf(rules, { ...score, isExtra: true });
    if (extra <= unplaced.extra && rules.isExtraYahtzee(card, last.dice) && rules.yahtzeeScored(card)) {
      score.isExtra = true;
      unplaced.extra -= extra;
    }
    if (last.rerolls === 0 && unplaced.bonusRolls > 0) {
      score.spendsBonusRoll = true;
      unplaced.bonusRolls -= 1;
    }
  }
}

/** @param {any} old @param {number} whole The rerolls that the mover's turn began with. @returns {Tray} */
function trayFrom({ players, turn, dice, kept, held, rerolls, keeps, announced, hand }, whole) {
  /** @type {Move[]} */
  const moves = keeps;
  const help = { aided: moves.find((move) => announcedBy(move.action))?.aided ?? true };
  return {
    dice,
    kept,
    held,
    made: whole - rerolls,
    hand,
    keeps: moves.filter((move) => keptBy(move.action)).map((move) => ({ ...move, made: whole - move.rerolls })),
    announcement: announced ? { player: players[turn].id, box: announced, help } : undefined,
    erased: [],
  };
}

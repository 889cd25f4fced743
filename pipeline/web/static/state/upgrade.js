// A table as an earlier release saved it.

import { newId } from "./history.js";
import { turnsOf } from "./turns.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Move } from "../engine/types.js" */
/** @import { Table } from "./table.js" */

const UPGRADED = newId(); // so that an old game has one id in every step of its undo

/** @param {Rules} rules @param {any} saved @returns {Table} */
export function upgradeTable(rules, saved) {
  if ("starter" in saved) return fromFormat3(rules, saved);
  return "aim" in saved ? saved : fromFormat2(rules, saved);
}

/** It had a log beside each card, and did not say which plays were advised. @param {Rules} rules @param {any} saved */
function fromFormat2(rules, { players, toWin, keeps, ...rest }) {
  const advised = (/** @type {Move} */ move) => ({ ...move, aided: true });
  const upgraded = players.map((/** @type {any} */ { name, card, log, saved, target }, /** @type {number} */ seat) => {
    const turns = turnsOf(rules, card).map(({ box }) => ({
      box,
      moves: (log.find((/** @type {any} */ turn) => turn.box === box)?.moves ?? []).map(advised),
    }));
    return { id: `${UPGRADED}-${seat}`, name, card, turns, saved, target };
  });
  return { ...rest, players: upgraded, keeps: keeps.map(advised), aim: toWin ? "win" : "points" };
}

/** Its cards followed from its turns, among which were emptied ones that nobody could see. @param {Rules} rules @param {any} saved */
function fromFormat3(rules, { players, starter: _, ...rest }) {
  const upgraded = players.map((/** @type {any} */ player) => {
    const turns = [];
    let left = rules.bonusRolls;
    for (const { box, moves, spends } of player.turns) {
      if (!box) continue;
      const inItsBox = moves.length ? moves.with(-1, { ...moves.at(-1), action: `score ${box}` }) : [];
      turns.push({ box, moves: inItsBox, bonusRolls: rules.bonusRolls ? left : undefined });
      left = Math.max(0, left - Number(spends));
    }
    return { ...player, turns };
  });
  return { ...rest, players: upgraded };
}

// A table as a log, and as a link.

import { cardText } from "./rules.js";
import { query } from "./source.js";
import { nameOf, newPlayer, newTable, startTurn } from "./table.js";
import { range } from "./words.js";

/** @import { Rules } from "./rules.js" */
/** @import { Player, Table } from "./table.js" */

const TABLE_PARAMETERS = ["name", "card", "start", "player", "dice", "rerolls", "target"];

/** Return a cell of CSV that a spreadsheet will take for text. @param {string | number} value */
function cell(value) {
  const text = String(value).replace(/^[=+\-@]/, "'$&");
  return /[",;|\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A row states the card wherever that was changed by hand, and a last row does so alone. @param {Player} player */
function logRows({ log, card, edited }) {
  const rows = log.flatMap((turn) =>
    turn.moves.map(({ dice, action, rerolls }, i) => ({
      dice: dice.join(" "),
      action,
      rerolls: String(rerolls),
      card: i === 0 && turn.edited ? turn.card || "none" : "",
    })),
  );
  if (edited && rows.length) rows.push({ dice: "", action: "", rerolls: "", card: cardText(card) || "none" });
  return rows;
}

/** Return every player's decisions as a log that `rollbook review` reads. @param {Rules} rules @param {Table} table */
export function logText(rules, table) {
  const rows = table.players.flatMap((player, index) =>
    logRows(player).map((row) => [nameOf(table, index), row.dice, row.action, rules.game, row.rerolls, row.card]),
  );
  const lines = [["player", "dice", "action", "game", "rerolls", "card"], ...rows];
  return lines.map((line) => `${line.map(cell).join(",")}\n`).join("");
}

/** @param {Rules} rules @param {Table} table */
export function linkTo(rules, table) {
  const { players, turn, dice, rerolls } = table;
  return `?${query({
    game: rules.game,
    name: range(players.length).map((index) => nameOf(table, index)),
    card: players.map((player) => cardText(player.card)),
    start: rules.sent.save_rerolls ? players.map((player) => String(rules.rerolls + player.saved)) : null,
    player: turn,
    dice: dice.join(""),
    rerolls,
    target: players[turn].target,
  })}`;
}

/** Return the faces in an address. @param {URLSearchParams} link @param {number} most */
export const linkedDice = (link, most) => ((link.get("dice") ?? "").match(/[1-6]/g) ?? []).slice(0, most).map(Number);

/** Return a whole number from an address, or else the nearest allowed. @param {string | null} text @param {number} most */
const within = (text, most) => Math.max(0, Math.min(Number.parseInt(text ?? "", 10) || 0, most));

/**
 * The action that lays the table as a link describes it.
 * @param {Rules} rules @param {Table} table @param {URLSearchParams} link
 */
export function openLink(rules, table, link) {
  if (!TABLE_PARAMETERS.some((name) => link.has(name))) return null;
  const before = linkTo(rules, table);
  const [names, cards, starts] = ["name", "card", "start"].map((name) => link.getAll(name));
  const players = range(Math.max(1, names.length, cards.length)).map((index) => {
    const card = rules.readCard(cards[index] ?? "");
    const saved = within(String(Number(starts[index]) - rules.rerolls), rules.mostSaved(card));
    return { ...newPlayer(names[index] ?? ""), card, saved, edited: true };
  });
  const turn = within(link.get("player"), players.length - 1);
  players[turn].target = within(link.get("target"), Number.MAX_SAFE_INTEGER) || null;

  Object.assign(table, newTable(rules, players, turn));
  if (rules.isFull(players[turn].card)) {
    startTurn(rules, table, turn);
  } else {
    table.dice = linkedDice(link, rules.dice);
    const most = rules.turnRerolls(players[turn].card) + rules.mostSaved(players[turn].card);
    if (link.has("rerolls")) table.rerolls = within(link.get("rerolls"), most);
  }
  return linkTo(rules, table) === before ? null : "A position was opened from a link"; // null keeps the log
}

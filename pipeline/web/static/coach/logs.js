// A game as the rows of a log, which `rollbook review` reads too.

import { after, turnOn } from "../engine/match.js";
import { Refusal } from "../engine/refusal.js";
import { placesOf } from "../engine/rules.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Move } from "../engine/types.js" */

/**
 * @typedef {[dice: string, action: string, rerolls: number | null, aided: number, card: string]} Row
 * One decision. `aided` is 1 if it was hinted, advised or undone. `card` is given where it does not follow from the rows
 * above, and a last row may have nothing else.
 *
 * @typedef {{ id?: string, date?: string, player: string, rows: Row[] }} Logged
 */

const FORMULA = /^[=+\-@]/;

/** @param {Move} move @returns {Row} */
export const rowOf = ({ dice, action, rerolls, aided }, card = "") => [
  dice.join(" "),
  action,
  rerolls,
  aided ? 1 : 0,
  card,
];

/** Return a game's decisions, each with its card, and the card that it ends on. @param {Rules} rules @param {Row[]} rows */
export function replay(rules, rows) {
  let now = turnOn(rules, {});
  const moves = [];
  for (const [faces, action, rerolls, aided, card] of rows) {
    if (card) now = turnOn(rules, rules.readCard(card), Math.max(0, now.rerolls - rules.turnRerolls(now.card)));
    if (!faces && !action) continue;
    const dice = (faces.match(/\d/g) ?? []).map(Number);
    if (
      dice.length !== rules.dice ||
      dice.some((face) => face < 1 || face > 6) ||
      placesOf(now.kept, dice).includes(-1)
    ) {
      throw new Refusal(`The dice cannot be ${faces}.`);
    }
    const move = { card: now.card, dice, rerolls: rerolls ?? now.rerolls, action, aided: Boolean(aided) };
    if (!(move.rerolls <= rules.turnRerolls(now.card) + rules.mostSaved(now.card)))
      throw new Refusal("It has too many rerolls.");
    moves.push(move);
    now = after(rules, move, action);
  }
  return { moves, card: now.card };
}

/** Return a cell of CSV that a spreadsheet will take for text. @param {string | number | null} value */
function cell(value) {
  const text = String(value ?? "").replace(FORMULA, "'$&");
  return /[",;|\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {Rules} rules @param {Logged[]} games */
export function logText(rules, games) {
  const isDated = games.some((game) => game.id);
  const lines = games.flatMap(({ id = "", date = "", player, rows }) =>
    rows.map(([dice, action, rerolls, aided, card]) => {
      const cells = [player, dice, action, rules.game, rerolls, card, aided ? "true" : ""];
      return isDated ? [id, date, ...cells] : cells;
    }),
  );
  const header = [...(isDated ? ["id", "date"] : []), "player", "dice", "action", "game", "rerolls", "card", "aided"];
  return [header, ...lines].map((line) => `${line.map(cell).join(",")}\n`).join("");
}

/** Return the cells of CSV, which a spreadsheet may have saved with semicolons or tabs. @param {string} text */
function cellsOf(text) {
  const delimiter = text.match(/[,;\t]/)?.[0] ?? ",";
  const pattern = new RegExp(`(?:"((?:[^"]|"")*)"|([^${delimiter}\\r\\n]*))(${delimiter}|\\r\\n?|\\n|$)`, "g");
  /** @type {string[][]} */
  const lines = [[]];
  for (const [, quoted, plain, end] of text.matchAll(pattern)) {
    const content = (quoted?.replaceAll('""', '"') ?? plain).trim();
    lines.at(-1)?.push(content.startsWith("'") && FORMULA.test(content.slice(1)) ? content.slice(1) : content);
    if (end !== delimiter) lines.push([]);
  }
  return lines;
}

/**
 * Read a log that has an id and a date for each game, as a history and `rollbook play --log` do.
 * @param {Rules} rules @param {string} text @param {string} anybody The player, where it names none.
 */
export function readLog(rules, text, anybody) {
  const [header, ...lines] = cellsOf(text);
  const names = header.map((name) => name.toLowerCase());
  const missing = ["id", "date", "dice", "action", "game"].filter((name) => !names.includes(name));
  if (missing.length) throw new Refusal(`This is not a downloaded history: it has no column ${missing.join(" or ")}.`);

  /** @type {Map<string, Required<Logged>>} */
  const games = new Map();
  for (const [index, line] of lines.entries()) {
    if (line.every((each) => !each)) continue;
    const { id, date, player, dice, action, game, rerolls, aided, card } = Object.fromEntries(
      names.map((name, place) => [name, line[place] ?? ""]),
    );
    const refusal = (/** @type {string} */ problem) => new Refusal(`Line ${index + 2}: ${problem}`);
    if (game !== rules.game) throw refusal(`this is a game of ${game}. Choose that game at the top of the page first.`);
    if (!id) throw refusal("the id is missing.");
    if (!/^\d{4}-\d\d-\d\d/.test(date) || Number.isNaN(Date.parse(date)))
      throw refusal(`${date} is not a date such as 2025-12-31.`);
    if (!/^\d*$/.test(rerolls ?? "")) throw refusal(`${rerolls} is not a number of rerolls.`);
    if (!/^(true|false|1|0|)$/i.test(aided ?? "")) throw refusal(`aided is ${aided}, and not true or false.`);

    const [key, when] = [JSON.stringify([id, player]), new Date(date).toISOString()];
    const own = /^\d+$/.test(id) ? `${id} of ${when}` : id; // every log from the terminal has a game 1
    const logged = games.get(key) ?? { id: own, date: when, player: player || anybody, rows: [] };
    logged.rows.push([dice, action, rerolls ? Number(rerolls) : null, /^(true|1)$/i.test(aided) ? 1 : 0, card ?? ""]);
    games.set(key, logged);
  }
  return inTheirOrder([...games.values()]);
}

/** Set games of the same date a millisecond apart, since the history is sorted by date alone. @param {Required<Logged>[]} games */
function inTheirOrder(games) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return games.map((game) => {
    const earlier = seen.get(game.date) ?? 0;
    seen.set(game.date, earlier + 1);
    return { ...game, date: new Date(Date.parse(game.date) + earlier).toISOString() };
  });
}

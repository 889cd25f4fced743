// A game as the rows of a log, which `rollbook review` reads too.

import { endsTheTurn, placesOf, scoredBy } from "../engine/actions.js";
import { readCells } from "../engine/card-text.js";
import { after, turnOn } from "../engine/match.js";
import { Refusal } from "../engine/refusal.js";
import { t } from "../text/messages.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Move, Position, Verdict } from "../engine/types.js" */

/**
 * @typedef {[dice: string, action: string, rerolls: number | null, aided: number, card: string, verdict?: Verdict, hand?: boolean]} Row
 * One decision. `aided` is 1 if it was hinted, advised or undone. `card` is given where it does not follow from the rows
 * above, and a last row may have nothing else.
 *
 * @typedef {{ name: string, total: number } | { strength: string, total: number }} Opponent A person, or the computer.
 * @typedef {{ id?: string, date?: string, player: string, rows: Row[], opponents?: Opponent[] }} Logged
 * @typedef {Logged & { id: string, date: string }} Dated
 */

const TURNS_WITHOUT_A_KEEP = 3; // fewer may well have been scored from their first rolls
const FORMULA = /^[=+\-@]/;
// biome-ignore format: one line
const COLUMNS = /** @type {const} */ (["id", "date", "player", "dice", "action", "game", "rerolls", "card", "aided", "goal_best", "goal_loss", "hand", "opponents"]);
// Excel saves these in its own language. pipeline/files/cells.py has the same words.
const TRUE = /^(true|t|yes|y|1|wahr|sant|vrai|verdadero)$/i;
const FALSE = /^(false|f|no|n|0|falsch|falskt|faux|falso|)$/i;

/** @param {string} dice As a row has them. */
export const facesIn = (dice) => (dice.match(/\d/g) ?? []).map(Number);

/** @param {Move} move @returns {Row} */
export function rowOf({ dice, action, rerolls, aided, verdict, hand }, card = "") {
  /** @type {Row} */
  const row = [dice.join(" "), action, rerolls, aided ? 1 : 0, card];
  if (verdict) row[5] = verdict;
  if (hand !== undefined) row[6] = hand;
  return row;
}

/**
 * Add to a row what the rows above say. Where rolls are left out, so may an announcement be.
 * @param {Rules} rules
 * @param {Position} now
 * @param {Position} written
 * @param {string} action
 * @returns {Position}
 */
function positionOfRow(rules, now, written, action) {
  const skipsRolls = written.rerolls < now.rerolls;
  const position = { ...written, announced: now.announced, hand: written.hand ?? (skipsRolls ? undefined : now.hand) };
  const box = rules.boxNamed(scoredBy(action));
  const wasAnnounced = skipsRolls && rules.announceable(now.card).includes(box) && !rules.outcomes(position).has(box);
  return wasAnnounced ? { ...position, announced: now.announced ?? rules.boxes[box].name } : position;
}

/** Return a game's decisions, each with its card, and the card that it ends on. @param {Rules} rules @param {Row[]} rows @param {Position["card"]} [start] */
export function replay(rules, rows, start = {}) {
  let now = turnOn(rules, start);
  const moves = [];
  for (const [faces, action, rerolls, aided, card, verdict, hand] of rows) {
    if (card) now = turnOn(rules, readCells(rules, card), Math.max(0, now.rerolls - rules.turnRerolls(now.card)));
    if (!faces && !action) continue;
    const dice = facesIn(faces);
    const isARoll = dice.length === rules.dice && dice.every((face) => face >= 1 && face <= 6);
    const hasTheKept = !placesOf(now.kept, dice).includes(-1);
    if (!isARoll || !hasTheKept) throw new Refusal(t("The dice cannot be {dice}.", { dice: faces }));
    const position = positionOfRow(rules, now, { card: now.card, dice, rerolls: rerolls ?? now.rerolls, hand }, action);
    const move = { ...position, action, aided: Boolean(aided), verdict };
    if (!(move.rerolls <= rules.turnRerolls(now.card) + rules.mostSaved(now.card)))
      throw new Refusal(t("It has too many rerolls."));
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
  const records = games.flatMap(({ id, date, player, rows, opponents }) =>
    rows.map(([dice, action, rerolls, aided, card, verdict, hand], place) => ({
      id,
      date,
      player,
      dice,
      action,
      game: rules.game,
      rerolls,
      card,
      aided: aided ? "true" : "",
      goal_best: verdict?.best,
      goal_loss: verdict?.loss,
      hand: hand?.toString(),
      opponents: place === 0 && opponents?.length ? JSON.stringify(opponents) : undefined,
    })),
  );
  const header = COLUMNS.filter((column) => records.some((record) => record[column] !== undefined));
  const lines = records.map((record) => header.map((column) => record[column] ?? ""));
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

const ISO_DATE = /^(\d{4}-\d\d-\d\d)([T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?$/;

/** A day with no time is taken for noon where the player is, so that it shows as that day. @param {string} date */
function momentOf(date) {
  const [, day, time = "T12:00"] = date.match(ISO_DATE) ?? [];
  const moment = new Date(day + time.replace(" ", "T"));
  const isInTheCalendar = new Date(day).toJSON()?.startsWith(day); // the 30th of February would be read as March
  if (!isInTheCalendar || !moment.toJSON()) throw new Refusal(t("{date} is not a date such as 2025-12-31.", { date }));
  return moment.toISOString();
}

/** @param {Record<string, string>} cells @returns {Row} */
function rowFrom({ dice, action, rerolls = "", aided = "", card = "", goal_best = "", goal_loss = "", hand = "" }) {
  const loss = Number(goal_loss.replace(",", "."));
  const unreadable = [
    !/^\d*$/.test(rerolls) && `rerolls: ${rerolls}`,
    !TRUE.test(aided) && !FALSE.test(aided) && `aided: ${aided}`,
    !TRUE.test(hand) && !FALSE.test(hand) && `hand: ${hand}`,
    !(loss >= 0) && `goal_loss: ${goal_loss}`,
  ].find(Boolean);
  if (unreadable) throw new Refusal(t("“{cell}” cannot be read.", { cell: unreadable }));
  /** @type {Row} */
  const row = [dice, action, rerolls ? Number(rerolls) : null, Number(TRUE.test(aided)), card];
  if (goal_best) row[5] = { best: goal_best, loss };
  if (hand) row[6] = TRUE.test(hand);
  return row;
}

/** @param {string} text @returns {Opponent[]} */
function opponentsIn(text) {
  try {
    return JSON.parse(text).map((/** @type {any} */ { name, strength, total }) => {
      if (!Number.isInteger(total)) throw new TypeError();
      return strength ? { strength: String(strength), total } : { name: String(name), total };
    });
  } catch {
    throw new Refusal(t("“{cell}” cannot be read.", { cell: `opponents: ${text}` }));
  }
}

/**
 * Read a log as the page or `rollbook play --log` writes it. An empty id, player or date repeats the one above, and a
 * player's row after a full card begins their next game. A game with no date is of today.
 * @param {Rules} rules
 * @param {string} text
 * @param {string} anybody The player, where it names none.
 */
export function readLog(rules, text, anybody) {
  const [header, ...lines] = cellsOf(text);
  const names = header.map((name) => name.toLowerCase());
  const missing = ["dice", "action", "game"].filter((name) => !names.includes(name));
  if (missing.length)
    throw new Refusal(t("This is not a log of rollbook's: it has no column {name}.", { name: missing[0] }));

  /** @type {Dated[]} */
  const games = [];
  /** By id and player. @type {Map<string, Dated>} */
  const latest = new Map();
  const above = { id: "", player: anybody, date: new Date().toISOString() };

  /** @param {Record<string, string>} cells */
  function take(cells) {
    if (cells.game !== rules.game) {
      const { game } = cells;
      throw new Refusal(t("This is a game of {game}. Choose that game in the menu first.", { game }));
    }
    for (const name of /** @type {const} */ (["id", "player", "date"])) above[name] = cells[name] || above[name];
    const key = JSON.stringify([above.id, above.player]);
    const date = momentOf(above.date);
    let game = latest.get(key);
    if (!game || (cells.action && isFinished(rules, game.rows))) {
      const id = (!game && above.id) || String(games.length + 1);
      const ownId = /^\d+$/.test(id) ? `${id} of ${date}` : id; // every log from the terminal has a game 1
      game = { id: ownId, date, player: above.player, rows: [] };
      games.push(game);
      latest.set(key, game);
    }
    game.rows.push(rowFrom(cells));
    if (cells.opponents) game.opponents = opponentsIn(cells.opponents);
  }

  for (const [index, line] of lines.entries()) {
    try {
      if (line.some(Boolean)) take(Object.fromEntries(names.map((name, place) => [name, line[place] ?? ""])));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(t("Line {line}: {problem}", { line: index + 2, problem: error.message }));
    }
  }
  return inTheirOrder(games.map((game) => ({ ...game, rows: withTheirRolls(rules, game.rows) })));
}

/** Whether some rows have filled every box. @param {Rules} rules @param {Row[]} rows */
function isFinished(rules, rows) {
  const restated = rows.findLastIndex(([, , , , card]) => card);
  const filled = restated < 0 ? 0 : rules.filled(readCells(rules, rows[restated][4])).length;
  const scores = rows.slice(Math.max(restated, 0)).filter(([, action]) => endsTheTurn(action));
  return filled + scores.length >= rules.boxes.length;
}

/**
 * A game that has no keep, and does not say which roll its dice are, holds each turn's final dice.
 * @param {Rules} rules @param {Row[]} rows @returns {Row[]}
 */
function withTheirRolls(rules, rows) {
  const decisions = rows.filter(([, action]) => action);
  const showsItsRolls = decisions.some(([, action, rerolls]) => rerolls !== null || !endsTheTurn(action));
  if (showsItsRolls || decisions.length < TURNS_WITHOUT_A_KEEP) return rows;
  const left = Number(rules.bonusRolls > 0); // no bonus roll is taken to be spent
  return rows.map(([dice, action, , ...rest]) => [dice, action, left, ...rest]);
}

/** Set games of the same date a millisecond apart, since the history is sorted by date alone. @param {Dated[]} games */
function inTheirOrder(games) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return games.map((game) => {
    const earlier = seen.get(game.date) ?? 0;
    seen.set(game.date, earlier + 1);
    return { ...game, date: new Date(Date.parse(game.date) + earlier).toISOString() };
  });
}

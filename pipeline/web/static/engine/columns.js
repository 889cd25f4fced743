// The rules of a game with columns, as pipeline/columns/ has them in card.py and match.py.

import { range, sum } from "./lists.js";
import { EXTRA_BONUS, Rules, squeezed } from "./rules.js";

/** @import { Card, Column, GameRules, Outcome, Position } from "./types.js" */

/** @typedef {(number | undefined)[]} Points Those of one column, with none for an open box. */

const LAST_TIMING = 2;
const MOST_EXTRAS = 24; // bonuses that the sheet offers to write

/** @param {GameRules} sent */
export const rulesOf = (sent) => (sent.columns ? new ColumnRules(sent, sent.columns) : new Rules(sent));

/** @param {Column} column */
export const isAnnounced = ({ only }) => Boolean(only?.startsWith("announced"));

/** Whether a box takes a 0 whatever the dice. @param {Column} column @param {number} timing @param {boolean} hand */
export const misses = ({ only }, timing, hand) => (only === "first_roll" && timing > 0) || (only === "hand" && !hand);

/** A box goes by any name of its column and any of its own, in either order. @param {Column} column @param {string[]} names */
const spellingsIn = (column, names) =>
  column.spellings.flatMap((own) => names.flatMap((name) => [own + name, name + own, `${name}in${own}`]));

/** A box is known by its place among those of all the columns, and a row by its place in one. */
export class ColumnRules extends Rules {
  /** @type {Map<number, Outcome[][]>} */
  #byRow = new Map();

  /** @param {GameRules} sent @param {Column[]} columns */
  constructor(sent, columns) {
    super(sent);
    this.columns = columns;
    this.hasChances = false;
    this.heedsHand = columns.some(({ only }) => only?.includes("hand"));
    this.key = `${this.key} in ${columns.map((column) => column.name).join(" ")}`;
    this.boxes = columns.flatMap((column) =>
      this.rows.map((box, row) => ({
        ...box,
        name: `${column.name}.${box.name}`,
        title: `${box.title} (${column.title})`,
        possible: column.possible[row],
        spellings: spellingsIn(column, box.spellings.map(squeezed)),
      })),
    );
  }

  /** @param {Card} card @returns {Points[]} */
  pointsByColumn(card) {
    const points = this.boxes.map((box) => card[box.name]);
    return this.columns.map((_, column) => points.slice(column * this.rows.length, (column + 1) * this.rows.length));
  }

  /** @param {Points} points @param {number} column */
  sumsOf(points, column) {
    const upperTotal = sum(points.map((each = 0, row) => (this.rows[row].upper ? each : 0)));
    const [high, low, factor] = (this.sent.spread ?? []).map((row) => points[row]);
    const isComplete = high !== undefined && low !== undefined && factor !== undefined;
    const spread = isComplete ? (high && low ? Math.max(high - low, 0) * factor : 0) : undefined;
    const [bonus, written] = [this.bonusFor(upperTotal), sum(points.map((each = 0) => each))];
    const total = written - (high ?? 0) - (low ?? 0) + (spread ?? 0) + bonus;
    return { upperTotal, bonus, spread, total: this.columns[column].times * total };
  }

  /** @param {Card} card @param {number} column */
  sums(card, column) {
    return this.sumsOf(this.pointsByColumn(card)[column], column);
  }

  /** @param {Card} card */
  upperBonus(card) {
    const bonuses = this.pointsByColumn(card).map((points, column) => this.sumsOf(points, column).bonus);
    return sum(bonuses.map((bonus, column) => this.columns[column].times * bonus));
  }

  /** @param {Card} card */
  points(card) {
    const totals = this.pointsByColumn(card).map((points, column) => this.sumsOf(points, column).total);
    return sum(totals) - this.upperBonus(card) + (card[EXTRA_BONUS] ?? 0);
  }

  /** @param {number} open The boxes that are. */
  rerollsWith(open) {
    return open > 1 ? this.rerolls : (this.sent.last_turn_rerolls ?? this.rerolls);
  }

  /** @param {Card} card */
  turnRerolls(card) {
    return this.rerollsWith(this.boxes.length - this.filled(card).length);
  }

  /** Return the rows that a column's order allows next. @param {Points} points @param {number} column */
  nextRows(points, column) {
    const [open, { order }] = [range(points.length).filter((row) => points[row] === undefined), this.columns[column]];
    return order === "down" ? open.slice(0, 1) : order === "up" ? open.slice(-1) : open;
  }

  /** @param {Card} card */
  fillable(card) {
    const rows = this.pointsByColumn(card).map((points, column) => this.nextRows(points, column));
    return rows.flatMap((own, column) => own.map((row) => column * this.rows.length + row));
  }

  /** @param {number} box */
  columnOf(box) {
    return this.columns[Math.floor(box / this.rows.length)];
  }

  /** @param {Card} card */
  announceable(card) {
    return this.fillable(card).filter((box) => isAnnounced(this.columnOf(box)));
  }

  /** @param {Position} position */
  mustAnnounce({ card, announced }) {
    return !announced && !this.isFull(card) && this.announceable(card).length === this.fillable(card).length;
  }

  /** Return each row's outcomes, as they hold with the columns laid over one another. @param {Points[]} byColumn */
  outcomesByRow(byColumn) {
    const { yahtzee_box } = this.sent;
    const isScored = this.remembersYahtzee && yahtzee_box !== null && byColumn.every((points) => points[yahtzee_box]);
    let bits = Number(isScored);
    for (let row = 0; row < this.rows.length; row++) {
      if (byColumn.every((points) => points[row] !== undefined)) bits += 2 ** (row + 1);
    }
    let found = this.#byRow.get(bits);
    if (!found) {
      const outcomes = this.outcomesOn(BigInt(bits));
      found = this.rows.map((_, row) => outcomes.filter((outcome) => outcome.box === row));
      this.#byRow.set(bits, found);
    }
    return found;
  }

  /** @param {number} rollsBefore */
  timingOf(rollsBefore) {
    return Math.min(rollsBefore, LAST_TIMING);
  }

  /** @param {Position} position */
  outcomes(position) {
    const { card, dice, rerolls, announced } = position;
    const [timing, roll] = [this.timingOf(Math.max(0, this.turnRerolls(card) - rerolls)), this.rollId(dice)];
    const hand = timing === 0 || Boolean(position.hand);
    const mayTake = (/** @type {Column} */ column) =>
      !isAnnounced(column) || (column.only === "announced or hand" && hand && !this.mustAnnounce(position));
    const boxes = announced
      ? [this.boxOf(`score ${announced}`)]
      : this.fillable(card).filter((box) => mayTake(this.columnOf(box)));

    /** @type {Map<number, Outcome>} */
    const outcomes = new Map();
    const byRow = this.outcomesByRow(this.pointsByColumn(card));
    for (const box of boxes) {
      const [column, own] = [this.columnOf(box), byRow[box % this.rows.length]];
      const outcome = own.find(({ timings, rolls }) => timings?.includes(timing) && rolls.includes(roll));
      if (!outcome) continue;
      const points = misses(column, timing, hand) ? 0 : outcome.points;
      outcomes.set(box, { ...outcome, box, points, extra: column.times * this.extraWith(points, outcome.extra) });
    }
    return outcomes;
  }

  /** Here order and announcing are overlooked too. @param {Position} position @param {string} name */
  outcomeIn(position, name) {
    return this.outcomes({ ...position, announced: name }).get(this.boxOf(`score ${name}`));
  }

  /** @param {Card} card @param {number[]} dice @param {string} name */
  extraFor(card, dice, name) {
    return this.outcomeIn({ card, dice, rerolls: 0 }, name)?.extra ?? 0;
  }

  /** @param {Card} card @param {number[]} dice */
  isExtraYahtzee(card, dice) {
    const { yahtzee_box, extra_yahtzees } = this.sent;
    const isFilled =
      yahtzee_box !== null && this.pointsByColumn(card).every((points) => points[yahtzee_box] !== undefined);
    return isFilled && extra_yahtzees.includes(this.rollId(dice));
  }

  isForced() {
    return false;
  }

  /** @param {string} cell */
  choicesFor(cell) {
    if (cell !== EXTRA_BONUS) return super.choicesFor(cell);
    return range(MOST_EXTRAS).map((count) => (count + 1) * this.sent.extra_bonus);
  }

  /** Those are a box that was filled out of its column's order, and a bonus with no Yahtzee. @param {Card} card */
  unearned(card) {
    const [byColumn, { yahtzee_box }] = [this.pointsByColumn(card), this.sent];
    const outOfOrder = byColumn.flatMap((points, column) => {
      const [{ order }, [next]] = [this.columns[column], this.nextRows(points, column)];
      const row = points.findIndex((each, at) => each !== undefined && (order === "down" ? at > next : at < next));
      return order && row >= 0 ? [this.boxes[column * this.rows.length + row].name] : [];
    });
    const isScored = yahtzee_box !== null && byColumn.every((points) => points[yahtzee_box]);
    return card[EXTRA_BONUS] && !isScored ? [...outOfOrder, EXTRA_BONUS] : outOfOrder;
  }
}

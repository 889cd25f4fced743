// The rules of play, as pipeline/game/ has them in card.py and moment.py. The page holds no rule of any one game: it
// tests the conditions of the game's outcomes. A card without columns is taken to have one.
//
// A box is known by its place among those of all the columns, and a row by its place in one.

import { t } from "../text/messages.js";
import { ascending, scoredBy } from "./actions.js";
import { range, sum } from "./lists.js";

/** @import { Card, Column, GameRules, Outcome, Position } from "./types.js" */

/**
 * @typedef {(number | undefined)[]} Points Those of one column, with none for an open box.
 * @typedef {{ upperTotal: number, bonus: number, spread?: number, total: number }} Sums The total is multiplied.
 */

export const EXTRA_BONUS = "yahtzee_bonus";
export const BONUS_ROLLS = "bonus_rolls";

const YAHTZEE_SCORED = 1n; // the bits of a card are those of pipeline/rules/card_bits.py
const FIRST_ROLL = 1n << 48n;
const BONUS_ROLL = 1n << 49n;
const LAST_TIMING = 2;

/** @param {number} row */
const rowBit = (row) => 2n << BigInt(row);

/** @param {Column} column */
export const isAnnounced = ({ only }) => Boolean(only?.startsWith("announced"));

/** @param {Column} column */
export const canMiss = ({ only }) => only === "first_roll" || only === "hand" || only === "best";

/** Whether a box takes a 0 whatever the dice. @param {Column} column @param {number} timing @param {boolean} hand */
export const misses = ({ only }, timing, hand) => (only === "first_roll" && timing > 0) || (only === "hand" && !hand);

/** @param {GameRules} sent @returns {Column} */
function onlyColumn({ boxes, forced_order }) {
  const possible = boxes.map((box) => box.possible);
  const rows = range(boxes.length);
  const runs = forced_order ? [rows] : rows.map((row) => [row]);
  const order = forced_order ? "down" : null;
  return { name: "", title: "", times: 1, order, runs, only: null, possible, spellings: [] };
}

/** @param {GameRules} sent */
function spreadTitleOf({ boxes, spread, spread_gain }) {
  if (!spread || spread_gain === "both") return "";
  return spread.length > 2 ? t("Difference × {box}", { box: boxes[spread[2]].title }) : t("Difference");
}

export class Rules {
  /** Each outcome's condition: it holds if the tested bits are those that it needs. */
  #conditions;
  /** @type {Map<bigint, Outcome[]>} */
  #outcomesByBits = new Map();
  #boxesByName;

  /** @param {GameRules} sent */
  constructor(sent) {
    this.sent = sent;
    this.game = sent.game;
    this.title = sent.title;
    this.dice = sent.dice;
    this.rerolls = sent.rerolls;
    this.bonusRolls = sent.bonus_rolls ?? 0;

    /** Such a game is learned, and its sheet is a grid. */
    this.hasColumns = Boolean(sent.columns);
    this.columns = sent.columns ?? [onlyColumn(sent)];
    /** The boxes of one column. */
    this.rows = sent.boxes;
    this.boxes = this.columns.flatMap((column) =>
      this.rows.map((box, row) => ({
        ...box,
        name: column.name ? `${column.name}.${box.name}` : box.name,
        title: column.name ? `${box.title} (${column.title})` : box.title,
        possible: column.possible[row],
      })),
    );
    this.#boxesByName = new Map(this.boxes.map(({ name }, box) => [name, box]));

    /** Whether the page can work out the chance of a target, or of winning. */
    this.hasChances = !sent.save_rerolls;
    /** Whether it matters that all the dice were thrown. */
    this.heedsHand = this.columns.some(({ only }) => only?.includes("hand"));
    /** With columns, whether it matters which roll the dice are. */
    this.heedsTiming =
      this.columns.some(({ only }) => only === "first_roll") ||
      sent.outcomes.some(({ timings }) => timings && timings.length <= LAST_TIMING);
    /** Whether later play depends on the Yahtzee box holding its points. */
    this.remembersYahtzee = sent.outcomes.some((outcome) => BigInt(outcome.sets) & YAHTZEE_SCORED);

    /** That of the line on the sheet which has the spread, if there is one. */
    this.spreadTitle = spreadTitleOf(sent);

    const columnNames = sent.columns ? ["in", ...sent.columns.map((column) => column.name)] : [];
    /** A saved game is kept under this, so that it is not read by rules that have changed. */
    this.key = [sent.game, sent.dice, sent.rerolls, ...this.rows.map((box) => box.name), ...columnNames].join(" ");

    this.#conditions = new Map(
      sent.outcomes.map((outcome) => {
        const needs = BigInt(outcome.needs);
        return [outcome, { needs, tested: needs | BigInt(outcome.bars) }];
      }),
    );
  }

  // Boxes

  /** Return a box's index, or -1 if the card has no such box. @param {string | undefined} name */
  boxNamed(name) {
    return this.#boxesByName.get(name ?? "") ?? -1;
  }

  /** @param {number} box */
  rowOf(box) {
    return box % this.rows.length;
  }

  /** @param {number} box */
  columnOf(box) {
    return this.columns[Math.floor(box / this.rows.length)];
  }

  /** @param {number} column @param {number} row */
  boxAt(column, row) {
    return column * this.rows.length + row;
  }

  /** Whether a row's points count as they stand, and not only in the spread. @param {number} row */
  countsItself(row) {
    return this.sent.spread_gain === "both" || !this.sent.spread?.slice(0, 2).includes(row);
  }

  /** Whether a row is one of a pair, of which the second takes a 0 unless high is then above low. @param {number} row */
  isLimited(row) {
    return this.sent.spread_gain === "both" && Boolean(this.sent.spread?.includes(row));
  }

  /** Whether so many points in one box of such a pair would leave high no higher than low. @param {Card} card @param {number} box @param {number} points */
  breaksItsLimit(card, box, points) {
    const row = this.rowOf(box);
    if (!this.isLimited(row)) return false;
    const pointsIn = (/** @type {number} */ each) => (each === row ? points : card[this.boxes[box - row + each].name]);
    const [high, low] = (this.sent.spread ?? []).map(pointsIn);
    return high > 0 && low > 0 && high <= low;
  }

  /** Whether a box's column takes only the best, and these points are not that. @param {number} box @param {number} points */
  isShortOfBest(box, points) {
    return this.columnOf(box).only === "best" && !this.boxes[box].possible.includes(points);
  }

  /** @param {string} cell A box's name, EXTRA_BONUS or BONUS_ROLLS. */
  titleOf(cell) {
    if (cell === BONUS_ROLLS) return t("Bonus rolls left");
    if (cell === EXTRA_BONUS) return t("{box} bonus", { box: this.rows[this.sent.yahtzee_box ?? 0].title });
    return this.boxes[this.boxNamed(cell)]?.title ?? cell;
  }

  // A card

  /** @param {Card} card */
  filled(card) {
    return range(this.boxes.length).filter((box) => Object.hasOwn(card, this.boxes[box].name));
  }

  /** @param {Card} card */
  openCount(card) {
    return this.boxes.length - this.filled(card).length;
  }

  /** @param {Card} card */
  isFull(card) {
    return this.openCount(card) === 0;
  }

  /** @param {Card} card @returns {Points[]} */
  pointsByColumn(card) {
    return this.columns.map((_, column) => this.rows.map((_, row) => card[this.boxes[this.boxAt(column, row)].name]));
  }

  /** Return the sums at the foot of a column. @param {Points} points @param {number} column @returns {Sums} */
  sumsOf(points, column) {
    const upperTotal = sum(points.map((each = 0, row) => (this.rows[row].upper ? each : 0)));
    const bonus = this.bonusFor(upperTotal);
    const spread = this.#spreadOf(points);
    const counted = sum(points.map((each = 0, row) => (this.countsItself(row) ? each : 0)));
    return { upperTotal, bonus, spread, total: this.columns[column].times * (counted + (spread ?? 0) + bonus) };
  }

  /** Return what a column's spread gains, once its boxes are filled. @param {Points} points */
  #spreadOf(points) {
    const written = (this.sent.spread ?? []).map((row) => points[row]);
    if (!this.spreadTitle || written.includes(undefined)) return undefined;
    const [high = 0, low = 0, factor = 1] = written;
    if (high === 0 || low === 0 || factor === 0) return 0;
    return factor * (this.sent.spread_gain === "signed" ? high - low : Math.max(high - low, 0));
  }

  /** The sums of each of a card's columns. @param {Card} card */
  sums(card) {
    return this.pointsByColumn(card).map((points, column) => this.sumsOf(points, column));
  }

  /** @param {number} upperTotal */
  bonusFor(upperTotal) {
    return this.sent.upper_bonuses.findLast((bonus) => upperTotal >= bonus.threshold)?.points ?? 0;
  }

  /** @param {Card} card */
  upperBonus(card) {
    return sum(this.sums(card).map(({ bonus }, column) => this.columns[column].times * bonus));
  }

  /** The upper bonuses, and those for extra Yahtzees. @param {Card} card */
  bonuses(card) {
    return this.upperBonus(card) + (card[EXTRA_BONUS] ?? 0);
  }

  /** @param {Card} card */
  total(card) {
    return sum(this.sums(card).map(({ total }) => total)) + (card[EXTRA_BONUS] ?? 0);
  }

  /** The total without the upper bonuses, which a value counts as still to come. @param {Card} card */
  points(card) {
    return this.total(card) - this.upperBonus(card);
  }

  /** Whether the Yahtzee box holds its points, in every column. @param {Card} card */
  yahtzeeScored(card) {
    const row = this.sent.yahtzee_box;
    return row !== null && this.pointsByColumn(card).every((points) => points[row]);
  }

  /** Return the rows that a column's order allows next. @param {(row: number) => boolean} isOpen @param {number} column */
  nextRows(isOpen, column) {
    const rows = this.columns[column].runs.flatMap((run) => run.find(isOpen) ?? []);
    return rows.sort((one, other) => one - other);
  }

  /** Return the open boxes that their columns' orders allow next. @param {Card} card */
  fillable(card) {
    const byColumn = this.pointsByColumn(card);
    const rows = byColumn.map((points, column) => this.nextRows((row) => points[row] === undefined, column));
    return rows.flatMap((own, column) => own.map((row) => this.boxAt(column, row)));
  }

  /** Return the card that an outcome leaves. @param {Card} card @param {Outcome} outcome */
  after(card, outcome) {
    const next = { ...card, [this.boxes[outcome.box].name]: outcome.points };
    if (outcome.extra) next[EXTRA_BONUS] = (card[EXTRA_BONUS] ?? 0) + outcome.extra;
    if (BigInt(outcome.needs) & BONUS_ROLL) next[BONUS_ROLLS] = this.bonusRollsLeft(card) - 1;
    return next;
  }

  /** The final score if every open box took its best. Jokers may not allow quite all of that. @param {Card} card */
  mostPossible(card) {
    const bits = this.bits(card);
    const row = this.sent.yahtzee_box;
    const isLost = row !== null && bits & rowBit(row) && !this.yahtzeeScored(card);
    const possible = this.sent.outcomes.filter(
      (each) => !(BigInt(each.bars) & bits || (isLost && BigInt(each.needs) & YAHTZEE_SCORED)),
    );
    const best = { ...card };
    let extras = 0;
    for (const [box, { name }] of this.boxes.entries()) {
      const own = possible.filter((each) => each.box === box);
      best[name] ??= Math.max(0, ...own.map((each) => each.points));
      extras += Math.max(0, ...own.map((each) => each.extra));
    }
    return this.total(best) + extras;
  }

  // Rerolls

  /** @param {Card} card */
  bonusRollsLeft(card) {
    return this.bonusRolls && (card[BONUS_ROLLS] ?? this.bonusRolls);
  }

  /** A card mentions its bonus rolls only once one is spent. @param {Card} card @param {number} left @returns {Card} */
  withBonusRolls({ [BONUS_ROLLS]: _, ...card }, left) {
    return left < this.bonusRolls ? { ...card, [BONUS_ROLLS]: left } : card;
  }

  /** The ordinary rerolls of a turn that starts with so many boxes open. @param {number} open */
  rerollsWith(open) {
    return open > 1 ? this.rerolls : (this.sent.last_turn_rerolls ?? this.rerolls);
  }

  /** The rerolls of a turn, with the bonus roll that it may spend, and without saved ones. @param {Card} card */
  turnRerolls(card) {
    return this.rerollsWith(this.openCount(card)) + Number(this.bonusRollsLeft(card) > 0);
  }

  /** @param {Card} card */
  mostSaved(card) {
    return this.sent.save_rerolls ? this.rerolls * this.filled(card).length : 0;
  }

  /** @param {Card} card @param {number} rerolls */
  keepSpendsBonusRoll(card, rerolls) {
    return rerolls === 1 && this.bonusRollsLeft(card) > 0;
  }

  /** @param {number} rerolls */
  adversaryMoves(rerolls) {
    return this.sent.adversary && rerolls > 0;
  }

  /** @param {number} rollsBefore */
  timingOf(rollsBefore) {
    return Math.min(rollsBefore, LAST_TIMING);
  }

  // A card as bits, which the conditions of outcomes test. A row is filled if it is in every column.

  /** @param {Card} card */
  bits(card) {
    const marks = range(this.bonusRolls - this.bonusRollsLeft(card)).map((spent) => this.rows.length + spent);
    return marks.reduce((bits, mark) => bits | rowBit(mark), this.overlaid(this.pointsByColumn(card)));
  }

  /** @param {Points[]} byColumn */
  overlaid(byColumn) {
    const { yahtzee_box } = this.sent;
    const isScored = this.remembersYahtzee && yahtzee_box !== null && byColumn.every((points) => points[yahtzee_box]);
    let bits = Number(isScored);
    for (let row = 0; row < this.rows.length; row++) {
      if (byColumn.every((points) => points[row] !== undefined)) bits += 2 ** (row + 1);
    }
    return BigInt(bits);
  }

  /** Return every way in which a turn can end on a card, in one column. @param {bigint} bits */
  outcomesOn(bits) {
    let outcomes = this.#outcomesByBits.get(bits);
    if (!outcomes) {
      outcomes = this.sent.outcomes.filter((outcome) => this.#holds(outcome, bits, ~(FIRST_ROLL | BONUS_ROLL)));
      this.#outcomesByBits.set(bits, outcomes);
    }
    return outcomes;
  }

  /**
   * Return the places of those of a card's outcomes that can be taken with so many rerolls left.
   * @param {Outcome[]} outcomes @param {bigint} bits @param {number} left
   */
  timely(outcomes, bits, left) {
    if (this.adversaryMoves(left)) return [];
    const whole = this.rerollsOn(bits);
    const isBonusRoll = left === 0 && whole > this.rerolls;
    const roll = left === whole ? FIRST_ROLL : isBonusRoll ? BONUS_ROLL : 0n;
    return range(outcomes.length).filter((place) => this.#holds(outcomes[place], roll, FIRST_ROLL | BONUS_ROLL));
  }

  /** As `turnRerolls`. @param {bigint} bits */
  rerollsOn(bits) {
    const lastMark = rowBit(this.rows.length + this.bonusRolls - 1);
    return this.rerolls + Number(this.bonusRolls > 0 && !(bits & lastMark));
  }

  /** @param {bigint} bits */
  openOn(bits) {
    return this.rows.filter((_, row) => !(bits & rowBit(row))).length;
  }

  /** Whether more bonus rolls are spent than boxes are filled, as a sheet may show. @param {bigint} bits */
  isOverspent(bits) {
    const filled = this.rows.length - this.openOn(bits);
    return filled < this.bonusRolls && Boolean(bits & rowBit(this.rows.length + filled));
  }

  /** @param {Outcome} outcome @param {bigint} bits @param {bigint} among The bits that count. */
  #holds(outcome, bits, among) {
    const { needs = 0n, tested = 0n } = this.#conditions.get(outcome) ?? {};
    return (bits & tested & among) === (needs & among);
  }

  // A position

  /** @param {number[]} dice */
  rollId(dice) {
    return this.sent.rolls.indexOf(ascending(dice).join(""));
  }

  /** Return the boxes that a card allows to be announced. @param {Card} card */
  announceable(card) {
    if (!this.columns.some(isAnnounced)) return [];
    return this.fillable(card).filter((box) => isAnnounced(this.columnOf(box)));
  }

  /** Return the boxes that may be announced now. @param {Position} position */
  announcements({ card, dice, rerolls, announced }) {
    const isTheTime = !announced && dice.length === this.dice && rerolls === this.turnRerolls(card);
    return isTheTime ? this.announceable(card) : [];
  }

  /** Whether only boxes that must be announced are open, and none is yet. @param {Position} position */
  mustAnnounce({ card, announced }) {
    const count = this.announceable(card).length;
    return !announced && count > 0 && count === this.fillable(card).length;
  }

  /** @param {Position} position */
  mayReroll(position) {
    return position.rerolls > 0 && !this.mustAnnounce(position);
  }

  /** Return the boxes that their columns let be filled now. @param {Position} position */
  openToAnyDice(position) {
    if (position.announced) return [this.boxNamed(position.announced)];
    const takesAHand = this.#isAHand(position) && !this.mustAnnounce(position);
    return this.fillable(position.card).filter((box) => {
      const column = this.columnOf(box);
      return !isAnnounced(column) || (takesAHand && column.only === "announced or hand");
    });
  }

  /** Return the boxes that some dice may go in now, each with what it would score. @param {Position} position */
  outcomes(position) {
    const bits = this.bits(position.card);
    const roll = this.rollId(position.dice);
    const timing = this.#timingIn(position);
    const offered = this.outcomesOn(bits).filter(
      ({ rolls, timings }) => rolls.includes(roll) && (timings?.includes(timing) ?? true),
    );
    const timely = this.timely(offered, bits, position.rerolls).map((place) => offered[place]);
    const byRow = new Map(timely.map((outcome) => [outcome.box, outcome]));

    /** @type {Map<number, Outcome>} */
    const outcomes = new Map();
    for (const box of this.openToAnyDice(position)) {
      const outcome = byRow.get(this.rowOf(box));
      if (outcome) outcomes.set(box, this.#inItsColumn(position, box, outcome));
    }
    return outcomes;
  }

  /** Return what an outcome of one column comes to in a box. @param {Position} position @param {number} box @param {Outcome} outcome @returns {Outcome} */
  #inItsColumn(position, box, outcome) {
    const column = this.columnOf(box);
    const takesAZero =
      misses(column, this.#timingIn(position), this.#isAHand(position)) ||
      this.isShortOfBest(box, outcome.points) ||
      this.breaksItsLimit(position.card, box, outcome.points);
    const points = takesAZero ? 0 : outcome.points;
    return { ...outcome, box, points, extra: column.times * this.extraWith(points, outcome.extra) };
  }

  /** Return what an action scores, if it is a legal score. @param {Position} position @param {string} action */
  outcomeOf(position, action) {
    return this.outcomes(position).get(this.boxNamed(scoredBy(action)));
  }

  /** Return what some dice would score in an open box, whatever its column's order, and unannounced. @param {Position} position @param {string} name */
  outcomeIn(position, name) {
    return this.outcomes({ ...position, announced: name }).get(this.boxNamed(name));
  }

  /** @param {Position} position */
  #timingIn({ card, rerolls }) {
    return this.timingOf(Math.max(0, this.turnRerolls(card) - rerolls));
  }

  /** @param {Position} position */
  #isAHand(position) {
    return this.#timingIn(position) === 0 || Boolean(position.hand);
  }

  // Extra Yahtzees

  /** Return what is paid of an extra Yahtzee's bonus beside so many points. @param {number} points @param {number} extra */
  extraWith(points, extra) {
    return points > 0 || this.sent.bonus_on_zero ? extra : 0;
  }

  /** Return the bonus for an extra Yahtzee in a box. @param {number} box */
  extraIn(box) {
    return this.columnOf(box).times * this.sent.extra_bonus;
  }

  /** @param {Card} card @param {number[]} dice */
  isExtraYahtzee(card, dice) {
    const row = this.sent.yahtzee_box;
    const isFilled = row !== null && Boolean(this.bits(card) & rowBit(row));
    return isFilled && this.sent.extra_yahtzees.includes(this.rollId(dice));
  }

  /** Whether a box can hold so many points from an extra Yahtzee that earned its bonus. @param {number} box @param {number} points */
  couldEarnExtra(box, points) {
    const row = this.rowOf(box);
    const mayTakeAZero = canMiss(this.columnOf(box)) || this.isLimited(row);
    const mayHaveMissed = points === 0 && mayTakeAZero && this.sent.bonus_on_zero;
    return mayHaveMissed || this.sent.outcomes.some((each) => each.extra && each.box === row && each.points === points);
  }

  /** Whether the dice may not go in some box that other dice could. @param {Position} position */
  isForced(position) {
    return this.outcomes(position).size < this.openToAnyDice(position).length;
  }

  /** Whether dice score more by an outcome than they can with no joker. @param {Outcome} outcome @param {number[]} dice */
  isWild({ box, points }, dice) {
    const roll = this.rollId(dice);
    const yahtzee = rowBit(this.sent.yahtzee_box ?? 0);
    const plain = this.sent.outcomes.filter((each) => each.box === this.rowOf(box) && BigInt(each.bars) & yahtzee);
    return plain.every((each) => !each.rolls.includes(roll) || each.points < points);
  }
}

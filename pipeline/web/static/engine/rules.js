// What a roll scores on a card. The page holds no rule of any game: it tests the conditions of the game's outcomes.

import { t } from "../text/messages.js";
import { range, sum } from "./lists.js";
import { Refusal } from "./refusal.js";

/** @import { Card, Column, GameRules, Outcome, Position } from "./types.js" */

export const EXTRA_BONUS = "yahtzee_bonus";

export const BONUS_ROLLS = "bonus_rolls";
const OPEN = /^[-\u2013\u2014]*$/; // the points of a box that is written down as open

const YAHTZEE_SCORED = 1n; // the bits of a card are those of pipeline/rules/card_bits.py
const FIRST_ROLL = 1n << 48n;
const BONUS_ROLL = 1n << 49n;

/** @param {number} box */
const boxBit = (box) => 2n << BigInt(box);

/** @param {number[]} dice */
export const ascending = (dice) => [...dice].sort();

/** @param {Card} card */
export const cardText = (card) =>
  Object.entries(card)
    .map(([box, points]) => `${box}=${points}`)
    .join(",");

/** @param {number[]} kept */
export const keepAction = (kept) => `keep ${ascending(kept).join(" ") || "none"}`;

/** Return the dice that an action keeps, or null if it scores. @param {string} action */
export const keptBy = (action) =>
  /^keep( none|[ 1-6]+)$/.test(action) ? (action.match(/\d/g) ?? []).map(Number) : null;

/** Return the box that an action announces, if it does. @param {string} action */
export const announcedBy = (action) => action.match(/^announce (.+)$/)?.[1];

/** @param {string} action */
export const endsTheTurn = (action) => action.startsWith("score ");

/** Return just the position of something that has more. @param {Position} position @returns {Position} */
export const positionIn = ({ card, dice, rerolls, announced, hand }) => ({ card, dice, rerolls, announced, hand });

/** Return just the letters and digits of a name. @param {string} name */
export const squeezed = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Return the places of kept dice among those thrown. @param {number[]} kept @param {number[]} dice */
export function placesOf(kept, dice) {
  /** @type {number[]} */
  const places = [];
  for (const face of kept) places.push(dice.findIndex((each, place) => each === face && !places.includes(place)));
  return places;
}

export class Rules {
  /** @param {GameRules} sent */
  constructor(sent) {
    this.sent = sent;
    this.game = sent.game;
    this.title = sent.title;
    this.dice = sent.dice;
    this.rerolls = sent.rerolls;
    this.boxes = sent.boxes;
    /** The boxes of one column. */
    this.rows = sent.boxes;
    /** @type {Column[]} */
    this.columns = [];
    /** Whether the page can work out the chance of a target, or of winning. */
    this.hasChances = !sent.save_rerolls;
    /** Whether it matters that all the dice were thrown. */
    this.heedsHand = false;
    this.bonusRolls = sent.bonus_rolls ?? 0;
    /** A saved game is kept under this, so that it is not read by rules that have changed. */
    this.key = [sent.game, sent.dice, sent.rerolls, ...sent.boxes.map((box) => box.name)].join(" ");
    /** Each outcome's condition: it holds if the tested bits are those that it needs. */
    this.conditions = new Map(
      sent.outcomes.map((each) => [
        each,
        { needs: BigInt(each.needs), tested: BigInt(each.needs) | BigInt(each.bars) },
      ]),
    );
    /** Whether later play depends on the Yahtzee box holding its points. */
    this.remembersYahtzee = sent.outcomes.some((outcome) => BigInt(outcome.sets) & YAHTZEE_SCORED);
  }

  /** Return the index of the box that an action scores. @param {string} action */
  boxOf(action) {
    return this.boxes.findIndex((box) => action === `score ${box.name}`);
  }

  /** @param {Card} card */
  filled(card) {
    return range(this.boxes.length).filter((box) => Object.hasOwn(card, this.boxes[box].name));
  }

  /** @param {Card} card */
  isFull(card) {
    return this.filled(card).length === this.boxes.length;
  }

  /** Return a card as the bits that outcomes test. @param {Card} card */
  bits(card) {
    const marks = range(this.bonusRolls - this.bonusRollsLeft(card)).map((spent) => this.boxes.length + spent);
    const filled = [...this.filled(card), ...marks].reduce((bits, box) => bits | boxBit(box), 0n);
    return this.remembersYahtzee && this.#yahtzeeScored(card) ? filled | YAHTZEE_SCORED : filled;
  }

  /** Return every way in which a turn can end on a card. @param {bigint} bits */
  outcomesOn(bits) {
    return this.sent.outcomes.filter((outcome) => this.#holds(outcome, bits, ~(FIRST_ROLL | BONUS_ROLL)));
  }

  /**
   * Return the places of those of a card's outcomes that can be taken with so many rerolls left.
   * @param {Outcome[]} outcomes @param {bigint} bits @param {number} left
   */
  timely(outcomes, bits, left) {
    const whole = this.rerollsOn(bits);
    const roll = left === whole ? FIRST_ROLL : left === 0 && whole > this.rerolls ? BONUS_ROLL : 0n;
    const places = this.adversaryMoves(left) ? [] : range(outcomes.length);
    return places.filter((place) => this.#holds(outcomes[place], roll, FIRST_ROLL | BONUS_ROLL));
  }

  /** The rerolls of a turn, with the bonus roll that it may spend, and without saved ones. @param {bigint} bits */
  rerollsOn(bits) {
    const lastMark = boxBit(this.boxes.length + this.bonusRolls - 1);
    return this.rerolls + Number(this.bonusRolls > 0 && !(bits & lastMark));
  }

  /** @param {bigint} bits */
  openOn(bits) {
    return this.boxes.filter((_, box) => !(bits & boxBit(box))).length;
  }

  /** @param {Card} card */
  bonusRollsLeft(card) {
    return this.bonusRolls && (card[BONUS_ROLLS] ?? this.bonusRolls);
  }

  /** A card mentions its bonus rolls only once one is spent. @param {Card} card @param {number} left @returns {Card} */
  withBonusRolls({ [BONUS_ROLLS]: _, ...card }, left) {
    return left < this.bonusRolls ? { ...card, [BONUS_ROLLS]: left } : card;
  }

  /** Whether more bonus rolls are spent than boxes are filled, as after a box was emptied. @param {bigint} bits */
  isOverspent(bits) {
    const filled = this.boxes.length - this.openOn(bits);
    return filled < this.bonusRolls && Boolean(bits & boxBit(this.boxes.length + filled));
  }

  /** @param {Card} card */
  turnRerolls(card) {
    return this.rerollsOn(this.bits(card));
  }

  /** @param {Card} card @param {number} rerolls */
  keepSpendsBonusRoll(card, rerolls) {
    return rerolls === 1 && this.bonusRollsLeft(card) > 0;
  }

  /** Return the card that an outcome leaves. @param {Card} card @param {Outcome} outcome */
  after(card, outcome) {
    const next = { ...card, [this.boxes[outcome.box].name]: outcome.points };
    if (outcome.extra) next[EXTRA_BONUS] = (card[EXTRA_BONUS] ?? 0) + outcome.extra;
    if (BigInt(outcome.needs) & BONUS_ROLL) next[BONUS_ROLLS] = this.bonusRollsLeft(card) - 1;
    return next;
  }

  /** @param {Card} card */
  upperTotal(card) {
    return sum(this.boxes.map((box) => (box.upper ? (card[box.name] ?? 0) : 0)));
  }

  /** @param {Card} card */
  upperBonus(card) {
    return this.bonusFor(this.upperTotal(card));
  }

  /** @param {number} upperTotal */
  bonusFor(upperTotal) {
    return this.sent.upper_bonuses.findLast((bonus) => upperTotal >= bonus.threshold)?.points ?? 0;
  }

  /** Return the sums at the foot of a column. @param {Card} card @param {number} _column @returns {{ upperTotal: number, bonus: number, spread?: number, total: number }} */
  sums(card, _column) {
    return { upperTotal: this.upperTotal(card), bonus: this.upperBonus(card), total: this.total(card) };
  }

  /** Return the boxes that their columns' orders allow next; none where there are no columns. @param {Card} _card @returns {number[]} */
  fillable(_card) {
    return [];
  }

  /** @param {Card} _card @returns {number[]} */
  announceable(_card) {
    return [];
  }

  /** Return the boxes that may be announced now. @param {Position} position */
  announcements({ card, dice, rerolls, announced }) {
    const isTheTime = !announced && dice.length === this.dice && rerolls === this.turnRerolls(card);
    return isTheTime ? this.announceable(card) : [];
  }

  /** @param {Position} _position */
  mustAnnounce(_position) {
    return false;
  }

  /** @param {Position} position */
  mayReroll(position) {
    return position.rerolls > 0 && !this.mustAnnounce(position);
  }

  /** Return what some dice would score if they were moved to a box. @param {Position} position @param {string} name */
  outcomeIn(position, name) {
    return this.outcomes(position).get(this.boxOf(`score ${name}`));
  }

  /** The points on a card without the upper bonus, which a value counts as still to come. @param {Card} card */
  points(card) {
    return sum(Object.values(card)) - (this.bonusRolls && (card[BONUS_ROLLS] ?? 0));
  }

  /** @param {Card} card */
  total(card) {
    return this.points(card) + this.upperBonus(card);
  }

  /** The final score if every open box took its best. Jokers may not allow quite all of that. @param {Card} card */
  mostPossible(card) {
    const [bits, { yahtzee_box }] = [this.bits(card), this.sent];
    const isLost = yahtzee_box !== null && this.filled(card).includes(yahtzee_box) && !this.#yahtzeeScored(card);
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

  /** @param {Card} card */
  mostSaved(card) {
    return this.sent.save_rerolls ? this.rerolls * this.filled(card).length : 0;
  }

  /** @param {number} rerolls */
  adversaryMoves(rerolls) {
    return this.sent.adversary && rerolls > 0;
  }

  /**
   * Return the boxes that some dice may go in now, each with what it would score.
   * @param {Position} position
   */
  outcomes({ card, dice, rerolls }) {
    const [roll, bits] = [this.rollId(dice), this.bits(card)];
    const offered = this.outcomesOn(bits).filter((outcome) => outcome.rolls.includes(roll));
    return new Map(this.timely(offered, bits, rerolls).map((place) => [offered[place].box, offered[place]]));
  }

  /** @param {Card} card @param {number[]} dice */
  isExtraYahtzee(card, dice) {
    const { yahtzee_box, extra_yahtzees } = this.sent;
    return (
      yahtzee_box !== null && this.filled(card).includes(yahtzee_box) && extra_yahtzees.includes(this.rollId(dice))
    );
  }

  /** Whether some open box may not take the dice. @param {Position} position */
  isForced(position) {
    return this.outcomes(position).size < this.boxes.length - this.filled(position.card).length;
  }

  /** Whether dice score more by an outcome than they can with no joker. @param {Outcome} outcome @param {number[]} dice */
  isWild({ box, points }, dice) {
    const [roll, yahtzee] = [this.rollId(dice), boxBit(this.sent.yahtzee_box ?? 0)];
    const plain = this.sent.outcomes.filter(
      (each) => each.box === box % this.rows.length && BigInt(each.bars) & yahtzee,
    );
    return plain.every((each) => !each.rolls.includes(roll) || each.points < points);
  }

  /** Return the extra bonus that dice earn, even in a box that they may not go in. @param {Card} card @param {number[]} dice @param {string} name */
  extraFor(card, dice, name) {
    const outcomes = this.outcomes({ card, dice, rerolls: 0 });
    const own = outcomes.get(this.boxOf(`score ${name}`));
    return own ? own.extra : Math.max(0, ...[...outcomes.values()].map((outcome) => outcome.extra));
  }

  /** Return what is paid of an extra Yahtzee's bonus beside so many points. @param {number} points @param {number} extra */
  extraWith(points, extra) {
    return points > 0 || this.sent.bonus_on_zero ? extra : 0;
  }

  /** @param {string} cell A box's name, EXTRA_BONUS or BONUS_ROLLS. */
  titleOf(cell) {
    if (cell === BONUS_ROLLS) return t("Bonus rolls left");
    if (cell === EXTRA_BONUS) return t("{box} bonus", { box: this.sent.boxes[this.sent.yahtzee_box ?? 0].title });
    return this.boxes.find((box) => box.name === cell)?.title ?? cell;
  }

  /** Return what can be written in a cell. @param {string} cell */
  choicesFor(cell) {
    if (cell === BONUS_ROLLS) return range(this.bonusRolls + 1);
    if (cell === EXTRA_BONUS) return range(this.boxes.length - 1).map((count) => (count + 1) * this.sent.extra_bonus);
    return this.boxes[this.boxOf(`score ${cell}`)].possible;
  }

  /** Return the cells that the rest of a card cannot account for. @param {Card} card */
  unearned(card) {
    const couldEarnExtra = (/** @type {number} */ box) =>
      this.sent.outcomes.some((each) => each.extra && each.box === box && each.points === card[this.boxes[box].name]);
    const mostExtra = this.#yahtzeeScored(card) ? this.filled(card).filter(couldEarnExtra).length : 0;
    return [
      ...(card[EXTRA_BONUS] > mostExtra * this.sent.extra_bonus ? [EXTRA_BONUS] : []),
      ...(this.isOverspent(this.bits(card)) ? [BONUS_ROLLS] : []),
    ];
  }

  /** Read a card as an address has it: `ones=3,full_house=25`. @param {string} text */
  readCard(text) {
    /** @type {Card} */
    const card = {};
    for (const entry of text.split(",").filter((each) => !["", "none"].includes(each.trim()))) {
      const [name, typed] = entry.split("=").map((part) => part.trim());
      const points = Number(typed || Number.NaN);
      const spelt = squeezed(name);
      const box = this.boxes.find((each) => each.name === name || each.spellings.includes(spelt));
      if (box && OPEN.test(typed)) continue;
      const withinBox = box && this.#extraWithin(box, points);
      const other = box ? "" : spelt === "bonusrolls" ? BONUS_ROLLS : spelt.endsWith("bonus") && EXTRA_BONUS;
      if (box?.possible.includes(points)) card[box.name] = points;
      else if (withinBox) Object.assign(card, { [box.name]: points - withinBox, [EXTRA_BONUS]: withinBox });
      else if (other === EXTRA_BONUS && points === 0) continue;
      else if (other === EXTRA_BONUS && points > 0 && points % this.sent.extra_bonus === 0) card[other] = points;
      else if (other === BONUS_ROLLS && this.bonusRolls && this.choicesFor(other).includes(points))
        card[other] = points;
      else throw new Refusal(t("The card cannot have “{entry}”.", { entry }));
    }
    return this.withBonusRolls(card, this.bonusRollsLeft(card));
  }

  /**
   * Return the extra bonus in what is written in a box, such as the 100 in a Yahtzee box that says 150.
   * @param {GameRules["boxes"][number]} box @param {number} written
   */
  #extraWithin(box, written) {
    const { yahtzee_box, extra_bonus } = this.sent;
    const fitting = box.possible.filter((own) => own > 0 && own < written && (written - own) % extra_bonus === 0);
    return this.rows.indexOf(box) === yahtzee_box && fitting.length === 1 ? written - fitting[0] : 0;
  }

  /** @param {Outcome} outcome @param {bigint} bits @param {bigint} among The bits that count. */
  #holds(outcome, bits, among) {
    const { needs = 0n, tested = 0n } = this.conditions.get(outcome) ?? {};
    return (bits & tested & among) === (needs & among);
  }

  /** @param {Card} card */
  #yahtzeeScored(card) {
    return this.sent.yahtzee_box !== null && card[this.boxes[this.sent.yahtzee_box].name] > 0;
  }

  /** @param {number[]} dice */
  rollId(dice) {
    return this.sent.rolls.indexOf(ascending(dice).join(""));
  }
}

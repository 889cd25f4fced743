// Writing in a cell by hand: choosing its number or its marks, emptying it, or moving its score to another box.

import { announceAction, scoreAction } from "../../engine/actions.js";
import { possibleExtras } from "../../engine/card-text.js";
import { range } from "../../engine/lists.js";
import { BONUS_ROLLS, EXTRA_BONUS } from "../../engine/rules.js";
import { markedIn } from "../../state/card.js";
import * as scoring from "../../state/scoring.js";
import { cardAt, nameOf } from "../../state/table.js";
import { announceableBy, outcomesFor, positionOf, withdraw } from "../../state/tray.js";
import { t } from "../../text/messages.js";
import { listed } from "../../text/words.js";
import { smallDice } from "../../ui/dice.js";
import { button, h, note, row } from "../../ui/dom.js";
import { modal } from "../../ui/modal.js";
import { gainText } from "../../ui/ranking.js";

/** @import { Rules } from "../../engine/rules.js" */
/** @import { Marks } from "../../state/card.js" */
/** @import { Reading, Spot } from "../../state/scoring.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { Table } from "../../state/table.js" */
/** @import { Throw } from "../../state/tray.js" */
/** @import { Saying } from "../../text/messages.js" */
/** @import { Content } from "../../ui/dom.js" */

/** Say how the dice were thrown, as far as that sets one reading apart. @param {Reading} reading @param {Reading[]} readings */
function throwsText({ throws }, readings) {
  const rolls = (/** @type {Throw[]} */ own) => [...new Set(own.map(({ made }) => String(made + 1)))].sort();
  const hands = new Set(throws.map(({ made, hand }) => made === 0 || hand));
  const allRolls = rolls(readings.flatMap((each) => each.throws));
  const byRoll = allRolls.length > 1 && t("Roll {numbers}", { numbers: listed(rolls(throws), "disjunction") });
  const isByHand = hands.size === 1 && readings.some((each) => each.throws.some(({ hand }) => hand !== undefined));
  const byHand = isByHand && (hands.has(true) ? t("all the dice thrown") : t("some dice kept"));
  return [byRoll, byHand].filter(Boolean).join(", ");
}

export class Editor {
  #dialog = modal("");
  #typed = "";

  /** @param {Rules} rules @param {Store<Table>} store @param {(action: string, seat: number) => void} play */
  constructor(rules, store, play) {
    this.rules = rules;
    this.store = store;
    this.play = play;
    this.element = this.#dialog.element;
    this.element.addEventListener("keydown", ({ key }) => /^\d$/.test(key) && this.#type(key));
  }

  /** Digits move the focus to their number, and Enter then writes it. @param {string} digit */
  #type(digit) {
    const numbers = [...this.element.querySelectorAll(".numbers button")];
    const beginsWith = (/** @type {string} */ digits) => numbers.find((each) => each.textContent?.startsWith(digits));
    this.#typed = beginsWith(this.#typed + digit) ? this.#typed + digit : digit;
    const found = beginsWith(this.#typed);
    if (found instanceof HTMLElement) found.focus();
  }

  /** @param {Spot} spot */
  open(spot) {
    if (this.rules.boxNamed(spot.box) < 0) this.#showBonus(spot);
    else if (scoring.scoreAt(this.store.now, spot)) this.#showScore(spot);
    else this.#showOpenBox(spot);
  }

  /** Ask how the dice were thrown, where their points depend on it. @param {Reading[]} readings @param {(how: Throw) => void} score */
  askAboutTheThrow(readings, score) {
    const answers = readings.map((reading) => {
      const label = [`${throwsText(reading, readings)}: `, h("b", {}, gainText(reading.outcome))];
      return this.#closing(label, () => score(reading.throws[0]));
    });
    this.#dialog.show(t("How were these dice thrown?"), answers);
  }

  /** @param {Content} label @param {() => void} action */
  #closing(label, action) {
    return button(label, () => {
      this.#dialog.close();
      action();
    });
  }

  /** @param {Content} label @param {(table: Table) => Saying | null} action */
  #acting(label, action) {
    return this.#closing(label, () => this.store.act(action));
  }

  /** @param {Spot} spot @param {Content[]} content */
  #show({ seat, box }, ...content) {
    const title = t("{box} of {name}", { box: this.rules.titleOf(box), name: nameOf(this.store.now, seat) });
    this.#typed = "";
    this.#dialog.show(title, ...content);
  }

  /** @param {number[]} choices @param {number | undefined} current @param {(table: Table, points: number) => Saying | null} write */
  #numbers(choices, current, write) {
    const buttons = choices.map((points) => {
      const control = this.#acting(points, (table) => (points === current ? null : write(table, points)));
      control.ariaPressed = String(points === current);
      return control;
    });
    return h("div", { class: "numbers" }, buttons);
  }

  /** @param {Spot} spot */
  #possibleAt(spot) {
    const { rules } = this;
    const box = rules.boxNamed(spot.box);
    const card = cardAt(rules, this.store.now, spot.seat);
    return rules.boxes[box].possible.filter((points) => !rules.breaksItsLimit(card, box, points));
  }

  /** Return a switch for each mark that a score may have. @param {Spot} spot @param {Marks} marks @param {(change: Marks) => void} onchange */
  #markSwitches({ seat, box }, marks, onchange) {
    const { rules } = this;
    const card = cardAt(rules, this.store.now, seat);
    const bonus = rules.extraIn(rules.boxNamed(box));
    const isTheYahtzeeBox = rules.rowOf(rules.boxNamed(box)) === rules.sent.yahtzee_box;
    const mayBeExtra = bonus > 0 && rules.yahtzeeScored(card) && !isTheYahtzeeBox;

    /** @param {keyof Marks} mark @param {string} label */
    function markSwitch(mark, label) {
      const input = h("input", { type: "checkbox", checked: Boolean(marks[mark]) });
      input.addEventListener("change", () => onchange({ [mark]: input.checked }));
      return h("label", { class: "switch" }, input, label);
    }

    return [
      (marks.isExtra || mayBeExtra) && markSwitch("isExtra", `★ ${rules.titleOf(EXTRA_BONUS)} +${bonus}`),
      (marks.spendsBonusRoll || rules.bonusRollsLeft(card) > 0) &&
        markSwitch("spendsBonusRoll", `↻ ${t("Bonus roll spent")}`),
    ];
  }

  /** @param {Spot} spot */
  #showOpenBox(spot) {
    const { rules } = this;
    const table = this.store.now;
    const problem = scoring.whyNotAt(rules, table, spot);
    const { announced } = positionOf(rules, table, spot.seat);
    const withdrawal = Boolean(announced) && this.#acting(t("Take the announcement back"), withdraw);
    if (problem) return this.#show(spot, note(problem), withdrawal);

    const box = rules.boxNamed(spot.box);
    const outcome = outcomesFor(rules, table, spot.seat).get(box);
    const playing = (/** @type {string} */ action) => () => this.play(action, spot.seat);
    const byDice = outcome && [smallDice(table.tray.dice), ` ${gainText(outcome)}`];
    const mayAnnounce = announceableBy(rules, table, spot.seat).includes(box);
    /** @type {Marks} */
    const marks = {};

    this.#show(
      spot,
      byDice && this.#closing(byDice, playing(scoreAction(rules.boxes[box]))),
      mayAnnounce && this.#closing(t("Announce"), playing(announceAction(rules.boxes[box]))),
      this.#markSwitches(spot, marks, (change) => Object.assign(marks, change)),
      this.#numbers(this.#possibleAt(spot), undefined, (now, points) => {
        const isExtra = scoring.mustBeExtra(rules, now, spot, points);
        return scoring.writeNumber(rules, now, spot, points, { isExtra, ...marks });
      }),
      withdrawal,
    );
  }

  /** @param {Spot} spot */
  #showScore(spot) {
    const { points, ...marks } = scoring.scoreAt(this.store.now, spot) ?? {};
    const hasRoom = this.store.now.players.some(({ scores }) => scores.length < this.rules.boxes.length);
    const move = button(t("Move to"), () => this.#askWhere(spot, spot.seat));
    const empty = this.#acting(t("Empty"), (table) => scoring.erase(table, spot));

    this.#show(
      spot,
      this.#markSwitches(spot, marks, (change) => this.store.act((table) => scoring.correct(table, spot, change))),
      this.#numbers(this.#possibleAt(spot), points, (table, chosen) =>
        scoring.correct(table, spot, { points: chosen }),
      ),
      row(hasRoom && move, empty),
    );
  }

  /** The marks on the scores count here too, so it offers only what can come on top of them. @param {Spot} spot */
  #showBonus(spot) {
    const { rules } = this;
    const card = cardAt(rules, this.store.now, spot.seat);
    const marked = markedIn(rules, this.store.now.players[spot.seat], spot.box);
    const isRolls = spot.box === BONUS_ROLLS;
    const current = isRolls ? rules.bonusRollsLeft(card) : (card[spot.box] ?? 0);
    const extras = [...new Set([marked, current, ...possibleExtras(rules, card)])].filter((each) => each >= marked);
    const choices = isRolls ? range(marked + 1) : extras.sort((one, other) => one - other);

    this.#show(
      spot,
      note(
        t(
          "This goes with the score of its turn: tap that score to set it. Set it here only if you do not know the turn.",
        ),
      ),
      this.#numbers(choices, current, (table, shown) => scoring.setBonus(rules, table, spot, shown)),
    );
  }

  /** Show the open boxes of one player. @param {Spot} from @param {number} seat */
  #askWhere(from, seat) {
    const { rules } = this;
    const table = this.store.now;
    const card = cardAt(rules, table, seat);
    const players = table.players.map((_, other) =>
      button(nameOf(table, other), () => this.#askWhere(from, other), { "aria-pressed": String(other === seat) }),
    );

    // A score has most often gone to the right row of the wrong column, or of the wrong card.
    const ownRow = rules.rowOf(rules.boxNamed(from.box));
    const open = range(rules.boxes.length).filter((box) => !(rules.boxes[box].name in card));
    open.sort((one, other) => +(rules.rowOf(other) === ownRow) - +(rules.rowOf(one) === ownRow));
    const places = open.map((box) => this.#place(from, { seat, box: rules.boxes[box].name }));

    const title = t("Move {box} to", { box: rules.titleOf(from.box) });
    this.#dialog.show(title, players.length > 1 && row(players), h("div", { class: "places" }, places));
  }

  /** Where the points in the other box are not known, it asks for them. @param {Spot} from @param {Spot} to */
  #place(from, to) {
    const { rules } = this;
    const title = rules.titleOf(to.box);
    const there = scoring.scoreIfMoved(rules, this.store.now, from, to);
    if (there)
      return this.#acting(`${title}: ${there.points}`, (now) => scoring.moveScore(rules, now, from, to, there));

    /** @param {Table} table @param {number} points */
    const moveFor = (table, points) => scoring.moveScore(rules, table, from, to, { points });
    return button(title, () => this.#show(to, this.#numbers(this.#possibleAt(to), undefined, moveFor)));
  }
}

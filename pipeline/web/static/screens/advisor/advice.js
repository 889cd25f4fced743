// The Advisor's advice: one line with the best play, and behind it the ranking and the why. The game never waits for it.

import { verdictFor } from "../../coach/grading.js";
import { announcedBy, keptBy, placesOf, scoredBy } from "../../engine/actions.js";
import { MOST_SOLVED } from "../../engine/chances.js";
import { Read } from "../../io/reads.js";
import { fetchAdviceFor, fetchOptions, fetchOutlook, fetchValue } from "../../io/source.js";
import { cardAt, nameOf, seatsFrom, showsAdvice, turnOf } from "../../state/table.js";
import { isMidCorrection, isThrown, positionOf } from "../../state/tray.js";
import { t } from "../../text/messages.js";
import { inARow, percent, roughly } from "../../text/words.js";
import { coachLine, foldout } from "../../ui/board.js";
import { actionText } from "../../ui/dice.js";
import { h, tell } from "../../ui/dom.js";
import { methodText, offerBest, pointsText, ranking, showOptions } from "../../ui/ranking.js";
import { usesKeys } from "../../ui/taps.js";
import { whyPanel } from "../../ui/why.js";
import { isOutOfStep, playsToWin } from "./standings.js";

/** @import { Rules } from "../../engine/rules.js" */
/** @import { Advice, Goal, Outlook, Position } from "../../engine/types.js" */
/** @import { Table } from "../../state/table.js" */
/** @import { Caption } from "../../ui/dice.js" */
/** @import { Content } from "../../ui/dom.js" */

const SHOWN = 5; // options, until all are asked for
const FOR_POINTS = t("This advice is for points.");

/** @param {string} name @param {number} target @param {Outlook} outlook */
function outlookText(name, target, { value, method, settled }) {
  if (settled === "reached") return t("{name} has reached {target}.", { name, target });
  if (settled) return t("{name} can no longer reach {target}.", { name, target });
  return method === "exact"
    ? t("{name} has a {chance} chance of {target} or more.", { name, target, chance: percent(value) })
    : t("{name} has roughly a {chance} chance of {target} or more.", { name, target, chance: roughly(value) });
}

/** Say which play is best for a goal, and which for points if that is another. @param {Rules} rules @param {Advice} advice */
function goalText(rules, { options: [{ action }], goal, method, best_for_mean = action }) {
  if (!goal) return "";
  const play = actionText(rules, action);
  let best = t("Best to win (an estimate): {play}.", { play });
  if (goal.target) best = t("Best for the target of {target}: {play}.", { play, target: goal.target });
  else if (method === "exact") best = t("Best to win (exact): {play}.", { play });
  else if (method === "learned") best = t("Best to win (learned): {play}.", { play });
  const forPoints = t("For points: {play}.", { play: actionText(rules, best_for_mean) });
  return inARow(best, best_for_mean !== action && forPoints);
}

export class AdvicePanel {
  /** @type {Read<Advice>} */
  #forPoints = new Read();
  /** @type {Read<Advice | null>} */
  #forGoal = new Read();
  /** @type {Read<number>} */
  #worth = new Read();
  /** @type {Read<Outlook>} */
  #outlook = new Read();
  /** What is on the screen. @type {Advice | undefined} */
  #shown;

  /** @param {Rules} rules @param {(action: string) => void} play @param {Content} settings They stand below the advice. */
  constructor(rules, play, settings) {
    this.rules = rules;
    this.play = play;
    this.summary = h("p", { class: "soft summary" });
    this.list = ranking(SHOWN, (place) => this.choose(place));
    this.why = whyPanel(rules);
    this.more = foldout(t("Options and reasons"), this.summary, this.list.element, this.why.element, settings);
    this.line = coachLine(() => this.choose(0), this.more.opener);
  }

  /** Play an option, by its place in the ranking. @param {number} place */
  choose(place) {
    const option = this.#shown?.options[place];
    if (!option) return;
    this.more.close();
    this.play(option.action);
  }

  /** Judge a play by the goal that the advice on the screen has, if that is not points. @param {string} action */
  verdictOn(action) {
    const { options = [], goal } = this.#shown ?? {};
    return goal && verdictFor(options, action, goal);
  }

  /** The box of the best play, if that has one. */
  get box() {
    const action = this.#shown?.options[0].action ?? "";
    return scoredBy(action) ?? announcedBy(action);
  }

  /** Return a word for each die, if the best play is a keep. @param {number[]} dice @returns {Caption[]} */
  captions(dice) {
    const kept = this.#shown && keptBy(this.#shown.options[0].action);
    if (!kept) return [];
    const places = placesOf(kept, dice);
    return dice.map((_, place) => (places.includes(place) ? "keep" : "reroll"));
  }

  /** @param {Table} table @param {boolean} isOver */
  update(table, isOver) {
    const { rules } = this;
    const position = positionOf(rules, table);
    const isUnannounced = rules.mustAnnounce(position) && rules.announcements(position).length === 0;
    const isWaiting = isOver || isUnannounced || isMidCorrection(table);
    const hasOptions = showsAdvice(table) && !isWaiting && isThrown(rules, table);
    const before = this.#shown;
    this.#shown = undefined;

    if (hasOptions) this.#showAdvice(table, position);
    else if (isMidCorrection(table)) this.#say(t("Write the emptied score again. The dice wait until then."));
    else if (showsAdvice(table) && !isOver) this.#showOutlook(table);
    else this.#say(t("Advice is off, so your plays are rated. Tap in every roll, or only the last."));

    this.more.update(!table.isFolded && !isOver);
    this.line.element.hidden = table.isFolded;
    this.list.element.hidden = !hasOptions;
    this.why.element.hidden = !hasOptions;
    if (!hasOptions) this.list.shorten();
    showOptions(this.list, rules, position, this.#shown);
    this.why.update(position, this.#shown);

    const focusIsIdle = !document.activeElement?.matches("input, select, a, summary, .button, .icon, .cell, dialog *");
    if (this.#shown && this.#shown !== before && usesKeys() && focusIsIdle) this.line.best.focus();
  }

  /** @param {string} text */
  #say(text) {
    this.line.say(text, () => text, "soft");
    tell(this.summary, "");
  }

  /** The mover's chance of their target, if they play for one. It is asked for before the dice are in. @param {Table} table */
  #targetOutlook(table) {
    const { rules } = this;
    const seat = turnOf(table);
    const card = cardAt(rules, table, seat);
    const { target } = table.players[seat];
    if (!target || !rules.hasChances || playsToWin(rules, table)) return undefined;
    const { value } = this.#outlook.get([card, target], () => fetchOutlook(rules, card, target));
    return value && { settled: value.settled, text: outlookText(nameOf(table, seat), target, value) };
  }

  /** @param {Table} table */
  #showOutlook(table) {
    const { rules } = this;
    const seat = turnOf(table);
    const card = cardAt(rules, table, seat);
    const saved = Math.min(table.players[seat].saved, rules.mostSaved(card));
    const { value, problem } = this.#worth.get([card, saved], () => fetchValue(rules, card, saved));
    const target = this.#targetOutlook(table);
    const prompt = problem ?? t("Tap in the dice.");
    if (table.tray.made !== 0 || value === undefined) return this.#say(prompt);
    if (target && !target.settled) return this.#say(inARow(prompt, target.text));

    const score = pointsText(rules, card, rules.points(card) + value);
    const mean = t("{name} can expect {score}.", { name: nameOf(table, seat), score });
    this.#say(inARow(prompt, target?.text, mean, methodText(rules, card)));
  }

  /**
   * Return the mover's goal with its advice, which may still be on its way. Or else say why the advice is for points.
   * @param {Table} table @param {Position} position @returns {{ goal?: Goal, advice?: Advice, aside?: string }}
   */
  #aimed(table, position) {
    const { rules } = this;
    const { target } = table.players[turnOf(table)];
    const toWin = playsToWin(rules, table);
    if (!toWin && !target) return {};
    if (toWin && isOutOfStep(rules, table)) {
      return { aside: inARow(t("The players have had different numbers of turns."), FOR_POINTS) };
    }
    const chance = this.#targetOutlook(table);
    if (chance?.settled) return { aside: inARow(chance.text, FOR_POINTS) };

    const others = seatsFrom(table, turnOf(table)).slice(1);
    /** @type {Goal} */
    const goal = toWin ? { against: others.map((seat) => cardAt(rules, table, seat)) } : { target };
    const { value: advice, problem } = this.#forGoal.get([position, goal], () => fetchAdviceFor(rules, position, goal));
    if (problem) return { aside: inARow(problem, FOR_POINTS) };
    if (advice !== null) return { goal, advice };
    if (rules.hasColumns) return { aside: FOR_POINTS }; // its network is from a release that had no chances
    const until = t("This advice is for points until {count} boxes are left.", { count: MOST_SOLVED });
    return { aside: inARow(chance?.text, until) };
  }

  /** @param {Table} table @param {Position} position */
  #showAdvice(table, position) {
    const { rules } = this;
    const plain = this.#forPoints.get(position, async () => ({ options: await fetchOptions(rules, position) }));
    const { goal, advice: forTheGoal, aside } = this.#aimed(table, position);
    const advice = goal ? forTheGoal : plain.value;
    if (!advice) return this.#say(plain.problem ?? t("Working it out…"));

    this.#shown = advice;
    offerBest(this.line, rules, position, advice, Boolean(aside));
    tell(this.summary, inARow(goalText(rules, advice), aside));
  }
}

// The advisor's panel of advice. The game never waits for it.

import { verdictFor } from "../../coach/grading.js";
import { keptBy, placesOf } from "../../engine/actions.js";
import { MOST_SOLVED } from "../../engine/chances.js";
import { Read } from "../../io/reads.js";
import { fetchAdviceFor, fetchOptions, fetchOutlook, fetchValue } from "../../io/source.js";
import { isThrown, nameOf, positionOf, seatsFrom } from "../../state/table.js";
import { t } from "../../text/messages.js";
import { fixed, percent, roughly } from "../../text/words.js";
import { actionText } from "../../ui/dice.js";
import { h, setText } from "../../ui/dom.js";
import { methodText, ranking, showOptions } from "../../ui/ranking.js";
import { usesKeys } from "../../ui/taps.js";
import { whyPanel } from "../../ui/why.js";
import { isOutOfStep, playsToWin } from "./standings.js";

/** @import { Rules } from "../../engine/rules.js" */
/** @import { Advice, Goal, Outlook, Position } from "../../engine/types.js" */
/** @import { Table } from "../../state/table.js" */
/** @import { Caption } from "../../ui/dice.js" */

const SHOWN = matchMedia("(max-width: 50rem)").matches ? 3 : 8; // on a phone the sheet comes after the list

/** @param {string} name @param {number} target @param {Outlook} outlook */
function outlookText(name, target, { value, method, settled }) {
  if (settled === "reached") return t("{name} has reached {target}.", { name, target });
  if (settled) return t("{name} can no longer reach {target}.", { name, target });
  return method === "rough"
    ? t("{name} has roughly a {chance} chance of {target} or more.", { name, target, chance: roughly(value) })
    : t("{name} has a {chance} chance of {target} or more.", { name, target, chance: percent(value) });
}

/** Say which play is best, and for what. @param {Rules} rules @param {Position} position @param {Advice} advice @param {Goal} [goal] */
function bestText(rules, { card, rerolls }, { options: [{ action }], method, best_for_mean = action }, goal) {
  const play = actionText(rules, action);
  let best = rules.adversaryMoves(rerolls)
    ? t("The adversary's best: {play}.", { play })
    : t("Best: {play}.", { play });
  if (goal?.target) best = t("Best for the target of {target}: {play}.", { play, target: goal.target });
  else if (goal && method === "exact") best = t("Best to win (exact): {play}.", { play });
  else if (goal) best = t("Best to win (an estimate): {play}.", { play });
  return [
    best,
    keptBy(action) && rules.keepSpendsBonusRoll(card, rerolls) && t("That spends a bonus roll."),
    best_for_mean !== action && t("For points: {play}.", { play: actionText(rules, best_for_mean) }),
  ];
}

/** @param {Rules} rules @param {(action: string) => void} choose */
export function advicePanel(rules, choose) {
  /** @type {Read<Advice>} */
  const forPoints = new Read();
  /** @type {Read<Advice | null>} */
  const forGoal = new Read();
  /** @type {Read<number>} */
  const worth = new Read();
  /** @type {Read<Outlook>} */
  const outlook = new Read();
  /** What is on the screen, and the same position's advice for points. @type {{ advice?: Advice, plain?: Advice }} */
  let shown = {};

  /** @param {number} index */
  function chooseOption(index) {
    const option = shown.advice?.options[index];
    if (option) choose(option.action);
  }

  const list = ranking(SHOWN, chooseOption);
  const why = whyPanel(rules);
  const summary = h("p", { class: "soft summary", role: "status" });
  /** @param {(string | false | null | undefined)[]} sentences */
  const say = (...sentences) => setText(summary, sentences.filter(Boolean).join(" "));

  /** The mover's chance of their target, if they play for one. It is asked for before the dice are in. @param {Table} table */
  function targetOutlook(table) {
    const { card, target } = table.players[table.turn];
    if (!target || !rules.hasChances || playsToWin(rules, table)) return undefined;
    const { value } = outlook.get([card, target], () => fetchOutlook(rules, card, target));
    return value && { settled: value.settled, text: outlookText(nameOf(table, table.turn), target, value) };
  }

  /** @param {Table} table */
  function showOutlook(table) {
    const name = nameOf(table, table.turn);
    const { card, saved } = table.players[table.turn];
    const { value, problem } = worth.get([card, saved], () =>
      fetchValue(rules, card, Math.min(saved, rules.mostSaved(card))),
    );
    const target = targetOutlook(table);
    const prompt = problem ?? t("Tap in the dice, or type them.");
    if (table.keeps.length > 0 || value === undefined) return say(prompt);
    const mean = t("{name} can expect {score}.", { name, score: fixed(rules.points(card) + value, 2) });
    say(prompt, target?.text, (!target || target.settled) && mean, methodText(rules, card));
  }

  /**
   * Return the mover's goal with its advice, which may still be on its way. Or else say why the advice is for points.
   * @param {Table} table
   * @param {Position} position
   * @returns {{ goal?: Goal, advice?: Advice, aside?: (string | undefined)[] }}
   */
  function aimed(table, position) {
    const { target } = table.players[table.turn];
    const toWin = playsToWin(rules, table);
    if (!toWin && !target) return {};
    if (toWin && isOutOfStep(rules, table)) {
      return { aside: [t("The players have had different numbers of turns."), t("This advice is for points.")] };
    }
    const chance = targetOutlook(table);
    if (chance?.settled) return { aside: [chance.text, t("This advice is for points.")] };

    const others = seatsFrom(table).slice(1);
    /** @type {Goal} */
    const goal = toWin ? { against: others.map((index) => table.players[index].card) } : { target };
    const { value: advice, problem } = forGoal.get([position, goal], () => fetchAdviceFor(rules, position, goal));
    if (problem) return { aside: [problem, t("This advice is for points.")] };
    if (advice !== null) return { goal, advice };
    return {
      aside: [chance?.text, t("This advice is for points until {count} boxes are left.", { count: MOST_SOLVED })],
    };
  }

  /** @param {Table} table @param {Position} position */
  function showAdvice(table, position) {
    const plain = forPoints.get(position, async () => ({ options: await fetchOptions(rules, position) }));
    const { goal, advice: forTheGoal, aside } = aimed(table, position);
    const advice = goal ? forTheGoal : plain.value;
    const hasArrived = advice && advice !== shown.advice;
    shown = { advice, plain: plain.value };
    showOptions(list, rules, position, advice);
    why.update(position, advice);
    const how = goal ? [] : [t("Tap what was played: a row, the held dice, or a box.")];
    if (advice) say(...bestText(rules, position, advice, goal), ...(aside ?? how));
    else say(plain.problem ?? t("Working it out…"));

    const focusIsIdle = !document.activeElement?.matches("input, select, a, summary, .button, .cell");
    if (hasArrived && usesKeys() && focusIsIdle) list.focusBest();
  }

  return {
    element: h("div", { class: "stack tight" }, summary, list.element, why.element),
    playBest: () => chooseOption(0),

    /** @param {Table} table */
    update(table) {
      const position = positionOf(table);
      const isOff = table.aim === "off";
      const isUnannounced = rules.mustAnnounce(position) && rules.announcements(position).length === 0;
      list.element.hidden = why.element.hidden = isOff || isUnannounced || !isThrown(rules, table);
      if (!list.element.hidden) return showAdvice(table, position);
      shown = {};
      list.shorten();
      showOptions(list, rules, position, undefined);
      why.update(position, undefined);
      if (!isOff) return showOutlook(table);
      say(
        t(
          "Advice is off, so your plays are rated. Tap in every roll. If you tap in only the last, set the rerolls left to 0.",
        ),
      );
    },

    /** Judge a play by the goal that the advice on the screen has, if that is not points. @param {string} action */
    verdictOn: (action) =>
      shown.advice?.method && shown.plain ? verdictFor(shown.advice.options, shown.plain.options, action) : undefined,

    /** Whether the advice is to fill a box. */
    isToScore: () => Boolean(shown.advice && !keptBy(shown.advice.options[0].action)),

    /** Return a word for each die, if the best play is a keep. @param {number[]} dice @returns {Caption[]} */
    captions(dice) {
      const kept = shown.advice && keptBy(shown.advice.options[0].action);
      if (!kept) return [];
      const places = placesOf(kept, dice);
      return dice.map((_, place) => (places.includes(place) ? "keep" : "reroll"));
    },
  };
}

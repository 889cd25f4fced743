// The advisor's panel of advice. The game never waits for it.

import { h, panel, setText } from "./dom.js";
import { optionRow, ranking } from "./ranking.js";
import { Read, Unreachable } from "./reads.js";
import { keptBy, placesOf } from "./rules.js";
import { fetchAdvice, fetchValue } from "./source.js";
import { outOfStep, playsToWin } from "./standings.js";
import { fromTheMover, isThrown, nameOf } from "./table.js";
import { usesKeys } from "./taps.js";
import { METHODS, percent } from "./words.js";

/** @import { Rules } from "./rules.js" */
/** @import { Table } from "./table.js" */
/** @import { Advice, Card, Option, Position } from "./types.js" */

/**
 * @template Answer
 * @typedef {{ answer: Answer, target: number | null, aside: string }} Aimed
 * `target` is null if the answer is for the mean, and `aside` says why if that is not what was asked.
 */

const HOW = "Tap what was played: a row here, the dice that were held, or a box.";
const SHOWN = matchMedia("(max-width: 50rem)").matches ? 3 : 8; // on a phone the sheet comes after the list

/**
 * Ask for a target, or for the mean if there is none, if it is decided already, or if its tables are not built.
 * @template {{ settled?: Advice["settled"] }} Answer
 * @param {string} name @param {number | null} target @param {(target: number | null) => Promise<Answer>} ask
 * @returns {Promise<Aimed<Answer>>}
 */
async function aimed(name, target, ask) {
  let aside = "";
  if (target !== null) {
    try {
      const answer = await ask(target);
      if (!answer.settled) return { answer, target, aside };
      aside =
        answer.settled === "reached" ? `${name} has reached ${target}.` : `${name} can no longer reach ${target}.`;
    } catch (error) {
      if (error instanceof Unreachable || !(error instanceof Error)) throw error;
      aside = `No advice for a target of ${target}: ${error.message}.`;
    }
    aside += " Playing for the best mean.";
  }
  return { answer: await ask(null), target: null, aside };
}

/**
 * Ask for the chance of winning, or for the mean if that cannot be had.
 * @param {Rules} rules @param {Position} position @param {string} obstacle Known beforehand, if any.
 * @returns {Promise<Aimed<Advice>>}
 */
async function toWin(rules, position, obstacle) {
  let reason = obstacle;
  try {
    if (!obstacle) return { answer: await fetchAdvice(rules, position), target: null, aside: "" };
  } catch (error) {
    if (error instanceof Unreachable || !(error instanceof Error)) throw error;
    reason = error.message;
  }
  const answer = await fetchAdvice(rules, { ...position, against: [] });
  return { answer, target: null, aside: `No advice for winning: ${reason}. Playing for the best mean.` };
}

/** @param {Rules} rules @param {string} action */
function inWords(rules, action) {
  const kept = keptBy(action);
  if (kept === null) return `score ${rules.boxes[rules.boxOf(action)].title}`;
  return kept.length ? action : "reroll all";
}

/** @param {Rules} rules @param {(action: string) => void} choose */
export function advicePanel(rules, choose) {
  /** @type {Read<Aimed<Advice>>} */
  const advice = new Read();
  /** @type {Read<Aimed<{ value: number }>>} */
  const outlook = new Read();
  /** @type {Option[]} */
  let options = [];
  const list = ranking(SHOWN, (index) => index < options.length && choose(options[index].action));
  const summary = h("p", { class: "soft summary", role: "status" });
  const element = panel(summary, list.element);

  /** @param {Table} table */
  function showOutlook(table) {
    const [name, { card, saved, target }] = [nameOf(table, table.turn), table.players[table.turn]];
    const { value: found, problem } = outlook.get([name, card, saved, target], () =>
      aimed(name, target, (aim) => fetchValue(rules, card, saved, aim)),
    );
    let text = problem ?? "Tap in the dice, or type them.";
    if (found && table.kept === 0 && table.keeps.length === 0) {
      const [value, final] = [found.answer.value, rules.points(card) + found.answer.value];
      text += ` ${found.aside} ${name} `;
      text += found.target ? `has a ${percent(value)} chance of ${found.target}.` : `can expect ${final.toFixed(2)}.`;
    }
    setText(summary, text);
  }

  /** @param {Table} table */
  function showAdvice(table) {
    const { dice, rerolls } = table;
    const [name, { card, target }] = [nameOf(table, table.turn), table.players[table.turn]];
    const others = playsToWin(rules, table) ? fromTheMover(table).slice(1) : [];
    const against = others.map((index) => table.players[index].card);
    const { value: found, problem } = advice.get([name, card, dice, rerolls, target, against], () =>
      against.length
        ? toWin(rules, { card, dice, rerolls, target: null, against }, outOfStep(rules, table))
        : aimed(name, target, (aim) => fetchAdvice(rules, { card, dice, rerolls, target: aim })),
    );
    const hasArrived = found && options !== found.answer.options;
    options = found?.answer.options ?? [];

    const outcomes = rules.outcomes(card, dice, rerolls);
    if (found?.target || found?.answer.method) {
      const rows = options.map((option) => optionRow(rules, outcomes, option, option.value));
      list.update(rows, ["Play", "Chance", "Loss"], percent);
    } else {
      const rows = options.map((option) => optionRow(rules, outcomes, option, rules.points(card) + option.value));
      list.update(rows, ["Play", "Final", "Loss"], (figure) => figure.toFixed(2));
    }
    setText(summary, found ? describe(found, name, card, rerolls) : (problem ?? "Working it out…"));
    const focusIsIdle = !document.activeElement?.matches("input, select, a, summary, .button");
    if (hasArrived && usesKeys() && focusIsIdle) list.focusBest(); // so that Enter plays it
  }

  /** @param {Aimed<Advice>} found @param {string} name @param {Card} card @param {number} rerolls */
  function describe({ answer, target, aside }, name, card, rerolls) {
    const best = answer.options[0].action;
    const mover = rules.adversaryMoves(rerolls) ? "The adversary's best" : "Best";
    const toWinBy = answer.method ? ` to win (${METHODS[answer.method]})` : "";
    const purpose = target ? ` for ${name}'s target of ${target}` : toWinBy;
    const forMean = answer.best_for_mean ?? best;
    const difference = forMean === best ? "" : ` For the mean, ${inWords(rules, forMean)}.`;
    const cost = keptBy(best) && rules.keepSpendsBonusRoll(card, rerolls) ? ", which spends a bonus roll" : "";
    return `${aside} ${mover}${purpose}: ${inWords(rules, best)}${cost}.${difference} ${aside || purpose ? "" : HOW}`.trim();
  }

  return {
    element,
    /** @param {Table} table */
    update(table) {
      list.element.hidden = !isThrown(rules, table);
      if (isThrown(rules, table)) {
        showAdvice(table);
      } else {
        options = [];
        list.shorten();
        showOutlook(table);
      }
    },
    /** Return a word for each die, if the best play is a keep. @param {number[]} dice */
    captions(dice) {
      const kept = options.length ? keptBy(options[0].action) : null;
      if (kept === null) return [];
      const places = placesOf(kept, dice);
      return dice.map((_, place) => (places.includes(place) ? "keep" : "reroll"));
    },
  };
}

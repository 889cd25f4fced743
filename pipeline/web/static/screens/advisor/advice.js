// The advisor's panel of advice. The game never waits for it.

import { MOST_SOLVED } from "../../engine/chances.js";
import { keptBy, placesOf } from "../../engine/rules.js";
import { Read } from "../../io/reads.js";
import { fetchAdviceFor, fetchOptions, fetchOutlook, fetchValue } from "../../io/source.js";
import { fromTheMover, isThrown, nameOf } from "../../state/table.js";
import { METHODS, percent, roughly } from "../../text/words.js";
import { h, setText } from "../../ui/dom.js";
import { ranking, showOptions } from "../../ui/ranking.js";
import { usesKeys } from "../../ui/taps.js";
import { whyPanel } from "../../ui/why.js";
import { outOfStep, playsToWin } from "./standings.js";

/** @import { Rules } from "../../engine/rules.js" */
/** @import { Table } from "../../state/table.js" */
/** @import { Advice, Goal, Option, Outlook, Position } from "../../engine/types.js" */

const HOW = "Tap what was played: a row, the held dice, or a box.";
const ADVICE_IS_OFF =
  "Advice is off, so your plays are rated. Tap in every roll. If you tap in only the last, set the rerolls left to 0.";
const TOO_EARLY = `This advice is for points until ${MOST_SOLVED} boxes are left.`;
const SHOWN = matchMedia("(max-width: 50rem)").matches ? 3 : 8; // on a phone the sheet comes after the list

/** @param {Rules} rules @param {string} action */
function inWords(rules, action) {
  const kept = keptBy(action);
  if (kept === null) return `score ${rules.boxes[rules.boxOf(action)].title}`;
  return kept.length ? action : "reroll all";
}

/** @param {string} name @param {number} target @param {Outlook} outlook */
function outlookText(name, target, { value, method, settled }) {
  if (settled) return `${name} ${settled === "reached" ? "has reached" : "can no longer reach"} ${target}.`;
  const chance = method === "rough" ? `roughly a ${roughly(value)}` : `a ${percent(value)}`;
  return `${name} has ${chance} chance of ${target} or more.`;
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
  /** @type {Option[]} */
  let options = [];

  const list = ranking(SHOWN, (index) => index < options.length && choose(options[index].action));
  const summary = h("p", { class: "soft summary", role: "status" });
  const why = whyPanel(rules);

  /** The mover's chance of their target, if they play for one. It is asked for before the dice are in. @param {Table} table */
  function targetOutlook(table) {
    const { card, target } = table.players[table.turn];
    if (!target || playsToWin(rules, table)) return {};
    return outlook.get([card, target], () => fetchOutlook(rules, card, target));
  }

  /** @param {Table} table */
  function showOutlook(table) {
    const [name, { card, saved, target }] = [nameOf(table, table.turn), table.players[table.turn]];
    const { value, problem } = worth.get([card, saved], () => fetchValue(rules, card, saved));
    const chance = targetOutlook(table).value;
    const sentences = [problem ?? "Tap in the dice, or type them."];
    if (table.keeps.length === 0 && value !== undefined) {
      if (target && chance) sentences.push(outlookText(name, target, chance));
      if (!chance || chance.settled) sentences.push(`${name} can expect ${(rules.points(card) + value).toFixed(2)}.`);
    }
    setText(summary, sentences.join(" "));
  }

  /**
   * Return advice for the mover's goal, or else what to say beside the advice for points.
   * @param {Table} table @param {Position} position @returns {{ advice?: Advice, purpose?: string, aside?: string }}
   * With a purpose and no advice, that is still on its way.
   */
  function aimed(table, position) {
    const [name, { target }, toWin] = [nameOf(table, table.turn), table.players[table.turn], playsToWin(rules, table)];
    if (!toWin && !target) return {};
    if (toWin && outOfStep(rules, table))
      return { aside: `This advice is for points, since ${outOfStep(rules, table)}.` };

    const chance = targetOutlook(table).value;
    const said = target && chance ? outlookText(name, target, chance) : "";
    if (chance?.settled) return { aside: `${said} This advice is for points.` };

    /** @type {Goal} */
    const goal = toWin
      ? {
          against: fromTheMover(table)
            .slice(1)
            .map((index) => table.players[index].card),
        }
      : { target };
    const { value: advice, problem } = forGoal.get([position, goal], () => fetchAdviceFor(rules, position, goal));
    if (problem) return { aside: `This advice is for points, since ${problem}.` };
    if (advice === null) return { aside: `${said} ${TOO_EARLY}` };
    return {
      advice,
      purpose: toWin ? ` to win (${METHODS[advice?.method ?? "estimate"]})` : ` for ${name}'s target of ${target}`,
    };
  }

  /** @param {Table} table @param {Position} position */
  function showAdvice(table, position) {
    const plain = forPoints.get(position, async () => ({ options: await fetchOptions(rules, position) }));
    const { advice: forTheGoal, purpose = "", aside = "" } = aimed(table, position);
    const advice = purpose ? forTheGoal : plain.value;

    const hasArrived = advice && options !== advice.options;
    options = advice?.options ?? [];
    showOptions(list, rules, position, advice);
    why.update(position, advice);
    setText(summary, advice ? describe(advice, position, purpose, aside) : (plain.problem ?? "Working it out…"));

    const focusIsIdle = !document.activeElement?.matches("input, select, a, summary, .button");
    if (hasArrived && usesKeys() && focusIsIdle) list.focusBest(); // so that Enter plays it
  }

  /** @param {Advice} advice @param {Position} position @param {string} purpose @param {string} aside */
  function describe({ options: [{ action: best }], best_for_mean = best }, { card, rerolls }, purpose, aside) {
    const mover = rules.adversaryMoves(rerolls) ? "The adversary's best" : "Best";
    const cost = keptBy(best) && rules.keepSpendsBonusRoll(card, rerolls) ? ", which spends a bonus roll" : "";
    const difference = best_for_mean === best ? "" : ` For points, ${inWords(rules, best_for_mean)}.`;
    return `${mover}${purpose}: ${inWords(rules, best)}${cost}.${difference} ${aside || (purpose ? "" : HOW)}`.trim();
  }

  return {
    element: h("div", { class: "stack tight" }, summary, list.element, why.element),

    /** @param {Table} table */
    update(table) {
      const position = { card: table.players[table.turn].card, dice: table.dice, rerolls: table.rerolls };
      list.element.hidden = why.element.hidden = table.aim === "off";
      if (table.aim !== "off" && isThrown(rules, table)) return showAdvice(table, position);
      options = [];
      list.shorten();
      showOptions(list, rules, position, undefined);
      why.update(position, undefined);
      if (table.aim === "off") setText(summary, ADVICE_IS_OFF);
      else showOutlook(table);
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

// A list of options, best first. It keeps its height while they are on their way, so nothing moves under a finger.

import { keptBy } from "../engine/actions.js";
import { page } from "../io/page.js";
import { marginOf, methodOf } from "../io/source.js";
import { t } from "../text/messages.js";
import { fixed, listed, percent } from "../text/words.js";
import { actionLabel } from "./dice.js";
import { button, h, pool, redraw, setText, tell } from "./dom.js";

/** @import { coachLine } from "./board.js" */
/** @import { Content } from "./dom.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Advice, Outcome, Position } from "../engine/types.js" */

/** @typedef {{ key: string, label: () => Content, value: number, loss: number }} Ranked */

export const LEARNED = t("These figures are learned, not perfect.");

/** Return points as exactly as a card's figures are known. @param {Rules} rules @param {Position["card"]} card @param {number} points */
export const pointsText = (rules, card, points) => fixed(points, methodOf(rules, card) === "learned" ? 1 : 2);

/** A score is named with its points. @param {Rules} rules @param {Position} position @param {string} action */
function labelOf(rules, position, action) {
  const outcome = rules.outcomeOf(position, action);
  if (!outcome) return { key: action, label: () => actionLabel(rules, action) };
  const text = t("Score {points} in {box}", { points: gainText(outcome), box: rules.boxes[outcome.box].title });
  return { key: text, label: () => text };
}

/**
 * Fill a list with a position's options: as final scores, or as chances if the advice is for a goal.
 * @param {ReturnType<typeof ranking>} list @param {Rules} rules @param {Position} position @param {Advice | undefined} advice
 */
export function showOptions(list, rules, position, advice) {
  const { card } = position;
  const soFar = advice?.goal ? 0 : rules.points(card);
  const rows = (advice?.options ?? []).map(({ action, value, loss }) => ({
    key: `${action} ${JSON.stringify(position)}`,
    label: () => labelOf(rules, position, action).label(),
    value: soFar + value,
    loss,
  }));
  const isLearned = advice?.method === "learned";
  tell(list.note, isLearned ? LEARNED : methodText(rules, card));
  const chanceText = (/** @type {number} */ chance) => (isLearned ? percent(chance, 1) : percent(chance));
  if (advice?.goal) list.update(rows, [t("Option"), t("Chance"), t("Loss")], chanceText);
  else list.update(rows, [t("Option"), t("Final"), t("Loss")], (figure) => pointsText(rules, card, figure));
}

/**
 * Put the best play on the line above the dice, with what it is worth and how far ahead it is.
 * @param {ReturnType<typeof coachLine>} line @param {Rules} rules @param {Position} position @param {Advice} advice
 * @param {boolean} [missesTheGoal] Whether it is for points, though the player has asked for something else.
 */
export function offerBest(line, rules, position, { options: [best, second], goal, method }, missesTheGoal = false) {
  const { card, rerolls } = position;
  const isLearned = (method ?? methodOf(rules, card)) === "learned";
  const figureOf = (/** @type {number} */ figure) => (goal ? percent(figure, 1) : pointsText(rules, card, figure));
  const chance = (method === "exact" ? "" : "≈") + figureOf(best.value);

  let worth = t("Final {score}", { score: figureOf(rules.points(card) + best.value) });
  if (goal?.target) worth = t("{chance} for {target}", { chance, target: goal.target });
  else if (goal) worth = t("{chance} to win", { chance });

  const isClose = !goal && second?.loss < marginOf(rules, card);
  const notes = [
    rules.adversaryMoves(rerolls) && t("the adversary's best"),
    worth,
    isClose ? t("next best is about as good") : second && t("next best loses {loss}", { loss: figureOf(second.loss) }),
    keptBy(best.action) && rules.keepSpendsBonusRoll(card, rerolls) && t("spends a bonus roll"),
    missesTheGoal && t("for points"),
    isLearned && t("learned"),
  ];
  const { key, label } = labelOf(rules, position, best.action);
  line.offer(key, label, notes.filter(Boolean).join(" · "));
}

/** Say how sure a card's figures are, in a game where that varies. @param {Rules} rules @param {Position["card"]} card */
export function methodText(rules, card) {
  const method = methodOf(rules, card);
  if (!method) return "";
  return method === "exact" ? t("These figures are exact.") : LEARNED;
}

/** Say what is unusual about a position, if anything. @param {Rules} rules @param {Position} position */
export function noticeText(rules, position) {
  const { announced, dice } = position;
  const binding = announced && t("{box} is announced, so the turn ends there.", { box: rules.titleOf(announced) });
  const due = dice.length === rules.dice && rules.mustAnnounce(position) && t("Tap a box to announce it.");
  return [binding, due, jokerText(rules, position)].filter(Boolean).join(" ");
}

/** Explain the dice if they are an extra Yahtzee, and else return nothing. @param {Rules} rules @param {Position} position */
function jokerText(rules, position) {
  const { card, dice } = position;
  const { yahtzee_box, has_joker, extra_bonus } = rules.sent;
  const outcomes = [...rules.outcomes(position).values()];
  if (yahtzee_box === null || outcomes.length === 0 || !rules.isExtraYahtzee(card, dice)) return "";
  const box = rules.sent.boxes[yahtzee_box].title;
  const extras = new Set(outcomes.map((outcome) => outcome.extra).filter(Boolean)); // a column multiplies it
  const bonuses = [...extras].sort((one, other) => one - other).map(String);
  const sentences = [t("Another {box}!", { box })];
  if (bonuses.length > 0) sentences.push(t("It earns a bonus of {bonus}.", { bonus: listed(bonuses, "disjunction") }));
  else if (extra_bonus && !rules.yahtzeeScored(card))
    sentences.push(t("It earns no bonus, since {box} holds 0.", { box }));
  if (has_joker && rules.isForced(position)) {
    sentences.push(t("As a joker it may go only in the boxes that are marked."));
  } else if (has_joker && outcomes.some((outcome) => rules.isWild(outcome, dice))) {
    sentences.push(t("As a joker it may score in a box that it does not fit."));
  }
  return sentences.join(" ");
}

/** @param {Outcome} outcome */
export const gainText = ({ points, extra }) => (extra ? `${points} + ${extra}` : String(points));

/** @param {number} shortLength The rows that show until all are asked for. @param {(index: number) => void} [choose] */
export function ranking(shortLength, choose) {
  let showsAll = false;
  const note = h("p", { class: "soft method", hidden: true });
  const headings = [h("span"), h("span"), h("span")];
  const list = h("ol", { class: "options" }, h("li", { class: "option head", "aria-hidden": "true" }, headings));
  const more = button("", () => {
    showsAll = !showsAll;
    page.update();
  });
  const lines = pool(list, (index) => {
    const label = h("span");
    const value = h("span");
    const bar = h("i");
    const loss = h("span");
    const cells = [label, value, h("span", { class: "gap" }, bar, loss)];
    const kind = { class: index ? "option" : "option top" };
    const control = choose ? button(cells, () => choose(index), kind) : h("div", kind, cells);
    return { element: h("li", {}, control), control, label, value, bar, loss };
  });

  return {
    note,
    element: h("div", { class: "ranking" }, list, note, more),
    shorten() {
      showsAll = false;
    },
    /**
     * @param {Ranked[]} rows None while they are on their way.
     * @param {string[]} titles @param {(figure: number) => string} format
     */
    update(rows, titles, format) {
      for (const [index, heading] of headings.entries()) setText(heading, titles[index]);
      list.firstElementChild?.classList.toggle("empty", rows.length === 0);
      const mostLoss = Math.max(...rows.map((each) => each.loss), Number.MIN_VALUE);
      for (const [index, line] of lines(Math.max(shortLength, showsAll ? rows.length : 0)).entries()) {
        const shown = rows.at(index);
        line.control.classList.toggle("empty", !shown);
        redraw(line.label, shown?.key, () => shown?.label());
        setText(line.value, shown ? format(shown.value) : "");
        setText(line.loss, shown && index ? format(shown.loss) : t("best"));
        line.bar.style.width = `${(100 * (shown?.loss ?? 0)) / mostLoss}%`;
      }
      more.classList.toggle("empty", rows.length <= shortLength);
      setText(more, showsAll ? t("Show fewer") : t("Show all {count}", { count: rows.length }));
    },
  };
}

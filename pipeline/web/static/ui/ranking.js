// A list of options, best first. It keeps its height while they are on their way, so nothing moves under a finger.

import { scoredBy } from "../engine/actions.js";
import { page } from "../io/page.js";
import { methodOf } from "../io/source.js";
import { t } from "../text/messages.js";
import { fixed, listed, percent } from "../text/words.js";
import { actionLabel } from "./dice.js";
import { button, h, pool, redraw, setText, tell } from "./dom.js";

/** @import { Content } from "./dom.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Advice, Outcome, Position } from "../engine/types.js" */

/** @typedef {{ key: string, label: () => Content, value: number, loss: number }} Ranked */

/**
 * Fill a list with a position's options: as final scores, or as chances if the advice is for a goal.
 * @param {ReturnType<typeof ranking>} list @param {Rules} rules @param {Position} position @param {Advice | undefined} advice
 */
export function showOptions(list, rules, position, advice) {
  const outcomes = rules.outcomes(position);
  const rows = (advice?.options ?? []).map(({ action, value, loss }) => {
    const outcome = outcomes.get(rules.boxNamed(scoredBy(action)));
    const text =
      outcome && t("Score {points} in {box}", { points: gainText(outcome), box: rules.boxes[outcome.box].title });
    const figure = advice?.method ? value : rules.points(position.card) + value;
    return { key: text ?? action, label: () => text ?? actionLabel(rules, action), value: figure, loss };
  });
  tell(list.note, methodText(rules, position.card));
  if (advice?.method) list.update(rows, [t("Option"), t("Chance"), t("Loss")], percent);
  else list.update(rows, [t("Option"), t("Final"), t("Loss")], (figure) => fixed(figure, 2));
}

/** Say how sure a card's figures are, in a game where that varies. @param {Rules} rules @param {Position["card"]} card */
export function methodText(rules, card) {
  const method = methodOf(rules, card);
  if (!method) return "";
  return method === "exact" ? t("These figures are exact.") : t("These figures are learned, not perfect.");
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
  const bonus = Math.max(...outcomes.map((outcome) => outcome.extra));
  const sentences = [t("Another {box}!", { box })];
  if (bonus) sentences.push(t("It earns a bonus of {bonus}.", { bonus: extra_bonus }));
  else if (extra_bonus) sentences.push(t("It earns no bonus, since {box} holds 0.", { box }));
  if (has_joker && rules.isForced(position)) {
    const boxes = listed(
      outcomes.map((outcome) => rules.boxes[outcome.box].title),
      "disjunction",
    );
    sentences.push(t("As a joker it must go in {boxes}.", { boxes }));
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
    focusBest: () => list.querySelector("button")?.focus({ preventScroll: true }),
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

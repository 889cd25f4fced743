// A list of options, best first. It keeps its height while they are on their way, so nothing moves under a finger.

import { page } from "../io/page.js";
import { percent, plural } from "../text/words.js";
import { actionLabel } from "./dice.js";
import { button, h, pool, redraw, setText } from "./dom.js";

/** @import { Content } from "./dom.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Advice, Outcome, Position } from "../engine/types.js" */

/** @typedef {{ key: string, label: () => Content, value: number, loss: number }} Ranked */

/**
 * Fill a list with a position's options: as final scores, or as chances if the advice is for a goal.
 * @param {ReturnType<typeof ranking>} list @param {Rules} rules @param {Position} position @param {Advice | undefined} advice
 */
export function showOptions(list, rules, { card, dice, rerolls }, advice) {
  const outcomes = rules.outcomes(card, dice, rerolls);
  const rows = (advice?.options ?? []).map(({ action, value, loss }) => {
    const outcome = outcomes.get(rules.boxOf(action));
    const text = outcome && `Score ${gainText(outcome)} in ${rules.boxes[outcome.box].title}`;
    const figure = advice?.method ? value : rules.points(card) + value;
    return { key: text ?? action, label: () => text ?? actionLabel(rules, action), value: figure, loss };
  });
  if (advice?.method) list.update(rows, ["Play", "Chance", "Loss"], percent);
  else list.update(rows, ["Play", "Final", "Loss"], (figure) => figure.toFixed(2));
}

/** @param {Outcome} outcome */
export const gainText = ({ points, extra }) => (extra ? `${points} + ${extra}` : String(points));

/** @param {number} shortLength The rows that show until all are asked for. @param {(index: number) => void} [choose] */
export function ranking(shortLength, choose) {
  let showsAll = false;
  const headings = [h("span"), h("span"), h("span")];
  const list = h("ol", { class: "options" }, h("li", { class: "option head", "aria-hidden": "true" }, headings));
  const more = button("", () => {
    showsAll = !showsAll;
    page.update();
  });
  const lines = pool(list, (index) => {
    const [label, value, bar, loss] = [h("span"), h("span"), h("i"), h("span")];
    const cells = [label, value, h("span", { class: "gap" }, bar, loss)];
    const kind = { class: index ? "option" : "option top" };
    const control = choose ? button(cells, () => choose(index), kind) : h("div", kind, cells);
    return { element: h("li", {}, control), control, label, value, bar, loss };
  });

  return {
    element: h("div", { class: "ranking" }, list, more),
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
        setText(line.loss, shown && index ? format(shown.loss) : "best");
        line.bar.style.width = `${(100 * (shown?.loss ?? 0)) / mostLoss}%`;
      }
      more.classList.toggle("empty", rows.length <= shortLength);
      setText(more, showsAll ? "Show fewer" : `Show all ${plural(rows.length, "option")}`);
    },
  };
}

// Why a play is best: where the turn ends after it, and after another play.

import { endsTheTurn } from "../engine/actions.js";
import { sum } from "../engine/lists.js";
import { page } from "../io/page.js";
import { Read } from "../io/reads.js";
import { fetchEndings } from "../io/source.js";
import { rich, t } from "../text/messages.js";
import { fixed, percent, roughly } from "../text/words.js";
import { actionLabel } from "./dice.js";
import { h, note, redraw, table } from "./dom.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Advice, Ending, Position } from "../engine/types.js" */

const SHOWN = 4; // boxes, for each play

/** @param {Rules} rules @param {Position} position @param {string} action @param {Ending[]} endings */
function reason(rules, { card }, action, endings) {
  const mean = (/** @type {(ending: Ending) => number} */ figure) =>
    sum(endings.map((each) => each.chance * figure(each)));
  const now = mean((each) => each.points);
  const later = mean((each) => each.value_left);
  const written = mean((each) => each.written ?? each.points); // what a column then adds to it is still to come
  const hasGoal = endings[0]?.success !== undefined;
  const play = h("b", {}, actionLabel(rules, action));
  const gain = endsTheTurn(action)
    ? rich("{play} scores {points} now.", { play, points: fixed(written, 0) })
    : rich("{play}: {points} points this turn, on average.", { play, points: fixed(written, 1) });
  const result = hasGoal
    ? t("The chance is {chance} in all.", { chance: percent(mean((each) => each.success ?? 0)) })
    : t("After that {later} are to come, for a final {final}.", {
        later: fixed(later + now - written, 1),
        final: fixed(rules.points(card) + now + later, 1),
      });

  const rows = endings
    .slice(0, SHOWN)
    .map(({ box, chance, points, written = points, success }) => [
      rules.titleOf(box),
      roughly(chance),
      fixed(written, 1),
      ...(hasGoal ? [percent(success ?? 0)] : []),
    ]);
  const columns = [t("It most often ends in"), t("How often"), t("Points"), ...(hasGoal ? [t("Chance then")] : [])];
  return [h("p", {}, gain, " ", result), !endsTheTurn(action) && table(columns, rows)];
}

/** @param {Rules} rules */
export function whyPanel(rules, { open = false } = {}) {
  /** @type {Read<Ending[][]>} */
  const read = new Read();
  const body = h("div", { class: "stack tight" });
  const element = h("details", { class: "why", open }, h("summary", {}, t("Why is it best?")), body);
  element.addEventListener("toggle", () => page.update());

  return {
    element,

    /** @param {Position} position @param {Advice | undefined} advice @param {string} [played] It is shown in place of the second best. */
    update(position, advice, played) {
      element.classList.toggle("empty", !advice);
      if (!advice) redraw(body, null, () => null);
      if (!advice || !element.open) return;
      const [best, second] = advice.options.map((option) => option.action);
      const actions = [best, played && played !== best ? played : second].filter(Boolean);
      const { value, problem } = read.get([position, actions, advice.options[0].value], () =>
        fetchEndings(rules, position, advice, actions),
      );
      redraw(body, value ?? problem, () =>
        value
          ? actions.flatMap((action, i) => reason(rules, position, action, value[i]))
          : note(problem ?? t("Working it out…")),
      );
    },
  };
}

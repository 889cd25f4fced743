// The distribution of the final score: exact under perfect play, or with columns from a sample of learned play.

import { range, sum } from "../engine/lists.js";
import { api } from "../io/network.js";
import { page } from "../io/page.js";
import { Read } from "../io/reads.js";
import { rich, t } from "../text/messages.js";
import { fixed, percent } from "../text/words.js";
import { chart, ticks } from "../ui/chart.js";
import { figures, h, note, panel, redraw, setText, svg, table } from "../ui/dom.js";

/** @import { Context } from "../app.js" */
/** @import { View } from "../engine/types.js" */

/**
 * @typedef {object} Stats
 * @property {number} [games] If it is sampled; so is the next.
 * @property {number} [standard_error]
 * @property {number} mean
 * @property {number} median
 * @property {number} sd
 * @property {number} min
 * @property {number} max
 * @property {number} upper_bonus_chance
 * @property {Record<string, number>} boxes
 * @property {Record<string, number>} zero_chances
 * @property {Record<string, number>} usual_turns
 * @property {[number, number][]} distribution
 */

const TAIL = 0.001; // the share of games at each end that the chart leaves out
const LOOK_AGAIN = 3_000; // milliseconds

/** @param {Context} context @returns {View} */
export function scores({ rules }) {
  /** @type {Read<Stats>} */
  const read = new Read();
  const overview = h("div", { class: "stack tight" });
  const boxes = h("div");
  const missing = note();
  const least = h("input", { type: "number" });
  const chance = h("output");
  least.addEventListener("input", () => page.update());
  const question = h(
    "label",
    { class: "row" },
    rich("The chance of at least {score} is {chance}", { score: least, chance: h("b", {}, chance) }),
  );
  const title = rules.hasColumns ? t("The final score under learned play") : t("The final score under perfect play");
  const byBox = panel(h("h2", {}, t("Box by box")), boxes);

  /** The stats may have been built since. @type {number | undefined} */
  let lookAgain;
  function askAgain() {
    lookAgain = undefined;
    read.forget();
    page.update();
  }

  /** @param {Stats} stats */
  function boxTable({ boxes: means, zero_chances, usual_turns }) {
    const rows = rules.boxes.map(({ name, title }) => [
      title,
      fixed(means[name], 2),
      percent(zero_chances[name]),
      usual_turns[name],
    ]);
    return table([t("Box"), t("Mean"), t("Zero"), t("Usual turn")], rows);
  }

  return {
    element: h("div", { class: "stack" }, panel(h("h2", {}, title), missing, overview, question), byBox),
    update() {
      const { value: stats, problem } = read.get(rules.game, () => api("stats", { game: rules.game }));
      if (stats || problem || !missing.textContent) setText(missing, stats ? "" : (problem ?? t("Loading…")));
      if (problem && !lookAgain) lookAgain = setTimeout(askAgain, LOOK_AGAIN);
      missing.hidden = Boolean(stats);
      question.hidden = byBox.hidden = !stats;
      if (!stats) return;
      redraw(overview, stats, () => [totals(stats, rules.sent.upper_bonuses.length > 0), distributionChart(stats)]);
      redraw(boxes, stats, () => boxTable(stats));
      least.defaultValue = String(50 * Math.ceil(stats.mean / 50));
      const enough = stats.distribution.filter(([score]) => score >= Number(least.value));
      setText(chance, percent(enough.length === stats.distribution.length ? 1 : sum(enough.map(([, share]) => share))));
    },
  };
}

/** @param {Stats} stats @param {boolean} hasBonus */
const totals = (stats, hasBonus) =>
  figures({
    ...(stats.games ? { [t("Sampled games")]: fixed(stats.games, 0) } : {}),
    [t("Mean")]: stats.standard_error
      ? `${fixed(stats.mean, 1)} ± ${fixed(stats.standard_error, 1)}`
      : fixed(stats.mean, 2),
    [t("Median")]: stats.median,
    [t("Std. deviation")]: fixed(stats.sd, 2),
    [t("Least")]: stats.min,
    [t("Most")]: stats.max,
    ...(hasBonus ? { [t("Upper bonus")]: percent(stats.upper_bonus_chance) } : {}),
  });

/** @param {Stats} stats */
function distributionChart({ distribution, mean }) {
  /** @type {Map<number, number>} */
  const shown = new Map();
  let below = 0;
  for (const [score, chance] of distribution) {
    if (below + chance >= TAIL && below <= 1 - TAIL) shown.set(score, chance);
    below += chance;
  }
  const low = Math.min(...shown.keys()) - 1;
  const high = Math.max(...shown.keys()) + 1;
  const top = 1.05 * Math.max(...shown.values());
  return chart({
    title: t("The chance of each final score"),
    xName: t("Final score (the dashed line is the mean)"),
    xRange: [low, high],
    yRange: [0, top],
    xTicks: (most) => ticks(low, high, most).map((tick) => [tick, tick]),
    yText: (chance) => percent(chance, 1),
    marks(x, y) {
      const stairs = range(high - low).map((i) => `V${y(shown.get(low + i) ?? 0)}H${x(low + i + 0.5)}`);
      return [
        svg("path", { class: "area", d: `M${x(low)},${y(0)}${stairs.join("")}V${y(0)}Z` }),
        svg("line", { class: "mark", x1: x(mean), x2: x(mean), y1: y(0), y2: y(top) }),
      ];
    },
  });
}

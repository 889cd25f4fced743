// The exact distribution of the final score under optimal play.

import { chart, ticks } from "./chart.js";
import { figures, h, label, note, panel, percent, range, svg, table } from "./dom.js";
import { api } from "./state.js";

const TAIL = 0.001; // the share of games at each end that the chart leaves out

export async function scores() {
  const stats = await api("stats").catch((error) => error);
  if (stats instanceof Error) return { element: panel(h("h2", {}, "No score distribution yet"), note(stats.message)) };
  const atLeast = (target) => stats.distribution.reduce((sum, [score, chance]) => sum + (score >= target) * chance, 0);
  const start = 50 * Math.ceil(stats.mean / 50);
  const answer = h("output", {}, percent(atLeast(start)));
  const oninput = (event) => (answer.value = percent(atLeast(Number(event.target.value))));
  return {
    element: h("div", { class: "stack" },
      panel(
        h("h2", {}, "The final score under optimal play"),
        figures({
          Mean: stats.mean.toFixed(2),
          Median: stats.median,
          "Std. deviation": stats.sd.toFixed(2),
          Least: stats.min,
          Most: stats.max,
          "Upper bonus": percent(stats.upper_bonus_chance),
        }),
        distributionChart(stats),
        h("label", { class: "row" }, "The chance of at least", h("input", { type: "number", value: start, oninput }), "is", h("b", {}, answer))),
      panel(h("h2", {}, "Box by box"), table(["Box", "Mean", "Zero", "Usual turn"], Object.entries(stats.boxes).map(([box, mean]) =>
        [label(box), mean.toFixed(2), percent(stats.zero_chances[box]), stats.usual_turns[box]])))),
  };
}

function distributionChart({ distribution, mean }) {
  let sum = 0;
  const shown = new Map(distribution.filter(([, chance]) => (sum += chance) >= TAIL && sum - chance <= 1 - TAIL));
  const [low, high, top] = [Math.min(...shown.keys()) - 1, Math.max(...shown.keys()) + 1, Math.max(...shown.values())];
  return chart({
    title: "The chance of each final score",
    xName: "Final score (the dashed line is the mean)",
    xRange: [low, high],
    yRange: [0, 1.05 * top],
    xTicks: (most) => ticks(low, high, most).map((tick) => [tick, tick]),
    yText: (chance) => `${Number((100 * chance).toPrecision(3))}%`,
    marks: (x, y) => [
      svg("path", {
        class: "area",
        d: `M${x(low)},${y(0)}${range(high - low).map((i) => `V${y(shown.get(low + i) ?? 0)}H${x(low + i + 0.5)}`).join("")}V${y(0)}Z`,
      }),
      svg("line", { class: "mark", x1: x(mean), x2: x(mean), y1: y(0), y2: y(1.05 * top) }),
    ],
  });
}

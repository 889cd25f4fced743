// One game's review: luck and errors, and the expected score as the game went.

import { page } from "../io/page.js";
import { capital } from "../text/words.js";
import { chart } from "./chart.js";
import { actionLabel, smallDice } from "./dice.js";
import { figures, h, note, redraw, svg, table } from "./dom.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Decision, GameReview } from "../engine/types.js" */

const MEANING =
  "Par is the mean score of perfect play. Luck is what the dice added to that, and errors is what the plays gave away. " +
  "Together they make the final score.";

export function reportPanel() {
  const [summary, everyDecision] = [h("div", { class: "stack tight" }), h("div")];
  const details = h("details", {}, h("summary", {}, "Every decision"), everyDecision);
  details.addEventListener("toggle", () => page.update());
  const element = h("section", { class: "panel review", hidden: true }, summary, details);
  return {
    element,
    /** @param {Rules} rules @param {GameReview | null} game */
    update(rules, game) {
      element.hidden = !game;
      if (!game) return;
      redraw(summary, game, () => [
        h("h2", {}, game.finished ? "Review" : "The game so far"),
        totals(game),
        note(MEANING),
        expectedChart(game),
        game.costliest.length > 0 && [h("h2", {}, "Costliest"), decisionTable(rules, game.costliest)],
      ]);
      if (details.open) redraw(everyDecision, game, () => decisionTable(rules, game.decisions));
    },
  };
}

/** @param {GameReview} game */
const totals = (game) =>
  figures({
    Par: game.par.toFixed(1),
    Luck: `${game.luck < 0 ? "−" : "+"}${Math.abs(game.luck).toFixed(1)}`,
    Errors: `${game.errors ? "−" : ""}${game.errors.toFixed(1)}`,
    [game.finished ? "Final" : "Expected final"]: game.finished ? game.final : game.final.toFixed(1),
    "Loss per choice": game.mean_loss.toFixed(2),
  });

/** @param {Rules} rules @param {Pick<Decision, "turn" | "dice" | "action" | "best" | "loss" | "grade" | "by">[]} decisions */
export function decisionTable(rules, decisions) {
  const rows = decisions.map(({ turn, dice, action, best, loss, grade, by }) => [
    turn,
    smallDice(dice),
    [by === "adversary" && h("b", {}, "Adversary: "), ...actionLabel(rules, action)],
    loss ? actionLabel(rules, best) : "",
    h("span", { class: by === "player" ? grade : "soft" }, loss ? `${loss.toFixed(2)} ${grade}` : "best"),
  ]);
  return table(["Turn", "Dice", "Played", "Best", "Loss"], rows);
}

/** @param {GameReview} game */
function expectedChart({ par, decisions }) {
  const scores = [par, ...decisions.map((decision) => decision.expected)];
  const width = Math.max(decisions.length, 6);
  /** @type {[number, number][]} */
  const turnStarts = decisions.flatMap(({ turn }, i) => (turn === decisions[i - 1]?.turn ? [] : [[i + 1, turn]]));
  return chart({
    title: "The expected final score after each decision",
    xName: "Expected final score, turn by turn",
    xRange: [0, width],
    yRange: [Math.min(...scores) - 5, Math.max(...scores) + 5],
    xTicks: (most) => turnStarts.filter((_, i) => i % Math.ceil(turnStarts.length / (2 * most)) === 0),
    marks: (x, y) => [
      svg("line", { class: "mark", x1: x(0), x2: x(width), y1: y(par), y2: y(par) }),
      svg("polyline", { class: "line", points: scores.map((score, i) => `${x(i)},${y(score)}`).join(" ") }),
      ...decisions.flatMap(({ grade, loss, expected, by }, i) => {
        const tip = svg("title", {}, `${capital(grade)}: lost ${loss.toFixed(2)}`);
        return loss && by === "player"
          ? [svg("circle", { class: grade, cx: x(i + 1), cy: y(expected), r: 5 }, tip)]
          : [];
      }),
    ],
  });
}

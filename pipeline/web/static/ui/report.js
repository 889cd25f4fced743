// One game's review: luck and errors, and the expected score as the game went.

import { page } from "../io/page.js";
import { rich, t } from "../text/messages.js";
import { fixed } from "../text/words.js";
import { chart } from "./chart.js";
import { gradeText } from "./commentary.js";
import { actionLabel, smallDice } from "./dice.js";
import { figures, h, note, redraw, svg, table } from "./dom.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Decision, GameReview } from "../engine/types.js" */

const MEANING = t(
  "Par is the mean score of perfect play. Luck is what the dice added to that, and errors is what the plays gave away. Together they make the final score.",
);
const LEARNED = t(
  "These figures are learned, not perfect, until four boxes are left. Par is what the coach expects to score. Luck is what the dice added to that, and errors is what the plays gave away.",
);
const FOR_A_GOAL = t(
  "Plays marked * were judged by the chance of winning, or of a target. Each percent that they gave away counts as a point.",
);

export function reportPanel() {
  const summary = h("div", { class: "stack tight" });
  const everyDecision = h("div");
  const details = h("details", {}, h("summary", {}, t("Every decision")), everyDecision);
  details.addEventListener("toggle", () => page.update());
  const element = h("section", { class: "panel review", hidden: true }, summary, details);
  return {
    element,
    /** @param {Rules} rules @param {GameReview | null} game */
    update(rules, game) {
      element.hidden = !game;
      if (!game) return;
      redraw(summary, game, () => [
        h("h2", {}, game.finished ? t("Review") : t("The game so far")),
        totals(game),
        note(
          rules.columns.length ? LEARNED : MEANING,
          game.decisions.some((each) => each.isForAGoal) && ` ${FOR_A_GOAL}`,
        ),
        expectedChart(game),
        game.costliest.length > 0 && [h("h2", {}, t("Costliest")), decisionTable(rules, game.costliest)],
      ]);
      if (details.open) redraw(everyDecision, game, () => decisionTable(rules, game.decisions));
    },
  };
}

/** @param {GameReview} game */
const totals = (game) =>
  figures({
    [t("Par")]: fixed(game.par, 1),
    [t("Luck")]: `${game.luck < 0 ? "−" : "+"}${fixed(Math.abs(game.luck), 1)}`,
    [t("Errors")]: `${game.errors ? "−" : ""}${fixed(game.errors, 1)}`,
    [game.finished ? t("Final") : t("Expected final")]: fixed(game.final, game.finished ? 0 : 1),
    [t("Loss per choice")]: fixed(game.mean_loss, 2),
  });

/** @param {Rules} rules @param {Pick<Decision, "turn" | "dice" | "action" | "best" | "loss" | "grade" | "by" | "isForAGoal">[]} decisions */
export function decisionTable(rules, decisions) {
  const rows = decisions.map(({ turn, dice, action, best, loss, grade, by, isForAGoal }) => {
    const play = actionLabel(rules, action);
    const verdict = loss ? `${fixed(loss, 2)} ${gradeText(grade)}` : t("best");
    return [
      turn,
      smallDice(dice),
      by === "adversary" ? rich("Adversary: {play}", { play }) : play,
      loss ? actionLabel(rules, best) : "",
      h("span", { class: by === "player" ? grade : "soft" }, verdict, isForAGoal && "*"),
    ];
  });
  return table([t("Turn"), t("Dice"), t("Played"), t("Best"), t("Loss")], rows);
}

/** @param {GameReview} game */
function expectedChart({ par, decisions }) {
  const scores = [par, ...decisions.map((decision) => decision.expected)];
  const width = Math.max(decisions.length, 6);
  /** @type {[number, number][]} */
  const turnStarts = decisions.flatMap(({ turn }, i) => (turn === decisions[i - 1]?.turn ? [] : [[i + 1, turn]]));
  return chart({
    title: t("The expected final score after each decision"),
    xName: t("Expected final score, turn by turn"),
    xRange: [0, width],
    yRange: [Math.min(...scores) - 5, Math.max(...scores) + 5],
    xTicks: (most) => turnStarts.filter((_, i) => i % Math.ceil(turnStarts.length / (2 * most)) === 0),
    marks: (x, y) => [
      svg("line", { class: "mark", x1: x(0), x2: x(width), y1: y(par), y2: y(par) }),
      svg("polyline", { class: "line", points: scores.map((score, i) => `${x(i)},${y(score)}`).join(" ") }),
      ...decisions.flatMap(({ grade, loss, expected, by }, i) => {
        const tip = svg("title", {}, `${gradeText(grade)}: ${fixed(loss, 2)}`);
        return loss && by === "player"
          ? [svg("circle", { class: grade, cx: x(i + 1), cy: y(expected), r: 5 }, tip)]
          : [];
      }),
    ],
  });
}

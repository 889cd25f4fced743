// One game's review: luck and errors, and the expected score as the game went.

import { page } from "../io/page.js";
import { rich, t } from "../text/messages.js";
import { fixed, inARow, percent, signed } from "../text/words.js";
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
  "These figures are learned, not perfect, until the last turns. Par is what the coach expects to score. Luck is what the dice added to that, and errors is what the plays gave away.",
);
const FOR_A_GOAL = t(
  "Plays marked * were graded by the chance of winning, or of a target. The best of those may still give away points.",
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
      const hasGrades = game.decisions.length > 0;
      details.hidden = !hasGrades;
      redraw(summary, game, () => (hasGrades ? graded(rules, game) : ungraded(game)));
      if (details.open) redraw(everyDecision, game, () => decisionTable(rules, game.decisions));
    },
  };
}

/** @param {GameReview} game */
function ungraded({ finished, final }) {
  return [
    finished && figures({ [t("Final")]: final }),
    note(t("No dice were tapped in, so there is nothing to grade.")),
  ];
}

/** @param {Rules} rules @param {GameReview} game */
function graded(rules, game) {
  return [
    totals(game),
    note(inARow(rules.hasColumns ? LEARNED : MEANING, game.chance_lost !== undefined && FOR_A_GOAL)),
    expectedChart(game),
    game.costliest.length > 0 && [h("h2", {}, t("Costliest")), decisionTable(rules, game.costliest)],
  ];
}

/** @param {GameReview} game */
function totals(game) {
  return figures({
    [t("Par")]: fixed(game.par, 1),
    [t("Luck")]: signed(game.luck, 1),
    [t("Errors")]: `${game.errors ? "−" : ""}${fixed(game.errors, 1)}`,
    [game.finished ? t("Final") : t("Expected final")]: fixed(game.final, game.finished ? 0 : 1),
    [t("Loss per choice")]: fixed(game.mean_loss, 2),
    ...(game.chance_lost === undefined ? {} : { [t("Chance given away")]: percent(game.chance_lost, 1) }),
  });
}

/** @typedef {Pick<Decision, "turn" | "dice" | "action" | "best" | "loss" | "grade" | "by" | "for_a_goal" | "chance_lost">} Listed */

/** @param {Rules} rules @param {Listed} decision */
function lossCell(rules, { loss, grade, by, for_a_goal, chance_lost }) {
  const figure = chance_lost ? percent(chance_lost) : fixed(loss, rules.hasColumns ? 1 : 2);
  const verdict = grade === "best" ? t("best") : `${figure} ${gradeText(grade)}`;
  return h("span", { class: by === "player" ? grade : "soft" }, verdict, for_a_goal && "*");
}

/** @param {Rules} rules @param {Listed[]} decisions */
export function decisionTable(rules, decisions) {
  const rows = decisions.map((decision) => {
    const { turn, dice, action, best, grade, by } = decision;
    const play = actionLabel(rules, action);
    const played = h("div", {}, by === "adversary" ? rich("Adversary: {play}", { play }) : play);
    return [
      turn,
      [smallDice(dice), played],
      grade === "best" ? "" : actionLabel(rules, best),
      lossCell(rules, decision),
    ];
  });
  return table([t("Turn"), t("Played"), t("Best"), t("Loss")], rows);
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
        return !["best", "close"].includes(grade) && by === "player"
          ? [svg("circle", { class: grade, cx: x(i + 1), cy: y(expected), r: 5 }, tip)]
          : [];
      }),
    ],
  });
}

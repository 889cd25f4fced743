// What a player's history says: their rating, its trend, and the kinds of mistake that cost them most.

import { gradeOf, weightOf } from "../../coach/grading.js";
import { KINDS } from "../../coach/kinds.js";
import { replay } from "../../coach/logs.js";
import { canBeRated, RECENT, ratingOf, trendOf } from "../../coach/rating.js";
import { keptBy } from "../../engine/actions.js";
import { sum } from "../../engine/lists.js";
import { Read } from "../../io/reads.js";
import { forecast } from "../../io/source.js";
import { historyOf } from "../../state/history.js";
import { t } from "../../text/messages.js";
import { fixed, inARow, roughly } from "../../text/words.js";
import { chart, ticks } from "../../ui/chart.js";
import { figures, h, note, panel, redraw, setText, svg } from "../../ui/dom.js";
import { openText, rerollsText } from "../../ui/hand.js";
import { methodText } from "../../ui/ranking.js";
import { decisionTable } from "../../ui/report.js";
import { playerChooser } from "../../ui/whose.js";
import { archivePanel } from "./archive.js";

/** @import { Context } from "../../app.js" */
/** @import { Kept } from "../../state/history.js" */
/** @import { Rules } from "../../engine/rules.js" */
/** @import { View } from "../../engine/types.js" */

const EXAMPLES = 3;
const NO_RATING = t(
  "A rating needs most of a game played without help: in Play, or in the Advisor with advice off. Plays that were hinted, advised or undone do not count.",
);
const ONLY_BOXES = t("In some of them only last rolls were tapped in, so what their keeps gave away is missing.");
const MEANING = t(
  "The rating is the points given away in a game, over the last {count} games. Luck is left out, and 0 is perfect.",
  { count: RECENT },
);

/** @param {Context} context @returns {View} */
export function progress({ rules, showReview }) {
  const history = historyOf(rules);
  const chooser = playerChooser(rules);
  const archive = archivePanel(rules, showReview);
  /** @type {Read<number>} */
  const strength = new Read();
  const overview = h("div");
  const meaning = note();
  const trend = h("div");
  const kinds = h("div");
  const mistakes = panel(
    h("h2", {}, t("Where the points go")),
    note(t("Points in a game, over all rated games.")),
    kinds,
  );
  const top = panel(
    h("div", { class: "row apart" }, h("h2", {}, t("Rating")), chooser.element),
    overview,
    meaning,
    trend,
  );

  /** @type {{ of: Kept[], player: string, games: Kept[], rated: Kept[] }} */
  let own = { of: [], player: "", games: [], rated: [] };

  return {
    element: h("div", { class: "stack" }, top, mistakes, archive.element),
    refusal: archive.refusal,
    dismiss: archive.dismiss,

    update() {
      const player = chooser.update();
      if (own.of !== history.games || own.player !== player) {
        const games = history.games.filter((game) => game.player === player);
        const counted = games.filter((game) => game.share > 0);
        own = { of: history.games, player, games, rated: canBeRated(counted.slice(-RECENT)) ? counted : [] };
      }
      const { games, rated } = own;
      archive.update(player, games);
      mistakes.hidden = !rated.some((game) => game.slips.length);
      redraw(overview, own, () => rated.length > 0 && totals(games, rated));
      redraw(trend, own, () => {
        const ratings = trendOf(rated).filter((_, last) => canBeRated(rated.slice(0, last + 1)));
        return ratings.length > 1 && trendChart(ratings);
      });
      redraw(kinds, own, () => kindsOfMistake(rules, rated));
      if (rated.length === 0) return setText(meaning, NO_RATING);

      const { loss, error } = ratingOf(rated.slice(-RECENT));
      const { value: chance } = strength.get(loss, () => forecast(rules, "beatsPerfectPlay", loss));
      const doubt = !Number.isNaN(error) && t("The figure after ± is how far it may be off by chance.");
      const leavesOutKeeps = rated.slice(-RECENT).some(({ rows }) => !rows.some(([, action]) => keptBy(action)));
      const comparison = leavesOutKeeps ? ONLY_BOXES : chance !== undefined && againstPerfectPlay(chance);
      setText(meaning, inARow(MEANING, doubt, methodText(rules, {}), comparison));
    },
  };
}

/** @param {number} chance */
function againstPerfectPlay(chance) {
  if (chance < 0.01) return t("At that rating, a player beats perfect play in under 1% of games.");
  return t("At that rating, a player beats perfect play in about {chance} of games.", { chance: roughly(chance) });
}

/** @param {Kept[]} games @param {Kept[]} rated */
function totals(games, rated) {
  const { loss, error } = ratingOf(rated.slice(-RECENT));
  return figures({
    [t("Rating")]: fixed(loss, 1) + (Number.isNaN(error) ? "" : ` ± ${fixed(error, 1)}`),
    ...(rated.length > RECENT ? { [t("Over all rated games")]: fixed(ratingOf(rated).loss, 1) } : {}),
    [t("Mean score")]: fixed(sum(games.map((game) => game.total)) / games.length, 1),
  });
}

/** @param {number[]} ratings */
function trendChart(ratings) {
  return chart({
    title: t("Rating"),
    xName: t("Rating after each rated game; lower is better"),
    xRange: [1, ratings.length],
    yRange: [0, 1 + 1.1 * Math.max(...ratings)],
    xTicks: (most) =>
      ticks(1, ratings.length, most)
        .filter(Number.isInteger)
        .map((tick) => [tick, tick]),
    marks: (x, y) => [
      svg("polyline", { class: "line", points: ratings.map((each, i) => `${x(i + 1)},${y(each)}`).join(" ") }),
    ],
  });
}

/** Return each kind with its cost and its worst examples, the costliest first. @param {Rules} rules @param {Kept[]} rated */
function kindsOfMistake(rules, rated) {
  const whole = sum(rated.map((game) => game.share));
  const slips = rated.flatMap((game) =>
    game.slips.map(([place, loss, kind, best, chance_lost]) => ({ game, place, loss, kind, best, chance_lost })),
  );
  const byKind = Object.entries(KINDS).map(([kind, title]) => {
    const own = slips.filter((slip) => slip.kind === kind).sort((one, other) => other.loss - one.loss);
    return { title, cost: sum(own.map((slip) => slip.loss)) / whole, worst: own.slice(0, EXAMPLES) };
  });

  const made = byKind.filter(({ worst }) => worst.length).sort((one, other) => other.cost - one.cost);
  return made.map(({ title, cost, worst }) => {
    const heading = h("summary", {}, `${title}: `, h("b", {}, fixed(cost, 1)));
    const element = h("details", { class: "kind" }, heading);
    const examples = () =>
      worst.flatMap(({ game, place, ...slip }) => {
        const move = replay(rules, game.rows).moves[place];
        const turn = rules.filled(move.card).length + 1;
        const decision = { ...move, ...slip, turn, grade: gradeOf(weightOf(slip)) };
        return [
          decisionTable(rules, [{ ...decision, by: "player" }]),
          note(`${rerollsText(rules, move)} ${openText(rules, move.card)}`),
        ];
      });
    element.addEventListener("toggle", () => element.append(...examples()), { once: true });
    return element;
  });
}

// What a player's history says: their rating, its trend, and the kinds of mistake that cost them most.

import { gradeOf } from "../../coach/grading.js";
import { KINDS } from "../../coach/kinds.js";
import { replay } from "../../coach/logs.js";
import { RECENT, ratingOf, trendOf } from "../../coach/rating.js";
import { sum } from "../../engine/lists.js";
import { Read } from "../../io/reads.js";
import { forecast } from "../../io/source.js";
import { historyOf } from "../../state/history.js";
import { plural, roughly } from "../../text/words.js";
import { chart, ticks } from "../../ui/chart.js";
import { figures, h, note, panel, redraw, setText, svg } from "../../ui/dom.js";
import { decisionTable } from "../../ui/report.js";
import { playerChooser } from "../../ui/whose.js";
import { archivePanel } from "./archive.js";

/** @import { Context } from "../../app.js" */
/** @import { Kept } from "../../state/history.js" */
/** @import { Rules } from "../../engine/rules.js" */
/** @import { View } from "../../engine/types.js" */

const EXAMPLES = 3;
const NO_RATING =
  "Finish a game in Play, or in the Advisor with advice off, and your rating shows here. Plays that were hinted, advised or undone do not count.";
const MEANING = `Your rating is the points that you gave away in a game, over your last ${RECENT}. Luck is left out, and 0 is perfect. A game with some hinted, advised or undone plays counts as part of a game.`;

/** @param {Context} context @returns {View} */
export function progress({ rules, showReview }) {
  const [history, chooser, archive] = [historyOf(rules), playerChooser(rules), archivePanel(rules, showReview)];
  /** @type {Read<number>} */
  const strength = new Read();
  const [overview, meaning, trend, kinds] = [h("div"), note(), h("div"), h("div")];
  const mistakes = panel(
    h("h2", {}, "Where the points go"),
    note("Points in a game, over all your rated games."),
    kinds,
  );
  const top = panel(
    h("div", { class: "row apart" }, h("h2", {}, "Your rating"), chooser.element),
    overview,
    meaning,
    trend,
  );

  /** @type {{ of: Kept[], player: string, games: Kept[], rated: Kept[] }} */
  let own = { of: [], player: "", games: [], rated: [] };

  return {
    element: h("div", { class: "stack" }, top, mistakes, archive.element),
    refusal: archive.refusal,

    update() {
      const player = chooser.update();
      if (own.of !== history.games || own.player !== player) {
        const games = history.games.filter((game) => game.player === player);
        own = { of: history.games, player, games, rated: games.filter((game) => game.share > 0) };
      }
      const { games, rated } = own;
      archive.update(player, games);
      mistakes.hidden = !rated.some((game) => game.slips.length);
      redraw(overview, own, () => rated.length > 0 && totals(games, rated));
      redraw(trend, own, () => rated.length > 1 && trendChart(trendOf(rated)));
      redraw(kinds, own, () => kindsOfMistake(rules, rated));
      if (rated.length === 0) return setText(meaning, NO_RATING);

      const { loss } = ratingOf(rated.slice(-RECENT));
      const { value: chance } = strength.get(loss, () => forecast(rules, "beatsPerfectPlay", loss));
      setText(meaning, chance === undefined ? MEANING : `${MEANING} ${againstPerfectPlay(chance)}`);
    },
  };
}

/** @param {number} chance */
function againstPerfectPlay(chance) {
  const share = chance < 0.01 ? "under 1%" : `about ${roughly(chance)}`;
  return `You would beat perfect play in ${share} of games.`;
}

/** @param {Kept[]} games @param {Kept[]} rated */
function totals(games, rated) {
  const { loss, error } = ratingOf(rated.slice(-RECENT));
  return figures({
    Rating: loss.toFixed(1) + (Number.isNaN(error) ? "" : ` ± ${error.toFixed(1)}`),
    ...(rated.length > RECENT ? { [`Over all ${rated.length} rated games`]: ratingOf(rated).loss.toFixed(1) } : {}),
    "Mean score": (sum(games.map((game) => game.total)) / games.length).toFixed(1),
  });
}

/** @param {number[]} ratings */
function trendChart(ratings) {
  return chart({
    title: "Your rating after each game",
    xName: "Rating after each rated game; lower is better",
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
    game.slips.map(([place, loss, kind, best]) => ({ game, place, loss, kind, best })),
  );
  const byKind = Object.entries(KINDS).map(([kind, title]) => {
    const own = slips.filter((slip) => slip.kind === kind).sort((one, other) => other.loss - one.loss);
    return { title, cost: sum(own.map((slip) => slip.loss)) / whole, worst: own.slice(0, EXAMPLES) };
  });

  const made = byKind.filter(({ worst }) => worst.length).sort((one, other) => other.cost - one.cost);
  return made.map(({ title, cost, worst }) => {
    const heading = h("summary", {}, `${title}: `, h("b", {}, cost.toFixed(1)));
    const element = h("details", { class: "kind" }, heading);
    const examples = () =>
      worst.flatMap(({ game, place, loss, best }) => {
        const { card, dice, action, rerolls } = replay(rules, game.rows).moves[place];
        const open = rules.boxes.filter((box) => !(box.name in card)).map((box) => box.title);
        const decision = { turn: rules.filled(card).length + 1, dice, action, best, loss, grade: gradeOf(loss) };
        return [
          decisionTable(rules, [{ ...decision, by: "player" }]),
          note(`${plural(rerolls, "reroll")} left. Open: ${open.join(", ")}.`),
        ];
      });
    element.addEventListener("toggle", () => element.append(...examples()), { once: true });
    return element;
  });
}

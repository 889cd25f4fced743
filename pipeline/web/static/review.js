// A game's review: luck and errors, and the expected score as the game went.

import { chart } from "./chart.js";
import { figures, h, label, note, panel, svg, table } from "./dom.js";
import { actionLabel, smallDice } from "./parts.js";
import { api, redraw, showError } from "./state.js";

let uploaded; // the last log's review
let chosen = 0;

export async function review(game) {
  async function upload({ target }) {
    if (!target.files.length) return;
    uploaded = { ...(await api("review", {}, { method: "POST", body: target.files[0] })), file: target.files[0].name };
    chosen = 0;
    redraw();
  }
  const onchange = (event) => upload(event).catch(showError).finally(() => (event.target.value = ""));
  const choose = (event) => {
    chosen = event.target.selectedIndex;
    redraw();
  };
  const games = uploaded?.game === game.game ? uploaded.games : [];
  return {
    element: h("div", { class: "stack" },
      panel(
        h("h2", {}, games.length ? uploaded.file : "Review a game log"),
        note("A CSV file with a row for each decision, such as “1 3 3 5 6, keep 3 3”, under the header “dice, action”."),
        h("div", { class: "row" },
          h("input", { type: "file", accept: ".csv,.tsv,.txt", "aria-label": "Game log", "data-key": "log", onchange }),
          games.length > 1 && h("select", { "aria-label": "Game in the log", "data-key": "which", onchange: choose },
            games.map((each, i) => h("option", { selected: i === chosen }, `Game ${each.id}`))))),
      games.length > 0 && gameReview(games[chosen])),
  };
}

export function gameReview(game) {
  const rows = (decisions) => table(["Turn", "Dice", "Played", "Best", "Loss"], decisions.map((decision) => [
    decision.turn, smallDice(decision.dice), actionLabel(decision.action), decision.loss ? actionLabel(decision.best) : "",
    h("span", { class: decision.grade }, decision.loss ? `${decision.loss.toFixed(2)} ${decision.grade}` : "best"),
  ]));
  return h("section", { class: "panel", id: "review" },
    h("h2", {}, game.finished ? "Review" : "The game so far"),
    figures({
      Par: game.par.toFixed(1),
      Luck: `${game.luck < 0 ? "−" : "+"}${Math.abs(game.luck).toFixed(1)}`,
      Errors: `${game.errors ? "−" : ""}${game.errors.toFixed(1)}`,
      [game.finished ? "Final" : "Expected final"]: game.finished ? game.final : game.final.toFixed(1),
      "Loss per choice": game.mean_loss.toFixed(2),
    }),
    expectedChart(game),
    game.costliest.length > 0 && [h("h2", {}, "Costliest"), rows(game.costliest)],
    h("details", {}, h("summary", {}, "Every decision"), rows(game.decisions)));
}

function expectedChart({ par, decisions }) {
  const scores = [par, ...decisions.map((decision) => decision.expected)];
  const starts = decisions.flatMap(({ turn }, i) => (turn === decisions[i - 1]?.turn ? [] : [[i + 1, turn]]));
  return chart({
    title: "The expected final score after each decision",
    xName: "Expected final score, turn by turn",
    xRange: [0, Math.max(decisions.length, 6)],
    yRange: [Math.min(...scores) - 5, Math.max(...scores) + 5],
    xTicks: (most) => starts.filter((_, i) => i % Math.ceil(starts.length / (2 * most)) === 0),
    marks: (x, y) => [
      svg("line", { class: "mark", x1: x(0), x2: x(Math.max(decisions.length, 6)), y1: y(par), y2: y(par) }),
      svg("polyline", { class: "line", points: scores.map((score, i) => `${x(i)},${y(score)}`).join(" ") }),
      decisions.map(({ grade, loss, expected, action }, i) => loss > 0 &&
        svg("circle", { class: grade, cx: x(i + 1), cy: y(expected), r: 5 },
          svg("title", {}, `${label(grade)}: ${action} lost ${loss.toFixed(2)}`))),
    ],
  });
}

// The review of games that were played on the page, or on a served page of a log that is uploaded.

import { reviewOf } from "../coach/grading.js";
import { OFFLINE } from "../config.js";
import { api } from "../io/network.js";
import { page } from "../io/page.js";
import { Read } from "../io/reads.js";
import { fetchRules } from "../io/source.js";
import { forget, load, save } from "../io/storage.js";
import { h, note, panel, redraw, row, setText, tell } from "../ui/dom.js";
import { reportPanel } from "../ui/report.js";

/** @import { Context } from "../app.js" */
/** @import { Logged } from "../coach/logs.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { GameReview, View } from "../engine/types.js" */

/**
 * @typedef {{ game: string, games: GameReview[], warnings?: string[] }} Reviewed
 * @typedef {{ name: string, game?: string, played?: Logged[], upload?: Blob, answer?: Reviewed }} Subject
 * What is reviewed: games of the page, an upload, or after a reload the answer that an upload got.
 */

const FORMAT =
  "A CSV file or workbook with a row for each decision, such as “1 3 3 5 6, keep 3 3”, under the header “dice, action”.";
const ELSEWHERE = "Open a game from Progress or the Advisor. To review a file, use rollbook review or rollbook serve.";
const FINAL_DICE = "Final dice only";
const NOT_ENTERED = "Some rolls or boxes were not entered as they were played. What they changed counts as luck.";
const LARGEST_KEPT = 500_000; // characters of an answer that outlasts a reload; storage is for the history first

/** It stays when another game is chosen. @type {Subject | null} */
let subject = load("review");
let subjects = 0;

/** @param {Subject} next */
export function setSubject(next) {
  [subject, subjects] = [next, subjects + 1];
  if (next.played) save("review", next);
  else forget("review");
}

/** @param {Subject} asked @param {Rules} chosen The game of an upload that names none. @param {boolean} lastRoll */
async function fetchReview({ name, game, played, upload, answer }, chosen, lastRoll) {
  let reviewed = answer;
  if (upload) {
    reviewed = await api(
      "review",
      { default: chosen.game, last_roll: String(lastRoll) },
      { method: "POST", body: upload },
    );
    if (JSON.stringify(reviewed).length < LARGEST_KEPT && subject?.upload === upload)
      save("review", { name, answer: reviewed });
  }
  const its = reviewed?.game ?? game ?? chosen.game;
  const rules = its === chosen.game ? chosen : await fetchRules(its);
  if (reviewed) return { ...reviewed, rules };

  const games = await Promise.all(
    (played ?? []).map(async ({ player, rows }) => ({ id: player, ...(await reviewOf(rules, rows)) })),
  );
  return { games, rules, warnings: played?.some(({ rows }) => rows.some((each) => each[4])) ? [NOT_ENTERED] : [] };
}

/** @param {Context} context @returns {View} */
export function review({ rules }) {
  /** @type {Read<Awaited<ReturnType<typeof fetchReview>>>} */
  const read = new Read();
  function ask() {
    const asked = subject;
    return asked ? read.get([subjects, lastRoll.checked], () => fetchReview(asked, rules, lastRoll.checked)) : {};
  }

  const lastRoll = h("input", { type: "checkbox" });
  lastRoll.addEventListener("change", () => page.update());
  const file = h("input", {
    type: "file",
    accept: ".csv,.tsv,.txt,.xlsx,.xls,.ods,.parquet,.json,.jsonl",
    "aria-label": "Game log",
  });
  file.addEventListener("change", async () => {
    const picked = file.files?.[0];
    if (!picked) return;
    setSubject({ name: picked.name, upload: new Blob([await picked.arrayBuffer()]) });
    file.value = ""; // so that the same file can be picked again once it is mended
    page.update();
  });
  const which = h("select", { "aria-label": "Game in the log" });
  which.addEventListener("change", () => page.update());

  const [heading, grading, warnings] = [h("h2"), note(), h("p", { class: "joker" })];
  const report = reportPanel();
  const uploads = panel(
    h("h2", {}, "Review a file"),
    note(FORMAT),
    row(file),
    h("label", {}, lastRoll, ` ${FINAL_DICE}`),
  );

  return {
    element: h(
      "div",
      { class: "stack" },
      panel(heading, grading, row(which), warnings),
      report.element,
      !OFFLINE && uploads,
    ),

    refusal() {
      const { problem } = ask();
      return problem ? `${subject?.name}: ${problem}` : "";
    },

    update() {
      const { value: reviewed, problem } = ask();
      const games = reviewed?.games ?? [];
      const idle = OFFLINE ? ELSEWHERE : `A log that names no game is graded as: ${rules.title}.`;
      setText(heading, subject && !problem ? subject.name : "Review a game");
      setText(grading, reviewed ? `Graded as: ${reviewed.rules.title}.` : subject && !problem ? "Grading…" : idle);
      tell(warnings, reviewed?.warnings?.join(" ").replace("use --last-roll", `tick “${FINAL_DICE}”`) ?? "");
      redraw(which, reviewed, () => games.map(({ id = "" }) => h("option", {}, /^\d+$/.test(id) ? `Game ${id}` : id)));
      which.hidden = games.length < 2;
      report.update(reviewed?.rules ?? rules, games[which.selectedIndex] ?? null);
    },
  };
}

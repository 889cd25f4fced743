// Review a log: one that is uploaded, or that of the game at the table.

import { h, note, panel, redraw, row, setText, tell } from "./dom.js";
import { Read } from "./reads.js";
import { reportPanel } from "./report.js";
import { api, fetchRules } from "./source.js";
import { page } from "./store.js";

/** @import { Context } from "./app.js" */
/** @import { Rules } from "./rules.js" */
/** @import { GameReview, View } from "./types.js" */

/** @typedef {{ rules: Rules, games: GameReview[], warnings?: string[] }} Reviewed */

const FORMAT =
  "A CSV file or workbook with a row for each decision, such as “1 3 3 5 6, keep 3 3”, under the header “dice, action”.";

const FINAL_DICE = "Final dice only";

const NOT_ENTERED = "Some rolls were not entered. What was kept from them counts as luck.";

/** The latest log. It stays when another game is chosen, and is then graded again. */
let log = { name: "", content: new Blob(), isFile: true, number: 0 };

/** @param {string} name @param {Blob} content */
export function setLog(name, content, { isFile = true } = {}) {
  log = { name, content, isFile, number: log.number + 1 };
}

/**
 * @param {Rules} chosen The game of a log that names none.
 * @param {Blob} body @param {boolean} lastRoll @returns {Promise<Reviewed>}
 */
async function fetchReview(chosen, body, lastRoll) {
  const answer = await api("review", { default: chosen.game, last_roll: String(lastRoll) }, { method: "POST", body });
  return { ...answer, rules: answer.game === chosen.game ? chosen : await fetchRules(answer.game) };
}

/** @param {Context} context @returns {View} */
export function review({ rules }) {
  /** @type {Read<Reviewed>} */
  const read = new Read();
  /** @returns {import("./reads.js").Answer<Reviewed>} */
  const ask = () =>
    log.number
      ? read.get(`${log.number} ${lastRoll.checked}`, () => fetchReview(rules, log.content, lastRoll.checked))
      : {};

  const lastRoll = h("input", { type: "checkbox" });
  lastRoll.addEventListener("change", () => page.update());
  const onlyFinalDice = h("label", {}, lastRoll, ` ${FINAL_DICE}`);

  const file = h("input", {
    type: "file",
    accept: ".csv,.tsv,.txt,.xlsx,.xls,.ods,.parquet,.json,.jsonl",
    "aria-label": "Game log",
  });
  file.addEventListener("change", async () => {
    const picked = file.files?.[0];
    if (!picked) return;
    setLog(picked.name, new Blob([await picked.arrayBuffer()]));
    file.value = ""; // so that the same file can be picked again once it is mended
    page.update();
  });
  const which = h("select", { "aria-label": "Game in the log" });
  which.addEventListener("change", () => page.update());
  const [heading, grading, warnings] = [h("h2"), note(), h("p", { class: "joker" })];
  const report = reportPanel();

  return {
    element: h(
      "div",
      { class: "stack" },
      panel(heading, note(FORMAT), row(file, which), onlyFinalDice, grading, warnings),
      report.element,
    ),
    refusal() {
      const { problem } = ask();
      return problem ? `${log.name}: ${problem}` : "";
    },
    update() {
      const { value: reviewed } = ask();
      const games = reviewed?.games ?? [];
      setText(heading, reviewed ? log.name : "Review a game log");
      setText(
        grading,
        reviewed ? `Graded as: ${reviewed.rules.title}.` : `A log that names no game is graded as: ${rules.title}.`,
      );
      const doubts = reviewed?.warnings?.join(" ").replace("use --last-roll", `tick “${FINAL_DICE}”`) ?? "";
      tell(warnings, doubts && !log.isFile ? NOT_ENTERED : doubts);
      redraw(which, reviewed, () => games.map(({ id }) => h("option", {}, /^\d+$/.test(id) ? `Game ${id}` : id)));
      which.hidden = games.length < 2;
      report.update(reviewed?.rules ?? rules, games[which.selectedIndex] ?? null);
    },
  };
}

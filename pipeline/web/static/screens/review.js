// The review of games that were played on the page, or on a served page of a log that is uploaded.

import { reviewOf } from "../coach/grading.js";
import { OFFLINE } from "../config.js";
import { api } from "../io/network.js";
import { page } from "../io/page.js";
import { Read } from "../io/reads.js";
import { fetchRules } from "../io/source.js";
import { forget, load, save } from "../io/storage.js";
import { t } from "../text/messages.js";
import { dateText, shownName } from "../text/words.js";
import { filePicker, h, note, panel, redraw, row, setText, tell } from "../ui/dom.js";
import { reportPanel } from "../ui/report.js";

/** @import { Context } from "../app.js" */
/** @import { Logged } from "../coach/logs.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { GameReview, View } from "../engine/types.js" */

/**
 * @typedef {{ game: string, games: GameReview[], warnings?: string[] }} Reviewed
 * @typedef {object} Subject What is reviewed: games of the page, or an upload.
 * @property {string} [name] Of the upload.
 * @property {string | null} [date] Of a game from the history.
 * @property {string} [game]
 * @property {Logged[]} [played]
 * @property {Blob} [upload]
 * @property {string} [file] The upload as a data URL, after a reload.
 * @property {Reviewed} [answer] What format 3 kept of an upload instead.
 * @property {boolean} [lastRoll] Until the player says, the server tells it from the log.
 */

const OTHER_READING = "use --no-last-roll"; // in the warning that a log was read as final dice
const LARGEST_KEPT = 300_000; // bytes of an upload that outlasts a reload; storage is for the history first

/** It stays when another game is chosen. @type {Subject | null} */
let subject = load("review");
let subjects = 0;

/** @param {Subject} next */
export function setSubject(next) {
  subject = next;
  subjects += 1;
  forget("review");
  const { upload, ...others } = next;
  if (!upload) save("review", next);
  if (!upload || upload.size > LARGEST_KEPT) return;
  const reader = new FileReader();
  reader.addEventListener("load", () => subject === next && save("review", { ...others, file: reader.result }));
  reader.readAsDataURL(upload);
}

/** @param {string} dataUrl */
const bytesIn = (dataUrl) => new Blob([Uint8Array.from(atob(dataUrl.split(",")[1]), (byte) => byte.charCodeAt(0))]);

/** @param {Subject} asked @param {Rules} chosen The game of an upload that names none. */
async function fetchReview({ game, played, upload, file, answer, lastRoll }, chosen) {
  const body = file ? bytesIn(file) : upload;
  const asked = { default: chosen.game, last_roll: lastRoll === undefined ? null : String(lastRoll) };
  /** @type {Reviewed | undefined} */
  const reviewed = body ? await api("review", asked, { method: "POST", body }) : answer;
  const its = reviewed?.game ?? game ?? chosen.game;
  const rules = its === chosen.game ? chosen : await fetchRules(its);
  if (reviewed) return { ...reviewed, rules };

  const games = await Promise.all(
    (played ?? []).map(async ({ player, rows }) => ({ id: shownName(player), ...(await reviewOf(rules, rows)) })),
  );
  const isPartly = (/** @type {Logged} */ { rows }) => rows.some((row) => row[1]) && rows.some((row) => row[4]);
  const hasGaps = played?.some(isPartly);
  const warning = t("Some rolls or boxes were not entered as they were played. What they changed counts as luck.");
  return { games, rules, warnings: hasGaps ? [warning] : [] };
}

/** @param {Context} context @returns {View} */
export function review({ rules }) {
  /** @type {Read<Awaited<ReturnType<typeof fetchReview>>>} */
  const read = new Read();
  function ask() {
    const asked = subject;
    return asked ? read.get(subjects, () => fetchReview(asked, rules)) : {};
  }

  const lastRoll = h("input", { type: "checkbox", checked: subject?.lastRoll ?? false });
  const finalDice = t("Final dice only");
  lastRoll.addEventListener("change", () => {
    if (subject?.answer)
      subject = null; // its file is gone, so it must be picked again
    else if (subject && !subject.played) setSubject({ ...subject, lastRoll: lastRoll.checked });
    page.update();
  });
  const file = filePicker(t("Choose a log"), ".csv,.tsv,.txt,.xlsx,.xls,.ods,.parquet,.json,.jsonl", async (picked) => {
    const isAskedFor = lastRoll.checked && (!subject || subject.played || subject.lastRoll);
    const upload = new Blob([await picked.arrayBuffer()]);
    setSubject({ name: picked.name, upload, lastRoll: isAskedFor ? true : undefined });
    page.update();
  });
  const which = h("select", { "aria-label": t("Game in the log") });
  which.addEventListener("change", () => page.update());

  const heading = h("h2");
  const grading = note();
  const warnings = h("p", { class: "notice" });
  const report = reportPanel();
  const uploads = panel(
    h("h2", {}, t("Review a file")),
    note(
      t(
        "A CSV file or workbook with a row for each decision, such as “1 3 3 5 6, keep 3 3”, under the header “dice, action”.",
      ),
    ),
    row(file),
    h("label", {}, lastRoll, ` ${finalDice}`),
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
      return problem ? [subject?.name, problem].filter(Boolean).join(": ") : "";
    },

    update() {
      const { value: reviewed, problem } = ask();
      const games = reviewed?.games ?? [];
      const idle = OFFLINE
        ? t("Open a game from Progress or the Advisor. To review a file, use rollbook review or rollbook serve.")
        : t("A log that names no game is graded as: {game}.", { game: rules.title });
      const title = subject?.name ?? (subject?.date ? dateText(subject.date) : t("The game that was just played"));
      setText(heading, subject && !problem ? title : t("Review a game"));
      if (reviewed) setText(grading, t("Graded as: {game}.", { game: reviewed.rules.title }));
      else setText(grading, subject && !problem ? t("Grading…") : idle);
      const doubts = reviewed?.warnings?.join(" ") ?? "";
      if (subject && !subject.played) lastRoll.checked = subject.lastRoll ?? doubts.includes(OTHER_READING);
      tell(warnings, doubts.replace(OTHER_READING, `untick “${finalDice}”`));
      redraw(which, reviewed, () =>
        games.map(({ id = "" }) => h("option", {}, /^\d+$/.test(id) ? t("Game {id}", { id }) : id)),
      );
      which.hidden = games.length < 2;
      report.update(reviewed?.rules ?? rules, games[which.selectedIndex] ?? null);
    },
  };
}

// The list of a player's games, and moving a history to another device.

import { logText } from "../../coach/logs.js";
import { page } from "../../io/page.js";
import { historyOf } from "../../state/history.js";
import { plural } from "../../text/words.js";
import { button, download, h, note, panel, pool, row, setText } from "../../ui/dom.js";
import { moved } from "../../ui/taps.js";

/** @import { Context } from "../../app.js" */
/** @import { Kept } from "../../state/history.js" */
/** @import { Rules } from "../../engine/rules.js" */

const AT_A_TIME = 10; // games
const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @param {Rules} rules @param {Context["showReview"]} showReview */
export function archivePanel(rules, showReview) {
  const history = historyOf(rules);
  /** The latest first. @type {Kept[]} */
  let listed = [];
  /** Those that the player has asked to delete, until they confirm it. @type {Kept[]} */
  let doomed = [];
  let [most, refusal] = [AT_A_TIME, ""];

  /** @param {Kept[]} games */
  function askToDelete(games) {
    doomed = games;
    moved();
    page.update();
    confirmation.scrollIntoView({ block: "nearest" });
  }

  const list = h("ol", { class: "games" });
  const lines = pool(list, (index) => {
    const text = h("span");
    const open = button("Review", () =>
      showReview(`Game of ${DATES.format(new Date(listed[index].date))}`, [listed[index]]),
    );
    return {
      text,
      element: h(
        "li",
        {},
        text,
        open,
        button("Delete", () => askToDelete([listed[index]])),
      ),
    };
  });
  const more = button("Show more", () => {
    most += 5 * AT_A_TIME;
    page.update();
  });

  const [question, said] = [h("p"), h("p", { class: "soft", role: "status" })];
  const yes = button("Yes, delete", () => history.remove(doomed.splice(0)));
  const confirmation = h(
    "div",
    { class: "row joker" },
    question,
    yes,
    button("No", () => askToDelete([])),
  );
  const saveAll = button("Download history", () =>
    download(`${rules.game}-history.csv`, logText(rules, history.games)),
  );
  const deleteAll = button("Delete all", () => askToDelete([...listed]));

  const file = h("input", { type: "file", accept: ".csv,.tsv,.txt" });
  file.addEventListener("change", async () => {
    const picked = file.files?.[0];
    if (!picked) return;
    setText(said, "Grading…");
    try {
      const { added, known, unfinished } = await history.load(
        new TextDecoder("utf-8", { fatal: true }).decode(await picked.arrayBuffer()),
      );
      const others = [known && `Already here: ${known}.`, unfinished && `Left out as unfinished: ${unfinished}.`];
      setText(said, [`Added ${plural(added, "game")}.`, ...others].filter(Boolean).join(" "));
      refusal = "";
    } catch (error) {
      const problem =
        error instanceof TypeError ? "It must be saved as CSV in UTF-8." : /** @type {Error} */ (error).message;
      refusal = `${picked.name}: ${problem} Nothing was added.`;
      setText(said, "");
    }
    file.value = "";
    page.update();
  });

  const heading = h("h2");
  const loading = h("label", { class: "field" }, "Load a history from another device", file);
  const where = note(
    "Games are kept in this browser only. The download has every player's, and rollbook review reads it.",
  );

  return {
    element: panel(heading, list, row(more), confirmation, row(saveAll, deleteAll), loading, said, where),
    refusal: () => refusal,

    /** @param {string} player @param {Kept[]} games */
    update(player, games) {
      listed = games.toReversed();
      setText(heading, `History: ${plural(games.length, "game")}`);
      for (const [index, { text }] of lines(Math.min(most, listed.length)).entries()) {
        const { date, total, loss, share } = listed[index];
        setText(
          text,
          `${DATES.format(new Date(date))}: ${total}, ${share ? `gave away ${loss.toFixed(1)}` : "not rated"}`,
        );
      }
      more.hidden = listed.length <= most;
      confirmation.hidden = doomed.length === 0;
      setText(
        question,
        `Delete ${plural(doomed.length, "game")} of ${doomed[0]?.player ?? player}? That cannot be undone.`,
      );
      saveAll.disabled = history.games.length === 0;
      deleteAll.disabled = games.length === 0;
    },
  };
}

// The list of a player's games, and moving a history to another device.

import { logText } from "../../coach/logs.js";
import { page } from "../../io/page.js";
import { historyOf } from "../../state/history.js";
import { t } from "../../text/messages.js";
import { dateText, fixed, listed, shownName } from "../../text/words.js";
import { STRENGTH_TITLES } from "../../ui/commentary.js";
import { button, download, filePicker, h, note, panel, pool, row, setText } from "../../ui/dom.js";
import { moved } from "../../ui/taps.js";
import { choosePlayer } from "../../ui/whose.js";

/** @import { Context } from "../../app.js" */
/** @import { Rules } from "../../engine/rules.js" */
/** @import { Kept } from "../../state/history.js" */

const AT_A_TIME = 10; // games

/** Say against whom a game was, and how it ended. @param {Kept} game */
function resultText({ total, opponents = [] }) {
  if (opponents.length === 0) return t("Scored {total}.", { total });
  const named = opponents.map((each) => {
    const name = "name" in each ? shownName(each.name) : (STRENGTH_TITLES[each.strength] ?? t("Computer"));
    return `${name} (${each.total})`;
  });
  const values = { total, opponents: listed(named) };
  const theirBest = Math.max(...opponents.map((each) => each.total));
  if (total === theirBest) return t("Tied at {total} against {opponents}.", values);
  return total > theirBest
    ? t("Won with {total} against {opponents}.", values)
    : t("Lost with {total} against {opponents}.", values);
}

/** @param {Kept} game */
function ratingText({ rows, loss, share }) {
  if (share) return t("Mistakes cost {loss} points.", { loss: fixed(loss, 1) });
  const hadHelp = rows.some(([, , , aided]) => aided);
  return hadHelp ? t("Not rated: plays were advised, hinted or undone.") : t("Not rated: no dice were tapped in.");
}

/** @param {Kept} game */
const lineText = (game) => `${dateText(game.date)}: ${resultText(game)} ${ratingText(game)}`;

/** @param {Rules} rules @param {Context["showReview"]} showReview */
export function archivePanel(rules, showReview) {
  const history = historyOf(rules);
  /** The latest first. @type {Kept[]} */
  let shown = [];
  let most = AT_A_TIME;
  let refusal = "";

  /** @param {Kept[]} games */
  function remove(games) {
    choosePlayer(games[0].player); // so that nobody else's figures take the place of theirs
    history.remove(games);
    moved();
    deletion.scrollIntoView({ block: "nearest" });
  }

  const list = h("ol", { class: "games" });
  const lines = pool(list, (index) => {
    const text = h("span");
    const open = button(t("Review"), () => showReview(shown[index].date, [shown[index]]));
    const drop = button(t("Delete"), () => remove([shown[index]]));
    return { text, element: h("li", {}, text, open, drop) };
  });
  const more = button(t("Show more"), () => {
    most += 5 * AT_A_TIME;
    page.update();
  });

  const deleted = h("p", { role: "status" });
  const said = h("p", { class: "soft", role: "status" });
  const restore = button(t("Undo"), () => history.restore());
  const deletion = h("div", { class: "row apart notice" }, deleted, restore);
  const saveAll = button(t("Download history"), () =>
    download(`${rules.game}-history.csv`, logText(rules, history.games)),
  );
  const deleteAll = button("", () => remove(shown));

  const file = filePicker(t("Load a history or a log"), ".csv,.tsv,.txt", async (picked) => {
    setText(said, t("Grading…"));
    try {
      const text = new TextDecoder("utf-8", { fatal: true }).decode(await picked.arrayBuffer());
      const { added, known, unfinished } = await history.load(text);
      const sentences = [
        t("{count, plural, one {Added # game.} other {Added # games.}}", { count: added }),
        known && t("Already here: {count}.", { count: known }),
        unfinished && t("Left out as unfinished: {count}.", { count: unfinished }),
      ];
      setText(said, sentences.filter(Boolean).join(" "));
      refusal = "";
    } catch (error) {
      const problem =
        error instanceof TypeError ? t("It must be saved as CSV in UTF-8.") : /** @type {Error} */ (error).message;
      refusal = `${picked.name}: ${problem} ${t("Nothing was added.")}`;
      setText(said, "");
    }
    page.update();
  });

  const heading = h("h2");
  const where = note(
    t("Games are kept in this browser only. The download has every player's, and rollbook review reads it."),
  );
  return {
    element: panel(heading, list, row(more), row(saveAll, deleteAll), deletion, row(file), said, where),
    refusal: () => refusal,
    dismiss() {
      refusal = "";
    },
    /** @param {string} player @param {Kept[]} games */
    update(player, games) {
      shown = games.toReversed();
      const count = games.length;
      const gone = history.deleted.at(-1) ?? [];
      setText(heading, t("{count, plural, one {History: # game} other {History: # games}}", { count }));
      for (const [index, { text }] of lines(Math.min(most, count)).entries()) setText(text, lineText(shown[index]));
      more.hidden = count <= most;
      saveAll.disabled = history.games.length === 0;
      deleteAll.disabled = count === 0;
      setText(deleteAll, t("Delete all ({name})", { name: shownName(player) }));
      deletion.hidden = gone.length === 0;
      const values = { count: gone.length, name: shownName(gone[0]?.player ?? player) };
      setText(deleted, t("{count, plural, one {Deleted # game ({name}).} other {Deleted # games ({name}).}}", values));
    },
  };
}

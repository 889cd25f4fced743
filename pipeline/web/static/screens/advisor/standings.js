// Who leads at the table, and how likely each player is to win.

import { Read } from "../../io/reads.js";
import { fetchStandings } from "../../io/source.js";
import { isOver, nameOf, seatsFrom } from "../../state/table.js";
import { t } from "../../text/messages.js";
import { roughly } from "../../text/words.js";
import { h, pool, setText } from "../../ui/dom.js";

/** @import { Rules } from "../../engine/rules.js" */
/** @import { Table } from "../../state/table.js" */
/** @import { Standings } from "../../engine/types.js" */

/** @param {Rules} rules @param {Table} table */
export const hasChances = (rules, table) => rules.hasChances && table.players.length > 1 && !isOver(rules, table);

/** @param {Rules} rules @param {Table} table */
export const playsToWin = (rules, table) => table.aim === "win" && hasChances(rules, table);

/** Whether someone has had too few turns or too many for a chance of winning. @param {Rules} rules @param {Table} table */
export function isOutOfStep(rules, { players, turn }) {
  const counts = players.map(({ card }) => rules.filled(card).length);
  return counts.some((count) => ![counts[turn], counts[turn] + 1, rules.boxes.length].includes(count));
}

const METHODS = {
  exact: t("To win, before the roll: exact."),
  estimate: t("To win, before the roll: an estimate."),
  rough: t("To win, before the roll: a rough estimate."),
};

/** @param {Rules} rules */
export function standingsPanel(rules) {
  /** @type {Read<Standings>} */
  const read = new Read();
  const list = h("ul");
  const method = h("p");
  const lines = pool(list, () => {
    const name = h("span");
    const figures = h("span");
    return { element: h("li", {}, name, " ", figures), name, figures };
  });
  const element = h("div", { class: "soft standings" }, list, method);

  return {
    element,

    /** The chances are those at the start of the turn. Where there are none, the totals stand alone. @param {Table} table */
    update(table) {
      const order = seatsFrom(table);
      const cards = order.map((index) => table.players[index].card);
      const found = hasChances(rules, table) ? read.get(cards, () => fetchStandings(rules, cards)).value : undefined;

      const entries = order.map((index, place) => ({
        index,
        total: rules.total(cards[place]),
        chance: found?.chances[place],
      }));
      entries.sort((one, other) => other.total - one.total || one.index - other.index);
      for (const [place, line] of lines(entries.length).entries()) {
        const { index, total, chance } = entries[place];
        setText(line.name, nameOf(table, index));
        setText(line.figures, chance === undefined ? total : `${total} (${roughly(chance)})`);
      }
      setText(method, found ? METHODS[found.method] : "");
      element.hidden = table.players.length === 1;
    },
  };
}

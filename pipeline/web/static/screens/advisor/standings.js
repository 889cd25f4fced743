// How likely each player at the table is to win.

import { Read } from "../../io/reads.js";
import { fetchStandings } from "../../io/source.js";
import { cardAt, isOver, seatsFrom, showsAdvice, turnOf } from "../../state/table.js";
import { t } from "../../text/messages.js";
import { chanceText } from "../../ui/commentary.js";
import { note, tell } from "../../ui/dom.js";

/** @import { Rules } from "../../engine/rules.js" */
/** @import { Table } from "../../state/table.js" */
/** @import { Method, Standings } from "../../engine/types.js" */

/** @type {Record<Method, string>} */
const METHODS = {
  exact: t("The chances of winning are those before the roll, and exact."),
  estimate: t("The chances of winning are those before the roll, and an estimate."),
  rough: t("The chances of winning are those before the roll, and a rough estimate."),
  learned: t("The chances of winning are those before the roll, and learned."),
};

/** @param {Rules} rules @param {Table} table */
export const hasChances = (rules, table) => rules.hasChances && table.players.length > 1 && !isOver(rules, table);

/** @param {Rules} rules @param {Table} table */
export const playsToWin = (rules, table) => table.aim === "win" && hasChances(rules, table);

/** Whether someone has had too many turns for a chance of winning. @param {Rules} rules @param {Table} table */
export function isOutOfStep(rules, { players }) {
  const counts = players.map(({ scores }) => scores.length);
  const fewest = Math.min(...counts);
  return counts.some((count) => count > fewest + 1 && count < rules.boxes.length);
}

/** @param {Rules} rules */
export function standings(rules) {
  /** @type {Read<Standings>} */
  const read = new Read();
  const element = note();

  return {
    element,

    /** Return each seat's chance at the start of the turn, if it is known. @param {Table} table */
    update(table) {
      const order = seatsFrom(table, turnOf(table));
      const cards = order.map((seat) => cardAt(rules, table, seat));
      const isWanted = hasChances(rules, table) && showsAdvice(table);
      const found = isWanted ? read.get(cards, () => fetchStandings(rules, cards)).value : undefined;
      tell(element, found ? METHODS[found.method] : "");
      return table.players.map((_, seat) => found && chanceText(found, order.indexOf(seat)));
    },
  };
}

// Who leads at the table, and how likely each player is to win.

import { Read } from "../../io/reads.js";
import { fetchStandings } from "../../io/source.js";
import { fromTheMover, isOver, nameOf } from "../../state/table.js";
import { METHODS, roughly } from "../../text/words.js";
import { h, pool, setText } from "../../ui/dom.js";

/** @import { Rules } from "../../engine/rules.js" */
/** @import { Table } from "../../state/table.js" */
/** @import { Standings } from "../../engine/types.js" */

/** @param {Rules} rules @param {Table} table */
export const hasChances = (rules, table) =>
  !rules.sent.save_rerolls && table.players.length > 1 && !isOver(rules, table);

/** @param {Rules} rules @param {Table} table */
export const playsToWin = (rules, table) => table.aim === "win" && hasChances(rules, table);

/** Say who has had too few turns or too many for a chance of winning, if anyone. @param {Rules} rules @param {Table} table */
export function outOfStep(rules, table) {
  const filled = (/** @type {number} */ index) => rules.filled(table.players[index].card).length;
  const stray = fromTheMover(table).find(
    (index) => ![filled(table.turn), filled(table.turn) + 1, rules.boxes.length].includes(filled(index)),
  );
  if (stray === undefined) return "";
  return `${nameOf(table, stray)} has filled ${filled(stray)} of the boxes, and ${nameOf(table, table.turn)} ${filled(table.turn)}`;
}

/** Its height depends only on the number of players, so nothing moves when the chances arrive. @param {Rules} rules */
export function standingsPanel(rules) {
  /** @type {Read<Standings>} */
  const read = new Read();
  const [list, method] = [h("ul"), h("p")];
  const lines = pool(list, () => {
    const [name, figures] = [h("span"), h("span")];
    return { element: h("li", {}, name, " ", figures), name, figures };
  });
  const element = h("div", { class: "soft standings" }, list, method);

  return {
    element,

    /** The chances are those at the start of the turn. Where there are none, the totals stand alone. @param {Table} table */
    update(table) {
      const order = fromTheMover(table);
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
        setText(line.figures, chance === undefined ? total : `${total}, ${roughly(chance)} to win`);
      }
      setText(method, found ? `The chances are ${METHODS[found.method]}.` : "");
      element.hidden = table.players.length === 1;
    },
  };
}

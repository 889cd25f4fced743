// Who leads at the table, how likely each player is to win, and the switch between winning and points.

import { OFFLINE } from "./config.js";
import { button, h, note, setText } from "./dom.js";
import { Read } from "./reads.js";
import { fetchStandings } from "./source.js";
import { fromTheMover, isOver, nameOf, setAim } from "./table.js";
import { METHODS } from "./words.js";

/** @import { Rules } from "./rules.js" */
/** @import { Store } from "./store.js" */
/** @import { Table } from "./table.js" */
/** @import { Standings } from "./types.js" */

/** @param {Rules} rules @param {Table} table */
const hasChances = (rules, table) =>
  !OFFLINE && !rules.sent.save_rerolls && table.players.length > 1 && !isOver(rules, table);

/** @param {Rules} rules @param {Table} table */
export const playsToWin = (rules, table) => Boolean(table.toWin) && hasChances(rules, table);

/** Say who has had too few turns or too many for a chance of winning, if anyone. @param {Rules} rules @param {Table} table */
export function outOfStep(rules, table) {
  const filled = (/** @type {number} */ index) => rules.filled(table.players[index].card).length;
  const stray = fromTheMover(table).find(
    (index) => ![filled(table.turn), filled(table.turn) + 1, rules.boxes.length].includes(filled(index)),
  );
  if (stray === undefined) return "";
  return `${nameOf(table, stray)} has filled ${filled(stray)} of the boxes, and ${nameOf(table, table.turn)} ${filled(table.turn)}`;
}

/** Whole percents, but never 0 or 100 for what is still open. @param {number} chance */
function roughly(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance > 0.995 ? ">99%" : `${Math.round(100 * chance)}%`;
}

/** @param {Store<Table>} store @param {Rules} rules */
export function standingsPanel(store, rules) {
  /** @type {Read<Standings>} */
  const read = new Read();
  const line = h("p", { class: "soft standings" });
  const aims = [false, true].map((toWin) =>
    button(toWin ? "To win" : "For points", () => store.act((table) => setAim(table, toWin))),
  );
  const aim = h("div", { class: "row middle", role: "group", "aria-label": "Advice" }, note("Advice"), aims);

  /** The chances are those at the start of the turn. Where there are none, the totals stand alone. @param {Table} table */
  function text(table) {
    const order = fromTheMover(table);
    const cards = order.map((index) => table.players[index].card);
    const found = hasChances(rules, table) ? read.get(cards, () => fetchStandings(rules, cards)).value : undefined;
    const entries = order.map((index, place) => ({
      index,
      total: rules.total(cards[place]),
      chance: found ? ` (${roughly(found.chances[place])})` : "",
    }));
    entries.sort((one, other) => other.total - one.total || one.index - other.index);
    const players = entries.map(({ index, total, chance }) => `${nameOf(table, index)} ${total}${chance}`);
    return [...players, ...(found ? [METHODS[found.method]] : [])].join(" · ");
  }

  const element = h("div", { class: "stack tight" }, line, aim);
  return {
    element,
    /** @param {Table} table */
    update(table) {
      element.hidden = table.players.length === 1;
      setText(line, text(table));
      aim.hidden = !hasChances(rules, table);
      for (const [index, each] of aims.entries()) each.ariaPressed = String(Boolean(index) === Boolean(table.toWin));
    },
  };
}

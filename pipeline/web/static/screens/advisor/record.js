// A table's games as they are kept: in a log, in the review, and in the history.

import { faultsOf } from "../../engine/card-text.js";
import { keepFinished } from "../../state/history.js";
import { cardAt, isOver } from "../../state/table.js";
import { rowsOf } from "../../state/turns.js";
import { SOMEBODY } from "../../text/words.js";

/** @import { Logged } from "../../coach/logs.js" */
/** @import { Rules } from "../../engine/rules.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { Table } from "../../state/table.js" */

/** Return a player's name for the history and the log, which is the same in every language. @param {Table} table @param {number} seat */
function storedName({ players }, seat) {
  return players[seat].name || (players.length === 1 ? SOMEBODY : `Player ${seat + 1}`);
}

/** @param {Rules} rules @param {Table} table @param {number} seat @returns {Logged} */
export function loggedAt(rules, table, seat) {
  return { player: storedName(table, seat), rows: rowsOf(rules, table.players[seat]) };
}

/** Put each full card in the history, with the others' totals once they have finished too. @param {Store<Table>} store @param {Rules} rules */
export function keepFinishedCards(store, rules) {
  const table = store.now;
  const cards = table.players.map((_, seat) => cardAt(rules, table, seat));
  const results = cards.map((card, seat) => ({ name: storedName(table, seat), total: rules.total(card) }));

  for (const [seat, { id, isLinked }] of table.players.entries()) {
    if (!rules.isFull(cards[seat]) || isLinked || faultsOf(rules, cards[seat]).length > 0) continue;
    const hasOpponents = results.length > 1 && isOver(rules, table);
    const opponents = hasOpponents ? results.toSpliced(seat, 1) : undefined;
    keepFinished(rules, store, { id, ...loggedAt(rules, table, seat), opponents });
  }
}

// Short ways to play at a table.

import { source, use } from "./site.js";

const { readCard } = await use("engine/card-text");
const scoring = await use("state/scoring");
const { cardAt, newPlayer, newTable, turnOf } = await use("state/table");
const tray = await use("state/tray");
const { rowsOf } = await use("state/turns");

export const UNAIDED = { aided: false };

/** Score the dice as they were most likely thrown. */
export function scoreAt(rules, table, spot) {
  const [reading] = scoring.readingsAt(rules, table, spot);
  return reading ? scoring.scoreTheDice(rules, table, spot, reading.throws[0], UNAIDED) : null;
}

export async function tableOf(game, ...cards) {
  const rules = await source.fetchRules(game);
  const players = cards.map((card, seat) => newPlayer(rules, "ABC"[seat], readCard(rules, card)));
  const table = newTable(rules, players);
  return {
    rules,
    table,
    turn: () => turnOf(table),
    card: (seat = 0) => cardAt(rules, table, seat),
    rows: (seat = 0) => rowsOf(rules, table.players[seat]),
    actions: (seat = 0) => rowsOf(rules, table.players[seat]).flatMap(([, action]) => action || []),
    tap: (dice) => [...dice].map((face) => tray.addDie(rules, table, Number(face))),
    keep: (kept) => tray.keep(rules, table, kept, UNAIDED),
    announce: (box) => tray.announce(rules, table, turnOf(table), rules.boxNamed(box), UNAIDED),
    score: (box, seat = turnOf(table)) => scoreAt(rules, table, { seat, box }),
    write: (box, points, seat = 0) => scoring.writeNumber(rules, table, { seat, box }, points),
    erase: (box, seat = 0) => scoring.erase(table, { seat, box }),
    move(box, to, seat = 0, toSeat = seat) {
      const spots = [
        { seat, box },
        { seat: toSeat, box: to },
      ];
      const there = scoring.scoreIfMoved(rules, table, ...spots);
      return there && scoring.moveScore(rules, table, ...spots, there);
    },
  };
}

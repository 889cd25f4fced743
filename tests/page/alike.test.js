// What the page must do just as Python and its own releases do, with and without columns.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isNear, known, source, use } from "./site.js";

const { readCard } = await use("engine/card-text");
const { cardAt, turnOf } = await use("state/table");
const { positionOf } = await use("state/tray");
const { upgradeTable } = await use("state/upgrade");
const { Refusal } = await use("engine/refusal");

test("every option has the value that Python gives it, and its place", async () => {
  assert.ok(known.positions.length > 50);
  for (const { game, position, options: pythons } of known.positions) {
    const where = JSON.stringify([game, position]);
    const options = await source.fetchOptions(await source.fetchRules(game), position);
    const values = Object.fromEntries(pythons);
    assert.deepEqual(options.map(({ action }) => action).sort(), Object.keys(values).sort(), where);

    for (const [place, { action, value }] of options.entries()) {
      assert.ok(isNear(value, values[action], known.tolerance), where);
      // A site's values are rounded, so plays that are nearly as good may change places. Those that tie may not.
      const isClose = (other) => isNear(other, values[action], 2 * known.tolerance) && other !== values[action];
      if (!Object.values(values).some(isClose)) assert.equal(action, pythons[place][0], where);
    }
  }
});

test("a card is read as Python reads it", async () => {
  assert.ok(known.cards.read.length > 0 && known.cards.refused.length > 0);
  for (const [game, text, card] of known.cards.read) {
    assert.deepEqual(readCard(await source.fetchRules(game), text), card, text);
  }
  for (const [game, text] of known.cards.refused) {
    const rules = await source.fetchRules(game);
    assert.throws(() => readCard(rules, text), Refusal, text);
  }
});

test("what released pages saved at the table opens with every card whole", async () => {
  assert.ok(known.saved_tables.length > 0);
  for (const [key, text] of known.saved_tables) {
    const rules = await source.fetchRules(key.split(" ")[3]);
    const { now, past } = JSON.parse(text);
    for (const saved of [now, ...past.map((step) => step.before)].filter((each) => !each.tray)) {
      const table = upgradeTable(rules, saved);
      const cards = table.players.map((_, seat) => cardAt(rules, table, seat));
      const { dice, rerolls, announced } = positionOf(rules, table, saved.turn);
      assert.deepEqual(
        cards,
        saved.players.map(({ card }) => card),
      );
      assert.deepEqual([dice, rerolls, announced], [saved.dice, saved.rerolls, saved.announced]);

      const counts = cards.map((card) => rules.filled(card).length);
      if (counts[saved.turn] === Math.min(...counts)) assert.equal(turnOf(table), saved.turn);
    }
  }
});

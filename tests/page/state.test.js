import assert from "node:assert/strict";
import { test } from "node:test";
import { source, use } from "./site.js";

const { Store } = await use("state/store");
const game = await use("state/table");

test("a game is saved after each change, and can be undone after a reload", async () => {
  const rules = await source.fetchRules("yahtzee");
  const open = () => new Store("a table", game.newTable(rules));
  const store = open();
  for (const face of [6, 6, 6, 1, 2]) store.act((table) => game.addDie(rules, table, face));
  store.act((table) => game.score(rules, table, rules.boxOf("score sixes"), false));

  const reloaded = open();
  assert.deepEqual(reloaded.now.players[0].card, { sixes: 18 });
  reloaded.undo();
  assert.deepEqual([reloaded.now.players[0].card, reloaded.now.dice], [{}, [6, 6, 6, 1, 2]]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { isNear, known, source, use } from "./site.js";

const game = await use("state/table");
const { rowsOf } = await use("state/turns");
const { replay } = await use("coach/logs");

test("every option and every card has the value that Python gives it", async () => {
  assert.ok(known.positions.length > 50);
  for (const { game: name, position, values, value } of known.positions) {
    const rules = await source.fetchRules(name);
    const options = await source.fetchOptions(rules, position);
    assert.deepEqual(options.map(({ action }) => action).sort(), Object.keys(values).sort());
    for (const { action, value } of options) assert.ok(isNear(value, values[action], 0.01), JSON.stringify(position));
    assert.ok(isNear(await source.fetchValue(rules, position.card, 0), value, 0.01));
  }
});

test("an explanation adds up to its option", async () => {
  for (const { game: name, position } of known.positions.filter((_, place) => place % 5 === 0)) {
    const valuer = await source.fetchValuer(await source.fetchRules(name));
    for (const { action, value } of valuer.options(position).slice(0, 4)) {
      const parts = valuer.explain(position, action).map((end) => end.chance * (end.points + end.value_left));
      assert.ok(
        isNear(
          parts.reduce((total, part) => total + part),
          value,
        ),
        `${action} ${JSON.stringify(position)}`,
      );
    }
  }
});

test("an announcement binds the turn, and the log replays it", async () => {
  const rules = await source.fetchRules("small-dry");
  const table = game.newTable(rules);
  const help = { aided: false };
  const tap = (dice) => [...dice].map((face) => game.addDie(rules, table, Number(face)));
  const score = (box) => game.score(rules, table, rules.boxNamed(box), help);
  tap("155");
  assert.equal(score("called.fives"), null);
  game.announce(rules, table, rules.boxNamed("called.fives"), help);
  game.keep(rules, table, [5, 5], help);
  tap("5");
  assert.equal(score("dry.fives"), null);
  score("called.fives");

  tap("123"); // only the last roll
  game.setRerolls(table, 0);
  assert.ok(game.hasAnUnseenThrow(rules, table));
  game.setHand(table, true);
  score("hand.run");
  const { moves, card } = replay(rules, rowsOf(rules, table.players[0]));
  assert.deepEqual([moves.length, card], [4, { "called.fives": 15, "hand.run": 6 }]);
});

test("a game of the history keeps a bonus that earlier rules paid on a 0", async () => {
  const rules = await source.fetchRules("small-triple");
  const plays = ["111 double.triple", "222 single.triple", "444 single.sixes"];
  const others = ["123 single.run", "123 double.run", "126 double.sixes"];
  const rows = [...plays, ...others].map((play) => [play.slice(0, 3), `score ${play.slice(4)}`, 0, 0, ""]);
  const total = rules.total(replay(rules, rows).card) + 30;
  const { save } = await use("io/storage");
  save(`history ${rules.key} #old`, { id: "old", date: "2025-01-01", player: "A", rows, total, slips: [] });
  const [kept] = (await use("state/history")).historyOf(rules).games;
  assert.equal(rules.total(replay(rules, kept.rows).card), total);
});

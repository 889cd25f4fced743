import assert from "node:assert/strict";
import { test } from "node:test";
import { isNear, known, source, use } from "./site.js";
import { tableOf } from "./table.js";

const { readingsAt } = await use("state/scoring");
const { replay } = await use("coach/logs");

test("every card has the value that Python gives it", async () => {
  for (const { game, position, value } of known.positions) {
    const rules = await source.fetchRules(game);
    assert.ok(isNear(await source.fetchValue(rules, position.card, 0), value, known.tolerance));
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

test("the values of targets and of winning are Python's", async () => {
  const { ColumnForecaster } = await use("engine/column-chances");
  const forecasters = new Map();
  for (const { game, position, goal, options, method, settled, before } of known.goals) {
    const valuer = await source.fetchValuer(await source.fetchRules(game));
    const forecaster = forecasters.get(game) ?? new ColumnForecaster(valuer);
    forecasters.set(game, forecaster);
    const where = JSON.stringify({ game, position, goal });
    const tolerance = method === "exact" && goal.against?.length !== 2 ? 1e-8 : 1e-3;

    const outlook = goal.target && forecaster.ofTarget(position.card, goal.target);
    const chances = outlook ? [outlook.value] : forecaster.standings([position.card, ...goal.against]).chances;
    for (const [place, chance] of chances.entries()) assert.ok(isNear(chance, before[place], tolerance), where);
    assert.equal(outlook?.settled ?? null, settled, where);
    if (settled) continue;

    const payoffs = structuredClone(forecaster.payoffs(position.card, goal)); // as it comes from the worker
    const found = new Map(valuer.options(position, payoffs).map(({ action, value }) => [action, value]));
    assert.deepEqual([payoffs.method, found.size], [method, options.length], where);
    for (const [action, value] of options) assert.ok(isNear(found.get(action), value, tolerance), `${action} ${where}`);

    const [[best]] = options;
    const parts = valuer.explain(position, best, payoffs).map((end) => end.chance * end.success);
    assert.ok(
      isNear(
        parts.reduce((total, part) => total + part),
        found.get(best),
      ),
      where,
    );
  }
});

test("an announcement binds the turn, and the log replays it", async () => {
  const at = await tableOf("small-dry", "");
  at.tap("155");
  assert.equal(at.score("called.fives"), null);
  at.announce("called.fives");
  at.keep([5, 5]);
  at.tap("5");
  assert.equal(at.score("dry.fives"), null);
  assert.throws(() => at.write("dry.fives", 5), /is announced/);
  at.score("called.fives");
  assert.deepEqual(at.actions(), ["announce called.fives", "keep 5 5", "score called.fives"]);
});

test("a box can be announced late, or with no dice at all", async () => {
  const at = await tableOf("small-dry", "");
  at.tap("155");
  at.keep([5, 5]);
  at.announce("called.fives");
  at.tap("5");
  at.score("called.fives");
  assert.deepEqual(at.actions(), ["announce called.fives", "keep 5 5", "score called.fives"]);

  at.announce("called.run");
  at.write("called.run", 0);
  assert.deepEqual([at.card(), at.table.tray.announcement], [{ "called.fives": 15, "called.run": 0 }, undefined]);
});

test("dice whose throw was not tapped in have a reading for each way in which they may score", async () => {
  const at = await tableOf("small-dry", "");
  at.tap("123");
  const points = (box) => readingsAt(at.rules, at.table, { seat: 0, box }).map(({ outcome }) => outcome.points);
  assert.deepEqual(["hand.run", "dry.run", "hand.fives"].map(points), [[26, 0, 16, 6], [26, 0], [0]]);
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

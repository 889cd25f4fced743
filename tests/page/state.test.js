import assert from "node:assert/strict";
import { test } from "node:test";
import { known, source, use } from "./site.js";

const { Store } = await use("state/store");
const game = await use("state/table");
const { rowsOf } = await use("state/turns");
const { upgradeTable } = await use("state/upgrade");
const { historyOf } = await use("state/history");
const { gradeOf, reviewOf, verdictFor } = await use("coach/grading");
const { logText, readLog } = await use("coach/logs");
const { canBeRated } = await use("coach/rating");

const UNAIDED = { aided: false };

/** A table with some cards, and short ways to play at it. */
async function tableOf(name, ...cards) {
  const rules = await source.fetchRules(name);
  const players = cards.map((card, seat) => game.newPlayer(rules, "AB"[seat], rules.readCard(card)));
  const table = game.newTable(rules, players);
  const tap = (dice) => [...dice].map((face) => game.addDie(rules, table, Number(face)));
  const score = (box) => game.score(rules, table, rules.boxNamed(box), UNAIDED);
  const write = (player, cell, points) => game.write(rules, table, player, cell, points);
  return { rules, table, tap, score, write, card: () => table.players[0].card };
}

test("an extra bonus is earned once, and stays through moves and corrections", async () => {
  const { rules, table, tap, score, write, card } = await tableOf("yahtzee", "yahtzee=50,fours=12,three_of_a_kind=20");
  tap("44444");
  score("small_straight");
  game.moveScore(rules, table, 0, "small_straight", "large_straight", 40);
  write(0, "small_straight", 30);
  write(0, "three_of_a_kind", 21);
  assert.equal(card().yahtzee_bonus, 100);
});

test("an extra Yahtzee that is written where the joker may not go still earns its bonus", async () => {
  const { tap, write, card } = await tableOf("yahtzee", "yahtzee=50");
  tap("44444");
  write(0, "full_house", 25);
  assert.equal(card().yahtzee_bonus, 100);
});

test("a bonus roll stays spent when its box is emptied, and the card still has a value", async () => {
  const { rules, table, tap, score, write, card } = await tableOf("served-bonus", "");
  const withTheRoll = await source.fetchValue(rules, {}, 0);
  game.setRerolls(table, 0);
  tap("555");
  score("fives");
  write(0, "fives", null);
  assert.deepEqual(card(), { bonus_rolls: 0 });
  const [withNone, aTurnLater] = [card(), { ...card(), fives: 0 }].map((each) => source.fetchValue(rules, each, 0));
  assert.ok((await aTurnLater) < (await withNone) && (await withNone) < withTheRoll);
});

test("what released pages saved at the table opens with every card whole", async () => {
  let opened = 0;
  for (const storage of known.saved_by_releases) {
    for (const [key, text] of Object.entries(storage).filter(([key]) => key.includes(" table "))) {
      const rules = await source.fetchRules(key.split(" ")[3]);
      const { now, past } = JSON.parse(text);
      for (const saved of [now, ...past.map((step) => step.before)]) {
        const table = upgradeTable(rules, saved);
        assert.deepEqual([table.turn, table.dice], [saved.turn, saved.dice]);
        for (const [seat, player] of table.players.entries()) {
          assert.deepEqual(
            [player.card, player.turns.length],
            [saved.players[seat].card, rules.filled(player.card).length],
          );
          opened += 1;
        }
      }
    }
  }
  assert.ok(opened > 20);
});

test("a game is saved after each change, and can be undone after a reload", async () => {
  const rules = await source.fetchRules("yahtzee");
  const open = () => new Store("a table", game.newTable(rules));
  const store = open();
  for (const face of [6, 6, 6, 1, 2]) store.act((table) => game.addDie(rules, table, face));
  store.act((table) => game.score(rules, table, rules.boxNamed("sixes"), UNAIDED));

  const reloaded = open();
  assert.deepEqual(reloaded.now.players[0].card, { sixes: 18 });
  reloaded.undo();
  assert.deepEqual([reloaded.now.players[0].card, reloaded.now.dice], [{}, [6, 6, 6, 1, 2]]);
});

test("a goal judges a play by its chance, and by points where chances tie", () => {
  const options = (losses) => Object.entries(losses).map(([action, loss]) => ({ action, loss }));
  const forTheGoal = options({ a: 0, b: 0, c: 0.02 });
  const forPoints = options({ c: 0, a: 6, b: 9 });
  const lossOf = (action) => verdictFor(forTheGoal, forPoints, action).loss;
  assert.deepEqual(["a", "b", "c"].map(lossOf), [0, 3, 2]);
  assert.equal(verdictFor(options({ c: 0, a: 0, b: 0 }), forPoints, "b"), undefined);
});

test("a loss is graded as it is shown, and a few plays give no rating", () => {
  assert.deepEqual([4.9995, 5.0005, 5.01].map(gradeOf), ["mistake", "mistake", "blunder"]);
  assert.deepEqual([canBeRated([{ loss: 9, share: 0.06 }]), canBeRated([{ loss: 9, share: 0.9 }])], [false, true]);
});

test("the table's own log loads into the history, where a deletion can be undone", async () => {
  const { rules, table, tap, score } = await tableOf("upper", "");
  for (const [face, { name }] of rules.boxes.entries()) {
    tap(`${face + 1}${face + 1}123`);
    score(name);
  }
  const history = historyOf(rules);
  const rows = rowsOf(rules, table.players[0]);
  assert.equal((await history.load(logText(rules, [{ player: "A", rows }]))).added, 1);
  assert.equal(history.games[0].total, (await reviewOf(rules, rows)).final);
  history.remove(history.games);
  assert.deepEqual([history.games.length, history.deleted.length, history.players], [0, 1, ["A"]]);
  history.restore();
  assert.equal(history.games.length, 1);

  await history.load(logText(rules, [{ id: "x", date: "2025-12-31", player: "B", rows }]));
  assert.equal(new Date(history.games[0].date).getDate(), 31); // the tests run in New York's time
});

test("a log is read as `rollbook review` reads it", async () => {
  const rules = await source.fetchRules("upper");
  const game = (date) => rules.boxes.map(({ name }, box) => `${box ? "" : date},12346,score ${name},upper`);
  const games = readLog(rules, ["date,dice,action,game", ...game("2025-03-04"), ...game("")].join("\n"), "You");
  assert.deepEqual(
    games.map(({ date, rows }) => [date.slice(0, 10), rows.length, rows[0][2]]),
    Array(2).fill(["2025-03-04", 6, 0]),
  );
  for (const date of ["2025-02-30", "25-12-20", "2025-03-04 10:00 CET"]) {
    assert.throws(() => readLog(rules, ["date,dice,action,game", ...game(date)].join("\n"), "You"), /not a date/);
  }
});

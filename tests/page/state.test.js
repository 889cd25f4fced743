import assert from "node:assert/strict";
import { test } from "node:test";
import { source, use } from "./site.js";
import { scoreAt, tableOf } from "./table.js";

const { Store } = await use("state/store");
const { cardAt, newTable } = await use("state/table");
const { addDie, setThrow } = await use("state/tray");
const { historyOf } = await use("state/history");
const { linkedTable, linkTo } = await use("state/links");
const { dayAfter, dueMistakes, streakOf } = await use("state/drills");
const { practisedBy, savePractised } = await use("state/practised");
const { gradeOf, judge, reviewOf, verdictFor } = await use("coach/grading");
const { logText, readLog } = await use("coach/logs");
const { canBeRated } = await use("coach/rating");
const { language, t } = await use("text/messages");

/** Return the rows of a whole game of `upper`. */
async function finishedGame() {
  const at = await tableOf("upper", "");
  for (const [face, { name }] of at.rules.boxes.entries()) {
    at.tap(`${face + 1}${face + 1}123`);
    at.score(name);
  }
  return { rules: at.rules, rows: at.rows() };
}

test("an extra bonus moves with its score, goes with it, and is earned once", async () => {
  const at = await tableOf("yahtzee", "yahtzee=50,fours=12");
  at.tap("44444");
  at.score("small_straight");
  at.move("small_straight", "large_straight");
  assert.deepEqual([at.card().large_straight, at.card().yahtzee_bonus], [40, 100]);
  at.erase("large_straight");
  assert.equal(at.card().yahtzee_bonus, undefined);
  at.tap("44444");
  at.score("large_straight");
  assert.equal(at.card().yahtzee_bonus, 100);
});

test("a bonus roll comes back when its score is emptied", async () => {
  const at = await tableOf("served-bonus", "");
  setThrow(at.rules, at.table, { made: 2 });
  at.tap("555");
  at.score("fives");
  assert.deepEqual(at.card(), { fives: 15, bonus_rolls: 0 });
  at.erase("fives");
  assert.deepEqual(at.card(), {});
});

test("a moved score is what its dice make there, and is asked for if they are not known", async () => {
  const at = await tableOf("upper", "", "");
  at.tap("33344");
  at.score("fours", 1);
  at.move("fours", "threes", 1, 0);
  assert.deepEqual([at.card(0), at.card(1), at.turn()], [{ threes: 9 }, {}, 1]);
  at.write("fours", 12, 1);
  assert.equal(at.move("fours", "threes", 1), undefined);
});

test("a score that is emptied and written again in mid-turn leaves the turn, the dice and the log", async () => {
  const at = await tableOf("upper", "", "");
  for (const box of ["ones", "ones", "twos"]) {
    at.tap("11223");
    at.score(box);
  }
  at.tap("66612");
  at.keep([6, 6, 6]);
  at.erase("ones");
  at.write("ones", 3);
  assert.deepEqual([at.turn(), at.table.tray.dice, at.actions()], [1, [6, 6, 6], ["score twos"]]);
});

test("boxes that are filled in order take no number out of order", async () => {
  const at = await tableOf("small-ordered", "");
  assert.throws(() => at.write(at.rules.boxes[1].name, 0), /filled in order/);
});

test("with advice off, a lone roll is the last one, and only its box is graded", async () => {
  const at = await tableOf("upper", "");
  at.table.aim = "off";
  at.tap("66612");
  at.score("sixes");
  const { decisions, errors } = await reviewOf(at.rules, at.rows());
  assert.deepEqual([decisions[0].rerolls, errors], [0, 0]);
});

test("a link opens the same table", async () => {
  const at = await tableOf("yahtzee", "ones=3", "", "twos=4");
  Object.assign(at.table, { first: 2, aim: "off" });
  at.table.players[2].target = 300;
  at.tap("66612");
  at.keep([6, 6]);
  at.tap("345");
  at.table.tray.held.push(4);
  const linked = linkedTable(at.rules, new URLSearchParams(linkTo(at.rules, at.table)));
  const shown = ({ players, first, aim, tray: { dice, kept, held, made } }) => {
    return { targets: players.map(({ target }) => target), first, aim, dice, kept, held, made };
  };
  assert.deepEqual(shown(linked), shown(at.table));
});

test("a game is saved after each change, and can be undone after a reload", async () => {
  const rules = await source.fetchRules("yahtzee");
  const open = () => new Store("a table", newTable(rules));
  const store = open();
  for (const face of [6, 6, 6, 1, 2]) store.act((table) => addDie(rules, table, face));
  store.act((table) => scoreAt(rules, table, { seat: 0, box: "sixes" }));

  const reloaded = open();
  assert.deepEqual(cardAt(rules, reloaded.now, 0), { sixes: 18 });
  reloaded.undo();
  assert.deepEqual([cardAt(rules, reloaded.now, 0), reloaded.now.tray.dice], [{}, [6, 6, 6, 1, 2]]);
});

test("a goal grades a play by its chance, and by points where chances tie; its loss stays in points", async () => {
  const rules = await source.fetchRules("upper");
  const position = { card: {}, dice: [1, 2, 6, 6, 6], rerolls: 0 };
  const losses = { "score twos": 0, "score threes": 0, "score sixes": 0.02 };
  const forTheGoal = Object.entries(losses).map(([action, loss]) => ({ action, loss }));
  const byPoints = (action) => judge(rules, { ...position, action });
  const byTheGoal = (action) => judge(rules, { ...position, action, verdict: verdictFor(forTheGoal, action, {}) });

  const decisions = await Promise.all(Object.keys(losses).map(byTheGoal));
  assert.deepEqual(
    decisions.map(({ chance_lost }) => chance_lost),
    [0, 0, 0.02],
  );
  assert.deepEqual(
    decisions.map(({ grade }) => grade === "best"),
    [true, false, false],
  );
  for (const { action, loss } of decisions) assert.equal(loss, (await byPoints(action)).loss);
  assert.equal(verdictFor(forTheGoal.slice(0, 2), "score twos", {}), undefined);
});

test("a mistake that was made for a goal is practised for that goal", async () => {
  const goal = { against: [{ ones: 5 }] };
  const rows = [["1 2 6 6 6", "score sixes", 0, 0, "", { best: "score twos", loss: 20, goal }]];
  const games = [{ id: "a", rows, slips: [[0, 0, "wrong_box", "score twos", 0.2]] }];
  const drills = dueMistakes(await source.fetchRules("upper"), games, {});
  assert.deepEqual(
    drills.map((drill) => drill.goal),
    [goal],
  );
});

test("a streak counts the days in a row, and today is not yet missed", () => {
  const done = (...daysAgo) => Object.fromEntries(daysAgo.map((days) => [`${dayAfter(-days)} 9`, {}]));
  const streaks = [done(), done(0), done(1, 2), done(0, 1, 3), done(2)].map((tried) => streakOf(tried, 10));
  assert.deepEqual(streaks, [0, 1, 2, 2, 0]);
});

test("what was practised with no name is kept once the first game has one", async () => {
  const rules = await source.fetchRules("served");
  savePractised(rules, "You", { "2030-01-01 0": { streak: 1 } });
  assert.deepEqual(Object.keys(practisedBy(rules, "Ann")), ["2030-01-01 0"]);
});

test("a translation may use all of ICU's MessageFormat", () => {
  language.messages = { "{name} won.": "{name, select, Ann {L''as} other {'{'{name}'}'}} a gagné." };
  assert.deepEqual(
    ["Ann", "Bo"].map((name) => t("{name} won.", { name })),
    ["L'as a gagné.", "{Bo} a gagné."],
  );
  language.messages = {};
});

test("a loss is graded as it is shown, and a few plays give no rating", () => {
  assert.deepEqual([4.9995, 5.0005, 5.01].map(gradeOf), ["mistake", "mistake", "blunder"]);
  assert.deepEqual([canBeRated([{ loss: 9, share: 0.06 }]), canBeRated([{ loss: 9, share: 0.9 }])], [false, true]);
});

test("the table's own log loads into the history, where each deletion can be undone", async () => {
  const { rules, rows } = await finishedGame();
  const history = historyOf(rules);
  const opponents = [{ name: 'B, "the" 2nd', total: 9 }];
  assert.equal((await history.load(logText(rules, [{ player: "A", rows, opponents }]))).added, 1);
  assert.deepEqual(
    [history.games[0].total, history.games[0].opponents],
    [(await reviewOf(rules, rows)).final, opponents],
  );

  await history.load(logText(rules, [{ id: "x", date: "2025-12-31", player: "B", rows }]));
  assert.equal(new Date(history.games[0].date).getDate(), 31); // the tests run in New York's time

  for (const game of history.games) history.remove([game]);
  assert.deepEqual([history.games.length, history.deleted.length, history.players], [0, 2, ["A", "B"]]);
  history.restore();
  history.restore();
  assert.equal(history.games.length, 2);
});

test("a log that Excel has saved again in another language is read", async () => {
  const rules = await source.fetchRules("upper");
  const lines = ["WAHR", "FALSCH", "SANT", "FALSKT", "VRAI"].map((word) => `12346;keep none;upper;2;${word}`);
  const [{ rows }] = readLog(rules, ["dice;action;game;rerolls;aided", ...lines].join("\r\n"), "You");
  assert.deepEqual(
    rows.map(([, , , aided]) => aided),
    [1, 0, 1, 0, 1],
  );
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

// The score sheet against paper and pencil, under random sequences of everything that players do.
// The logs of those games are written to a file, with the page's reviews, for Python to review too.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { test } from "node:test";
import { known, source, use } from "./site.js";
import { UNAIDED } from "./table.js";

const { Store } = await use("state/store");
const game = await use("state/table");
const scoring = await use("state/scoring");
const tray = await use("state/tray");
const { rowsOf } = await use("state/turns");
const { logText, replay } = await use("coach/logs");
const { reviewOf } = await use("coach/grading");
const { faultsOf } = await use("engine/card-text");
const { seededRandom } = await use("engine/seeded");

const FACES = [1, 2, 3, 4, 5, 6];
const SEQUENCES = 10;
const STEPS = 150;

/** What is written in each box, who began, and what lies on the table. It knows nothing of how a score came about. */
class Paper {
  sheets = [{}];
  first = 0;
  dice = [];
  announced = null;

  count(seat) {
    return Object.keys(this.sheets[seat]).length;
  }

  get turn() {
    const seats = this.sheets.map((_, step) => (this.first + step) % this.sheets.length);
    return seats.reduce((least, seat) => (this.count(seat) < this.count(least) ? seat : least));
  }

  write({ seat, box }, written) {
    if (this.sheets.every((_, each) => this.count(each) === 0)) this.first = seat;
    this.sheets[seat][box] = written;
  }

  clearTheTable() {
    this.dice = [];
    this.announced = null;
  }

  /** The bonuses are added up from the marks in the boxes. */
  card(rules, seat) {
    const card = {};
    let bonus = 0;
    let rolls = rules.bonusRolls;
    for (const [box, { points, isExtra, spendsBonusRoll }] of Object.entries(this.sheets[seat])) {
      card[box] = points;
      if (isExtra && (points > 0 || rules.sent.bonus_on_zero)) bonus += rules.extraIn(rules.boxNamed(box));
      if (spendsBonusRoll && rolls > 0) rolls -= 1;
    }
    if (bonus) card.yahtzee_bonus = bonus;
    if (rolls < rules.bonusRolls) card.bonus_rolls = rolls;
    return card;
  }
}

/** Each action that is possible is done on the paper, and returns the same for the table. */
function actionsOn(rules, paper, now, pick) {
  const anySeat = () => pick([...paper.sheets.keys()]);
  const boxes = rules.boxes.map(({ name }) => name);
  const spotOf = (seat, isFilled) => ({
    seat,
    box: pick(boxes.filter((box) => box in paper.sheets[seat] === isFilled)),
  });
  const anyPoints = ({ box }) => pick(rules.boxes[rules.boxNamed(box)].possible);
  const isAnnounced = ({ seat, box }) => paper.announced === `${seat} ${box}`;
  const open = spotOf(anySeat(), false);
  const filled = spotOf(anySeat(), true);

  return {
    roll() {
      if (paper.dice.length === rules.dice || game.isOver(rules, now)) return;
      const alike = pick([pick(FACES), 0]);
      const faces = Array.from({ length: rules.dice - paper.dice.length }, () => alike || pick(FACES));
      paper.dice.push(...faces);
      return (table) => faces.map((face) => tray.addDie(rules, table, face))[0];
    },
    keep() {
      if (paper.dice.length < rules.dice || !rules.mayReroll(tray.positionOf(rules, now))) return;
      const kept = paper.dice.slice(pick([1, 2, rules.dice])).sort();
      paper.dice = [...kept];
      return (table) => tray.keep(rules, table, kept, UNAIDED);
    },
    sayWhichRoll() {
      const how = { made: pick([0, 1, 2]), hand: rules.heedsHand ? pick([true, undefined]) : undefined };
      return (table) => tray.setThrow(rules, table, how);
    },
    switchAdvice: () => (table) => game.setAim(table, table.aim === "off" ? "points" : "off"),
    announce() {
      const box = pick(tray.announceableBy(rules, now, paper.turn));
      if (box === undefined) return;
      const seat = paper.turn;
      paper.announced = `${seat} ${boxes[box]}`;
      return (table) => tray.announce(rules, table, seat, box, UNAIDED);
    },
    scoreTheDice() {
      const seat = pick([paper.turn, paper.turn, anySeat()]);
      const box = boxes[pick([...tray.outcomesFor(rules, now, seat).keys()])];
      if (!box) return;
      const { outcome, throws } = pick(scoring.readingsAt(rules, now, { seat, box }));
      const how = pick(throws);
      const { card, rerolls } = tray.positionOf(rules, now, seat, how);
      const spendsBonusRoll = rerolls === 0 && rules.bonusRollsLeft(card) > 0;
      paper.write({ seat, box }, { points: outcome.points, isExtra: outcome.extra > 0, spendsBonusRoll });
      paper.clearTheTable();
      return (table) => scoring.scoreTheDice(rules, table, { seat, box }, how, UNAIDED);
    },
    writeANumber() {
      if (!open.box || scoring.whyNotAt(rules, now, open)) return;
      const points = anyPoints(open);
      paper.write(open, { points });
      if (isAnnounced(open)) paper.clearTheTable();
      return (table) => scoring.writeNumber(rules, table, open, points);
    },
    correct() {
      if (!filled.box) return;
      const written = paper.sheets[filled.seat][filled.box];
      const points = anyPoints(filled);
      const marks = [{ isExtra: !written.isExtra }, { spendsBonusRoll: !written.spendsBonusRoll }];
      const change = points === written.points ? pick(marks) : { points };
      Object.assign(written, change);
      return (table) => scoring.correct(table, filled, change);
    },
    erase() {
      if (!filled.box) return;
      delete paper.sheets[filled.seat][filled.box];
      return (table) => scoring.erase(table, filled);
    },
    move() {
      if (!open.box || !filled.box || isAnnounced(open)) return;
      const there = scoring.scoreIfMoved(rules, now, filled, open) ?? { points: anyPoints(open) };
      const written = paper.sheets[filled.seat][filled.box];
      delete paper.sheets[filled.seat][filled.box];
      paper.write(open, { ...written, ...there });
      return (table) => scoring.moveScore(rules, table, filled, open, there);
    },
    join() {
      if (paper.sheets.length === 3) return;
      const name = `P${paper.sheets.push({})}`;
      return (table) => game.addPlayer(rules, table, name);
    },
  };
}

function checkAgainstPaper(rules, table, paper, steps) {
  const cards = table.players.map((_, seat) => game.cardAt(rules, table, seat));
  const onPaper = paper.sheets.map((_, seat) => paper.card(rules, seat));
  assert.deepEqual([cards, game.turnOf(table), table.tray.dice], [onPaper, paper.turn, paper.dice], String(steps));

  for (const [seat, card] of cards.entries()) {
    const logged = replay(rules, rowsOf(rules, table.players[seat])).card;
    if (faultsOf(rules, card).length === 0) assert.deepEqual(logged, card, String(steps));
  }
}

/** Yield the table after each step of one random sequence. `done` is told which actions were taken. */
function* randomTables(rules, seed, done) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const open = () => new Store(seed, game.newTable(rules, [game.newPlayer(rules, "P1")]));
  const paper = new Paper();
  const past = [];
  const steps = [];
  let store = open();

  for (let step = 0; step < STEPS; step++) {
    const before = structuredClone({ ...paper });
    const actions = actionsOn(rules, paper, store.now, pick);
    const common = ["roll", "roll", "roll", "keep", "scoreTheDice", "scoreTheDice"];
    const action = pick([...Object.keys(actions), ...common, ...common, "undo", "reload"]);
    const onTheTable = actions[action]?.();
    if (onTheTable) {
      assert.ok(store.act(onTheTable), `${steps} ${action}`);
      past.push(before);
    } else if (action === "undo" && store.past.length) {
      store.undo();
      Object.assign(paper, past.pop());
    } else if (action === "reload") {
      store = open();
    } else {
      continue;
    }
    steps.push(action);
    done.add(action);
    checkAgainstPaper(rules, store.now, paper, steps);
    yield store.now;
  }
}

for (const name of known.on_paper) {
  test(`the sheet of ${name} is what paper would show`, async () => {
    const rules = await source.fetchRules(name);
    const done = new Set();
    const logs = new Map();
    for (let sequence = 0; sequence < SEQUENCES; sequence++) {
      for (const table of randomTables(rules, `${name} ${sequence}`, done)) {
        const played = table.players.map((player) => rowsOf(rules, player)).filter((rows) => rows[0]?.[1]);
        for (const rows of played) logs.set(JSON.stringify(rows), rows);
      }
    }
    assert.ok(done.size >= 12);

    const games = [...logs.values()].map((rows, id) => ({ id: `g${id}`, player: "P", rows }));
    const reviews = await Promise.all(games.map(({ rows }) => reviewOf(rules, rows)));
    await writeFile(`${process.env.SITE}/${name}.csv`, logText(rules, games));
    await writeFile(`${process.env.SITE}/${name}.reviews.json`, JSON.stringify(reviews));
  });
}

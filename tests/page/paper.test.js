// The score sheet against paper and pencil, under random sequences of everything that players do.

import assert from "node:assert/strict";
import { test } from "node:test";
import { known, source, use } from "./site.js";

const { Store } = await use("state/store");
const game = await use("state/table");
const { rowsOf } = await use("state/turns");
const { replay } = await use("coach/logs");
const { seededRandom } = await use("engine/seeded");

const EXTRA = "yahtzee_bonus";
const ROLLS = "bonus_rolls";
const SEQUENCES = 12;
const STEPS = 120;

/** Cards, whose turn it is, and the dice that lie on the table. It knows nothing of how a score came about. */
class Paper {
  cards = [{}];
  turn = 0;
  dice = [];

  constructor(boxes) {
    this.boxes = boxes;
  }

  filled(seat) {
    return this.boxes.filter((box) => box in this.cards[seat]).length;
  }

  get isOver() {
    return this.cards.every((_, seat) => this.filled(seat) === this.boxes.length);
  }

  seatsFrom(first) {
    return this.cards.map((_, step) => (first + step) % this.cards.length);
  }

  newScore(seat, box, points) {
    this.cards[seat][box] = points;
    const next = this.seatsFrom(seat + 1).reduce((least, each) =>
      this.filled(each) < this.filled(least) ? each : least,
    );
    if (seat === this.turn || next !== this.turn) this.dice = [];
    this.turn = next;
  }

  /** After the end nobody has the turn, so it goes to whoever then has a box open. */
  reopen() {
    this.turn = this.seatsFrom(this.turn).find((seat) => this.filled(seat) < this.boxes.length) ?? this.turn;
  }
}

/** Each action is done on the paper, and returns the same for the table. */
function actionsOn(rules, paper, pick) {
  const seat = pick(paper.cards.map((_, each) => each));
  const card = paper.cards[seat];
  const [open, filled] = [false, true].map((is) => pick(paper.boxes.filter((box) => box in card === is)));
  const isThrown = paper.dice.length === rules.dice;

  /** The mover's dice earn their bonus wherever the score is written. */
  function score(scorer, box, points) {
    const own = paper.cards[scorer];
    const extra = scorer === paper.turn && isThrown ? rules.extraFor(own, paper.dice, box) : 0;
    if (extra) own[EXTRA] = (own[EXTRA] ?? 0) + extra;
    paper.newScore(scorer, box, points);
  }

  return {
    roll() {
      if (paper.dice.length || paper.isOver) return;
      const alike = pick([pick([1, 2, 3, 4, 5, 6]), 0]);
      const dice = Array.from({ length: rules.dice }, () => alike || pick([1, 2, 3, 4, 5, 6]));
      paper.dice = dice;
      return (table) => dice.map((face) => game.addDie(rules, table, face))[0];
    },
    scoreByDice() {
      const own = paper.cards[paper.turn];
      const outcome = pick([
        ...rules.outcomes({ card: own, dice: paper.dice, rerolls: rules.turnRerolls(own) }).values(),
      ]);
      if (!outcome) return;
      score(paper.turn, paper.boxes[outcome.box], outcome.points);
      return (table) => game.score(rules, table, outcome.box, { aided: false });
    },
    scoreByList() {
      if (!open) return;
      const points = pick(rules.choicesFor(open));
      score(seat, open, points);
      return (table) => game.write(rules, table, seat, open, points);
    },
    correct() {
      const cell = pick([filled, filled, rules.sent.extra_bonus && EXTRA].filter(Boolean));
      const points = cell && pick([null, pick(rules.choicesFor(cell))]);
      if (!cell || points === (card[cell] ?? null)) return;
      const wasOver = paper.isOver;
      if (points === null) delete card[cell];
      else card[cell] = points;
      if (wasOver) paper.reopen();
      return (table) => game.write(rules, table, seat, cell, points);
    },
    correctBonusRolls() {
      if (!rules.bonusRolls) return;
      const left = ROLLS in card ? rules.bonusRolls : 0;
      if (left) delete card[ROLLS];
      else card[ROLLS] = 0;
      return (table) => game.write(rules, table, seat, ROLLS, left);
    },
    move() {
      if (!open || !filled) return;
      const points = pick(rules.choicesFor(open));
      card[open] = points;
      delete card[filled];
      return (table) => game.moveScore(rules, table, seat, filled, open, points);
    },
    giveTurn() {
      if (!open || seat === paper.turn) return;
      paper.turn = seat;
      return (table) => game.giveTurn(rules, table, seat);
    },
    join() {
      if (paper.cards.length === 4) return;
      if (paper.isOver) paper.turn = paper.cards.length;
      const name = `P${paper.cards.push({})}`;
      return (table) => game.addPlayer(rules, table, name);
    },
  };
}

for (const name of known.on_paper) {
  test(`the sheet of ${name} is what paper would show`, async () => {
    const rules = await source.fetchRules(name);
    const done = new Set();
    for (let sequence = 0; sequence < SEQUENCES; sequence++) {
      const random = seededRandom(`${name} ${sequence}`);
      const pick = (items) => items[Math.floor(random() * items.length)];
      const open = () => new Store(`${name} ${sequence}`, game.newTable(rules, [game.newPlayer(rules, "P1")]));
      const paper = new Paper(rules.boxes.map((box) => box.name));
      const past = [];
      const steps = [];
      let store = open();

      for (let step = 0; step < STEPS; step++) {
        const before = structuredClone({ ...paper });
        const actions = actionsOn(rules, paper, pick);
        const action = pick([...Object.keys(actions), "roll", "roll", "scoreByDice", "scoreByDice", "undo", "reload"]);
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

        const { players, turn, dice } = store.now;
        const shown = { cards: players.map(({ card }) => card), turn, dice };
        assert.deepEqual(shown, { cards: paper.cards, turn: paper.turn, dice: paper.dice }, String(steps));
        for (const player of players)
          assert.deepEqual(replay(rules, rowsOf(rules, player)).card, player.card, String(steps));
      }
    }
    assert.ok(done.size >= 9);
  });
}

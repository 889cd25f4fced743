// A game with the coach follows from its seed and the player's actions. Here it is played out, and the computer's with it.

import { endsTheTurn, positionIn } from "../engine/actions.js";
import { playsToWinFrom } from "../engine/chances.js";
import { after, thrown, turnOn } from "../engine/match.js";
import { remembered } from "../io/reads.js";
import { fetchOptions, fetchValuer, ownAdviceFor } from "../io/source.js";
import { judge, summedUp, verdictFor } from "./grading.js";
import { rowOf } from "./logs.js";

/** @import { Moment } from "../engine/match.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Strength } from "../engine/strengths.js" */
/** @import { Card, Decision, GameReview, Position } from "../engine/types.js" */

/**
 * @typedef {Strength} Computer
 * @typedef {{ now: Moment, decisions: Decision[], cards: Card[] }} Played `cards` has the card after each turn.
 * @typedef {{ card: Card, moves: (Position & { action: string })[] }} ComputersTurn
 * @typedef {{ review: GameReview, rows: import("./logs.js").Row[] }} Judged
 */

/** @param {Rules} rules */
export function referee(rules) {
  /** @type {(seed: string, actions: string[]) => Promise<Played>} */
  const played = remembered(async (seed, actions) => {
    const action = actions.at(-1);
    let game = action
      ? await step(await played(seed, actions.slice(0, -1)), action, seed)
      : { now: thrown(rules, turnOn(rules, {}), seed), decisions: [], cards: [] };
    while (rules.adversaryMoves(game.now.rerolls) && game.now.dice.length) {
      game = await step(game, (await fetchOptions(rules, game.now))[0].action, seed);
    }
    return game;
  });

  /** @param {Played} game @param {string} action @param {string} seed @returns {Promise<Played>} */
  async function step({ now, decisions, cards }, action, seed) {
    const next = after(rules, now, action);
    const decision = await judge(rules, { ...now, action, aided: false });
    return {
      now: thrown(rules, next, seed),
      decisions: [...decisions, decision],
      cards: endsTheTurn(action) ? [...cards, next.card] : cards,
    };
  }

  /** The computer's last turn, after the player has had these cards. @type {(seed: string, computer: Computer, cards: Card[]) => Promise<ComputersTurn>} */
  const computersTurn = remembered(async (seed, computer, cards) => {
    const facing = cards.at(-1);
    if (!facing) return { card: {}, moves: [] };
    const { card } = await computersTurn(seed, computer, cards.slice(0, -1));
    const moves = [];
    let now = turnOn(rules, card);
    while (now.card === card) {
      const position = positionIn(thrown(rules, now, `${seed}/computer`));
      moves.push({ ...position, action: await computersAction(computer, position, facing) });
      now = after(rules, position, moves[moves.length - 1].action);
    }
    return { card: now.card, moves };
  });

  /** @param {Computer} computer @param {Position} position @param {Card} facing */
  async function computersAction(computer, position, facing) {
    const valuer = await fetchValuer(rules);
    if (valuer && computer !== "expert" && !rules.adversaryMoves(position.rerolls)) {
      return valuer.greedyAction(position, computer === "beginner");
    }
    const advice = await toWin(position, facing);
    return (advice?.options ?? (await fetchOptions(rules, position)))[0].action;
  }

  /** @param {Card} card */
  const isForPoints = (card) => !rules.hasChances || rules.openCount(card) > playsToWinFrom(rules);

  /** Return the options by the chance of winning, or null while play is for points. */
  const toWin = remembered(async (/** @type {Position} */ position, /** @type {Card} */ facing) => {
    const isEarly = isForPoints(position.card) || !(await fetchValuer(rules));
    return isEarly ? null : ownAdviceFor(rules, position, { against: [facing] });
  });

  /** The same for one of the player's positions. @param {string} seed @param {Computer} computer @param {Played} game @param {Position} position */
  async function toBeat(seed, computer, { cards }, position) {
    if (isForPoints(position.card)) return null;
    const turns = rules.filled(position.card).length;
    const theirs = await computersTurn(seed, computer, cards.slice(0, turns));
    return toWin(positionIn(position), theirs.card);
  }

  /**
   * Judge each play by the goal that its hint had. The coach, the review, the log and the rating all come from this.
   * @param {{ seed: string, actions: string[], aided: boolean[], opponent: Computer | false }} game
   * @returns {Promise<Judged>}
   */
  async function judged({ seed, actions, aided, opponent }) {
    const game = await played(seed, actions);
    const own = game.decisions.filter((decision) => decision.by === "player");
    const decisions = [];
    const rows = [];
    for (const decision of game.decisions) {
      const advice = opponent && own.includes(decision) && (await toBeat(seed, opponent, game, decision));
      const verdict = advice ? verdictFor(advice.options, decision.action, advice.goal ?? {}) : undefined;
      const marked = { ...decision, aided: Boolean(aided[own.indexOf(decision)]) };
      decisions.push(verdict ? await judge(rules, { ...marked, verdict }) : marked);
      rows.push(rowOf({ ...marked, verdict }));
    }
    return { review: await summedUp(rules, decisions, game.now.card), rows };
  }

  return { played, computersTurn, toBeat, judged };
}

// A game with the coach follows from its seed and the player's actions. Here it is played out, and the computer's with it.

import { OFFLINE } from "../config.js";
import { MOST_SOLVED } from "../engine/chances.js";
import { after, thrown, turnOn } from "../engine/match.js";
import { keptBy } from "../engine/rules.js";
import { STRENGTHS } from "../engine/strengths.js";
import { rankedPlaces } from "../engine/ties.js";
import { remembered } from "../io/reads.js";
import { fetchOptions, ifServed, ownAdviceFor, serversAdvice, solverOf } from "../io/source.js";
import { judge } from "./grading.js";
import { rowOf } from "./logs.js";

/** @import { Moment } from "../engine/match.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Strength } from "../engine/strengths.js" */
/** @import { Card, Decision, Position } from "../engine/types.js" */

/**
 * @typedef {Strength | true} Computer True is that of an earlier release, which the server plays.
 * @typedef {{ now: Moment, decisions: Decision[], cards: Card[] }} Played `cards` has the card after each turn.
 * @typedef {{ card: Card, moves: (Position & { action: string })[] }} ComputersTurn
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
      cards: keptBy(action) ? cards : [...cards, next.card],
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
      const { dice, rerolls } = thrown(rules, now, `${seed}/computer`);
      const position = { card, dice, rerolls };
      moves.push({ ...position, action: await computersAction(computer, position, facing) });
      now = after(rules, position, moves[moves.length - 1].action);
    }
    return { card: now.card, moves };
  });

  /** @param {Computer} computer @param {Position} position @param {Card} facing */
  async function computersAction(computer, position, facing) {
    const [solver, goal] = [await solverOf(rules), { against: [facing] }];
    if (solver && (computer === "beginner" || computer === "casual") && !rules.adversaryMoves(position.rerolls)) {
      const walk = STRENGTHS[computer](solver, solver.stateOf(position.card));
      const options = walk.options(solver.lattice.idOf(position.dice), position.rerolls);
      return solver.actionOf(walk, options[rankedPlaces(options.map((each) => walk.worth(each, position.rerolls)))[0]]);
    }
    const isTheServers = computer === true && !OFFLINE;
    const advice = await (isTheServers
      ? ifServed(() => serversAdvice(rules, position, goal))
      : toWin(position, facing));
    return (advice?.options ?? (await fetchOptions(rules, position)))[0].action;
  }

  /** Return the options by the chance of winning, or null while play is for points. @param {Position} position @param {Card} facing */
  async function toWin({ card, dice, rerolls }, facing) {
    const isEarly = rules.openOn(rules.bits(card)) > MOST_SOLVED || !(await solverOf(rules));
    return isEarly ? null : ownAdviceFor(rules, { card, dice, rerolls }, { against: [facing] });
  }

  /** The same for one of the player's positions. @param {string} seed @param {Computer} computer @param {Played} game @param {Position} position */
  async function toBeat(seed, computer, { cards }, position) {
    if (rules.openOn(rules.bits(position.card)) > MOST_SOLVED) return null;
    const { card } = await computersTurn(seed, computer, cards.slice(0, rules.filled(position.card).length));
    return toWin(position, card);
  }

  /**
   * Return the rows of a game's log. A play that gave up points because it was the best for winning is marked as aided,
   * so that it does not count against the rating.
   * @param {string} seed @param {Computer | undefined} computer @param {Played} game @param {boolean[]} aided For each of the player's actions.
   */
  async function rows(seed, computer, game, aided) {
    const own = game.decisions.filter((decision) => decision.by === "player");
    const logged = game.decisions.map(async (decision) => {
      const advice = computer && decision.loss ? await toBeat(seed, computer, game, decision) : null;
      const wasToWin = advice?.options.some(({ action, loss }) => action === decision.action && loss === 0) ?? false;
      return rowOf({ ...decision, aided: wasToWin || Boolean(aided[own.indexOf(decision)]) });
    });
    return Promise.all(logged);
  }

  return { played, computersTurn, toBeat, rows };
}

// The review of a game, as pipeline/coach/review.py makes it: final = par + luck - errors, all in points.

import { keepAction, keptBy, positionIn } from "../engine/actions.js";
import { areTheSame } from "../engine/card-text.js";
import { sum } from "../engine/lists.js";
import { fetchOptions, fetchValue, marginOf } from "../io/source.js";
import { kindOf } from "./kinds.js";
import { replay } from "./logs.js";

/** @import { Row } from "./logs.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Decision, GameReview, Goal, Move, Option, Position, Verdict } from "../engine/types.js" */

const COSTLIEST = 3;
const PERCENT = 100;
const ROUNDING = 0.002; // of a loss, between a static site, a server and a log

/** A loss is graded as it is shown, to two decimals. @param {number} loss In points, or in percent of a chance.
 * @param {number} [margin] That of learned figures. A loss within it may be none at all, so it is no mistake. */
export function gradeOf(loss, margin = 0) {
  if (loss === 0) return "best";
  if (loss < margin) return "close";
  if (loss < 1.005) return "inaccuracy";
  return loss < 5.005 ? "mistake" : "blunder";
}

/** Return what a decision is graded and ranked by. @param {Pick<Decision, "loss" | "chance_lost">} decision */
export const weightOf = ({ loss, chance_lost }) => (chance_lost ? PERCENT * chance_lost : loss);

/** @param {Option[]} options @param {string} action */
const lossOf = (options, action) => options.find((option) => option.action === action)?.loss ?? 0;

/**
 * Judge a play by the chance of a goal. There is no verdict if the goal does not tell the options apart.
 * @param {Option[]} forTheGoal @param {string} action @param {Goal} goal @returns {Verdict | undefined}
 */
export function verdictFor(forTheGoal, action, goal) {
  if (forTheGoal.every(({ loss }) => loss === 0)) return undefined;
  const loss = Number((PERCENT * lossOf(forTheGoal, action)).toFixed(4));
  return { best: forTheGoal[0].action, loss, goal: loss ? goal : undefined };
}

/**
 * Grade a decision by its goal, and where the chances tie, by points. Its loss stays that in points.
 * @param {Decision} decision @param {Option[]} forPoints @param {Verdict} verdict @param {number} margin @returns {Decision}
 */
function underVerdict(decision, forPoints, { best, loss }, margin) {
  const pointsBehind = Math.max(0, decision.loss - lossOf(forPoints, best));
  const holdsPoints = Math.abs(loss - pointsBehind) < ROUNDING; // as logs of format 4 do where the chances tie
  const percentLost = holdsPoints ? 0 : loss;
  const grade = gradeOf(percentLost || pointsBehind, margin);
  return { ...decision, best, grade, for_a_goal: true, chance_lost: percentLost / PERCENT };
}

/** @param {Rules} rules @param {Position & Move} move @returns {Promise<Decision>} */
export async function judge(rules, move) {
  const { card, rerolls, verdict } = move;
  const options = await fetchOptions(rules, move);
  const kept = keptBy(move.action);
  const action = kept ? keepAction(kept) : move.action;
  const { value, loss } = options.find((option) => option.action === action) ?? options[0];
  const isPlayers = !rules.adversaryMoves(rerolls);
  /** @type {Decision} */
  const byPoints = {
    turn: rules.filled(card).length + 1,
    ...positionIn(move),
    action,
    best: options[0].action,
    loss,
    grade: gradeOf(loss, marginOf(rules, card)),
    expected: rules.points(card) + value,
    by: isPlayers ? "player" : "adversary",
    aided: move.aided,
    isChoice: isPlayers && options.length > 1,
  };

  const hasVerdict = isPlayers && verdict && options.some((option) => option.action === verdict.best);
  const decision = hasVerdict ? underVerdict(byPoints, options, verdict, marginOf(rules, card)) : byPoints;
  const isMistake = isPlayers && !["best", "close"].includes(decision.grade);
  return { ...decision, kind: isMistake ? kindOf(rules, move, action, decision.best) : undefined };
}

/** The card is that which the last decision left, unless a log has stated another since. @param {Rules} rules @param {Decision | undefined} last @param {Position["card"]} card */
async function expectedAfter(rules, last, card) {
  const outcome = last && rules.outcomeOf(last, last.action);
  if (last && areTheSame(card, outcome ? rules.after(last.card, outcome) : last.card)) return last.expected;
  const saved = Math.min(last?.rerolls ?? 0, rules.mostSaved(card));
  return rules.points(card) + (await fetchValue(rules, card, saved));
}

/** @param {Rules} rules @param {Decision[]} decisions @param {Position["card"]} card The one that the game has now. @returns {Promise<GameReview>} */
export async function summedUp(rules, decisions, card) {
  const start = decisions[0] ?? { card, rerolls: 0 };
  const last = decisions.at(-1);
  const saved = Math.max(0, start.rerolls - rules.turnRerolls(start.card));
  const par = rules.points(start.card) + (await fetchValue(rules, start.card, saved));

  const finished = rules.isFull(card);
  const final = finished ? rules.total(card) : await expectedAfter(rules, last, card);

  const own = decisions.filter((each) => each.by === "player");
  const errors = sum(own.map((each) => each.loss));
  const forAGoal = own.filter((each) => each.for_a_goal);
  const choices = decisions.filter((each) => each.isChoice).length;
  const mistakes = own.filter((each) => each.kind).sort((one, other) => weightOf(other) - weightOf(one));
  return {
    par,
    luck: final - par + errors,
    errors,
    chance_lost: forAGoal.length ? sum(forAGoal.map((each) => each.chance_lost ?? 0)) : undefined,
    final,
    finished,
    mean_loss: errors / (choices || 1),
    costliest: mistakes.slice(0, COSTLIEST),
    decisions,
  };
}

/** @param {Rules} rules @param {Row[]} rows */
export async function reviewOf(rules, rows) {
  const { moves, card } = replay(rules, rows);
  return summedUp(rules, await Promise.all(moves.map((move) => judge(rules, move))), card);
}

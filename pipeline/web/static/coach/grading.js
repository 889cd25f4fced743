// The review of a game, as pipeline/coach/review.py makes it: final = par + luck - errors.

import { endsTheTurn, keepAction, keptBy, positionIn } from "../engine/actions.js";
import { sum } from "../engine/lists.js";
import { fetchOptions, fetchValue } from "../io/source.js";
import { kindOf } from "./kinds.js";
import { replay } from "./logs.js";

/** @import { Row } from "./logs.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Decision, GameReview, Move, Option, Position, Verdict } from "../engine/types.js" */

const COSTLIEST = 3;
const POINTS_PER_CHANCE = 100; // so a play that gives away 1% of a chance counts as one that gives away a point

/** A loss is graded as it is shown, to two decimals. @param {number} loss In points. */
export const gradeOf = (loss) =>
  loss === 0 ? "best" : loss < 1.005 ? "inaccuracy" : loss < 5.005 ? "mistake" : "blunder";

/**
 * Judge a play by the chance of a goal, and where that ties with the best, by points.
 * There is no verdict if the goal does not tell the options apart.
 * @param {Option[]} forTheGoal
 * @param {Option[]} forPoints
 * @param {string} action
 * @returns {Verdict | undefined}
 */
export function verdictFor(forTheGoal, forPoints, action) {
  if (forTheGoal.every(({ loss }) => loss === 0)) return undefined;
  const lossOf = (/** @type {Option[]} */ options, /** @type {string} */ wanted) =>
    options.find((option) => option.action === wanted)?.loss ?? 0;
  const best = forTheGoal[0].action;
  const pointsLost = Math.max(0, lossOf(forPoints, action) - lossOf(forPoints, best));
  const loss = action === best ? 0 : POINTS_PER_CHANCE * lossOf(forTheGoal, action) || pointsLost;
  return { best, loss: Number(loss.toFixed(4)) };
}

/** @param {Rules} rules @param {Decision} decision @param {Verdict} [verdict] @returns {Decision} */
export function underVerdict(rules, decision, verdict) {
  if (!verdict || decision.by !== "player") return decision;
  const { best, loss } = verdict;
  const kind = loss ? kindOf(rules, decision, decision.action, best) : undefined;
  return { ...decision, best, loss, grade: gradeOf(loss), kind, isForAGoal: true };
}

/** @param {Rules} rules @param {Position & Move} move @returns {Promise<Decision>} */
export async function judge(rules, move) {
  const { card, rerolls } = move;
  const options = await fetchOptions(rules, move);
  const kept = keptBy(move.action);
  const action = kept ? keepAction(kept) : move.action;
  const { value, loss } = options.find((option) => option.action === action) ?? options[0];
  const by = rules.adversaryMoves(rerolls) ? "adversary" : "player";
  /** @type {Decision} */
  const byPoints = {
    turn: rules.filled(card).length + 1,
    ...positionIn(move),
    action,
    best: options[0].action,
    loss,
    grade: gradeOf(loss),
    kind: loss && by === "player" ? kindOf(rules, move, action, options[0].action) : undefined,
    expected: rules.points(card) + value,
    by,
    aided: move.aided,
    isChoice: by === "player" && options.length > 1,
  };
  const isLegal = options.some((option) => option.action === move.verdict?.best);
  return underVerdict(rules, byPoints, isLegal ? move.verdict : undefined);
}

/** @param {Rules} rules @param {Decision[]} decisions @param {Position["card"]} card The one that the game has now. @returns {Promise<GameReview>} */
export async function summedUp(rules, decisions, card) {
  const start = decisions[0] ?? { card, rerolls: 0 };
  const last = decisions.at(-1);
  const saved = Math.max(0, start.rerolls - rules.turnRerolls(start.card));
  const par = rules.points(start.card) + (await fetchValue(rules, start.card, saved));

  const finished = rules.isFull(card);
  const isAsPlayed = last && (!endsTheTurn(last.action) || rules.sent.save_rerolls);
  const expected = isAsPlayed ? last.expected : rules.points(card) + (await fetchValue(rules, card, 0));
  const final = finished ? rules.total(card) : expected;

  const slips = decisions.filter((each) => each.by === "player" && each.loss > 0);
  const errors = sum(slips.map((each) => each.loss));
  const choices = decisions.filter((each) => each.isChoice).length;
  const costliest = slips.toSorted((one, other) => other.loss - one.loss).slice(0, COSTLIEST);
  return {
    par,
    luck: final - par + errors,
    errors,
    final,
    finished,
    mean_loss: errors / (choices || 1),
    costliest,
    decisions,
  };
}

/** @param {Rules} rules @param {Row[]} rows */
export async function reviewOf(rules, rows) {
  const { moves, card } = replay(rules, rows);
  return summedUp(rules, await Promise.all(moves.map((move) => judge(rules, move))), card);
}

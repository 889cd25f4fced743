// What is said during a game with the coach: of the player's last play, of the adversary, and of the computer's turn.

import { capital, METHODS, percent, roughly } from "../text/words.js";
import { actionLabel, smallDice } from "./dice.js";
import { h } from "./dom.js";
import { gainText } from "./ranking.js";

/** @import { ComputersTurn } from "../coach/coached.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Advice, Decision, Standings } from "../engine/types.js" */

/** A chance is graded as points are, at the rate of a close game: about a percentage point for each. @param {number} loss */
const gradeOfChance = (loss) =>
  loss === 0 ? "best" : loss <= 0.01 ? "inaccuracy" : loss <= 0.05 ? "mistake" : "blunder";

/** Judge a play by the goal that its hints had. @param {Rules} rules @param {Decision} decision @param {Advice | null} toWin */
export function verdictOn(rules, decision, toWin) {
  const loss = toWin ? (toWin.options.find(({ action }) => action === decision.action)?.loss ?? 0) : decision.loss;
  const [grade, best] = toWin ? [gradeOfChance(loss), toWin.options[0].action] : [decision.grade, decision.best];
  const heading = h("b", {}, loss ? `${capital(grade)}: ` : `Best play ${toWin ? "to win" : "for points"}: `);
  const played = [heading, ...actionLabel(rules, decision.action), " from ", smallDice(decision.dice)];
  const amount = toWin ? `${percent(loss)} off your chance to win` : `${loss.toFixed(2)} points`;
  const verb = toWin ? "took" : "lost";
  return { grade, content: loss ? [...played, ` ${verb} ${amount}. Best: `, ...actionLabel(rules, best)] : played };
}

/** @param {Rules} rules @param {Decision} decision */
export const adversarysMove = (rules, { dice, action }) => [
  "You threw ",
  smallDice(dice),
  ". The adversary chose: ",
  ...actionLabel(rules, action),
];

/** Return a line for each roll. @param {Rules} rules @param {ComputersTurn} turn */
export function computersLines(rules, { moves }) {
  const lines = moves.map(({ card, dice, rerolls, action }) => {
    const outcome = rules.outcomes(card, dice, rerolls).get(rules.boxOf(action));
    const told = outcome ? [`${gainText(outcome)} in ${rules.boxes[outcome.box].title}`] : actionLabel(rules, action);
    return h("li", {}, smallDice(dice), " ", told);
  });
  return [h("b", {}, "Computer:"), h("ol", {}, lines)];
}

/** @param {Standings} standings The player's chance is first. */
export const chanceText = ({ chances: [chance], method }) =>
  `You are ${roughly(chance)} to win, by ${METHODS[method]}.`;

/** @param {number} score @param {number | undefined} theirs */
export function resultText(score, theirs) {
  if (theirs === undefined) return `Game over: ${score} points`;
  if (score === theirs) return `A tie at ${score}`;
  return score > theirs ? `You win, ${score} to ${theirs}` : `The computer wins, ${theirs} to ${score}`;
}

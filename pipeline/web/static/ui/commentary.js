// What is said during a game with the coach: of the player's last play, of the adversary, and of the computer's turn.

import { scoredBy } from "../engine/actions.js";
import { rich, t } from "../text/messages.js";
import { fixed } from "../text/words.js";
import { actionLabel, smallDice } from "./dice.js";
import { h } from "./dom.js";
import { gainText } from "./ranking.js";

/** @import { ComputersTurn } from "../coach/coached.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Decision } from "../engine/types.js" */

/** @param {string} grade */
export const gradeText = (grade) =>
  ({ inaccuracy: t("Inaccuracy"), mistake: t("Mistake"), blunder: t("Blunder") })[grade] ?? t("Best");

/** @param {Rules} rules @param {Decision} decision */
export function verdictOn(rules, { action, dice, best, loss, grade, isForAGoal }) {
  const played = { play: actionLabel(rules, action), dice: smallDice(dice) };
  if (!loss) {
    const heading = h("b", {}, isForAGoal ? t("Best play to win") : t("Best play for points"));
    return rich("{heading}: {play} from {dice}", { heading, ...played });
  }
  const values = {
    heading: h("b", {}, gradeText(grade)),
    ...played,
    loss: fixed(loss, 2),
    best: actionLabel(rules, best),
  };
  return isForAGoal
    ? rich("{heading}: {play} from {dice} cost {loss}. Best to win: {best}", values)
    : rich("{heading}: {play} from {dice} lost {loss} points. Best: {best}", values);
}

/** @param {Rules} rules @param {Decision} decision */
export const adversarysMove = (rules, { dice, action }) =>
  rich("You threw {dice}. The adversary chose: {play}", { dice: smallDice(dice), play: actionLabel(rules, action) });

/** Return its last roll and its box. The rolls before those can be opened. @param {Rules} rules @param {ComputersTurn} turn */
export function computersLines(rules, { moves }) {
  const last = moves[moves.length - 1];
  const outcome = rules.outcomes(last).get(rules.boxNamed(scoredBy(last.action)));
  const values = {
    dice: smallDice(last.dice),
    points: outcome ? gainText(outcome) : 0,
    box: rules.titleOf(last.action.slice(6)),
  };
  const result = rich("Computer: {dice} {points} in {box}", values);
  const rolls = moves
    .slice(0, -1)
    .map(({ dice, action }) => h("li", {}, smallDice(dice), " ", actionLabel(rules, action)));
  return rolls.length ? h("details", {}, h("summary", {}, result), h("ol", {}, rolls)) : h("p", {}, result);
}

/** @param {number} score @param {number | undefined} theirs */
export function resultText(score, theirs) {
  if (theirs === undefined) return t("Game over: {score} points", { score });
  if (score === theirs) return t("A tie at {score}", { score });
  return score > theirs
    ? t("You win, {score} to {theirs}", { score, theirs })
    : t("The computer wins, {theirs} to {score}", { score, theirs });
}

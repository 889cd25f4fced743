// What is said during a game with the coach: of the player's last play, of the adversary, and of the computer's turn.

import { keptBy, placesOf, scoredBy } from "../engine/actions.js";
import { rich, t } from "../text/messages.js";
import { fixed, inARow, percent, roughly, signed } from "../text/words.js";
import { actionLabel, smallDice } from "./dice.js";
import { h } from "./dom.js";
import { gainText, LEARNED, methodText, pointsText } from "./ranking.js";

/** @import { ComputersTurn } from "../coach/coached.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Decision, GameReview, Standings } from "../engine/types.js" */

/** @type {Record<string, string>} */
export const STRENGTH_TITLES = { beginner: t("Beginner"), casual: t("Casual"), expert: t("Expert") };

/** @type {Record<string, string>} */
const GRADES = {
  close: t("Too close to call"),
  inaccuracy: t("Inaccuracy"),
  mistake: t("Mistake"),
  blunder: t("Blunder"),
};

/** @param {string} grade */
export const gradeText = (grade) => GRADES[grade] ?? t("Best");

/** Return one player's chance of winning, with a sign if it is not exact. @param {Standings} standings @param {number} place */
export const chanceText = ({ method, chances }, place) => (method === "exact" ? "" : "≈") + roughly(chances[place]);

/** @param {Rules} rules @param {Decision} decision */
export function verdictOn(rules, { card, action, best, loss, grade, for_a_goal, chance_lost }) {
  const play = actionLabel(rules, action);
  const mayBeLearned = for_a_goal && rules.hasColumns; // a chance is solved later in the game than the points are
  const doubt = h("small", {}, " ", mayBeLearned ? LEARNED : methodText(rules, card));
  if (grade === "best") {
    const heading = h("b", {}, for_a_goal ? t("Best play to win") : t("Best play for points"));
    return [rich("{heading}: {play}", { heading, play }), doubt];
  }
  const values = { heading: h("b", {}, gradeText(grade)), play, best: actionLabel(rules, best) };
  if (grade === "close") return [rich("{heading}: {play} is about as good as {best}", values), doubt];
  if (chance_lost) {
    const chance = percent(chance_lost);
    return [rich("{heading}: {play} gave away {chance}. Best to win: {best}", { ...values, chance }), doubt];
  }
  const points = pointsText(rules, card, loss);
  return [rich("{heading}: {play} lost {loss} points. Best: {best}", { ...values, loss: points }), doubt];
}

/** @param {Rules} rules @param {Decision} decision */
export function adversarysMove(rules, { dice, action }) {
  const values = { dice: smallDice(dice), play: actionLabel(rules, action) };
  return rich("You threw {dice}. The adversary chose: {play}", values);
}

/** Return its rolls, with the dice that it kept, and then its box. The style shows them one after another. @param {Rules} rules @param {ComputersTurn} turn */
export function computersTurnLine(rules, { moves }) {
  const last = moves[moves.length - 1];
  const rolls = moves.filter((move) => keptBy(move.action) || move === last);
  const pictures = rolls.map(({ dice, action }) => smallDice(dice, placesOf(keptBy(action) ?? [], dice)));

  const outcome = rules.outcomeOf(last, last.action);
  const values = { points: outcome ? gainText(outcome) : 0, box: rules.titleOf(scoredBy(last.action) ?? "") };
  const steps = [...pictures, h("b", {}, t("Computer: {points} in {box}", values))];
  return steps.map((step, place) => {
    step.style.setProperty("--step", String(place));
    return step;
  });
}

/** @param {number} score @param {number | undefined} theirs */
export function resultText(score, theirs) {
  if (theirs === undefined) return t("Game over: {score} points", { score });
  if (score === theirs) return t("A tie at {score}", { score });
  return score > theirs
    ? t("You win, {score} to {theirs}", { score, theirs })
    : t("The computer wins, {theirs} to {score}", { score, theirs });
}

/** @param {Rules} rules @param {GameReview} review */
export function luckText(rules, { luck, errors }) {
  const values = { luck: signed(luck, 1), errors: fixed(errors, 1) };
  return inARow(t("Your dice were worth {luck}, and your plays gave away {errors}.", values), methodText(rules, {}));
}

// What kind of mistake a play is. pipeline/lookup/mistakes.py is the same, and tests/known/mistakes.toml holds the two together.

import { announcedBy, keptBy, scoredBy } from "../engine/actions.js";
import { t } from "../text/messages.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Position } from "../engine/types.js" */

export const KINDS = {
  wrong_face: t("Chased the wrong face"),
  straight_chased: t("Chased a straight"),
  straight_given_up: t("Gave up a straight"),
  full_house_chased: t("Chased a full house"),
  full_house_given_up: t("Gave up a full house"),
  wrong_keep: t("Kept too many dice, or too few"),
  stopped_early: t("Stopped too soon"),
  stopped_late: t("Rerolled a good roll"),
  wrong_box: t("Filled the wrong box"),
  wrong_zero: t("Zeroed the wrong box"),
  wrong_announcement: t("Announced wrongly, or not at all"),
};

/** @typedef {keyof typeof KINDS} Kind */
/** @typedef {"straight" | "full_house" | null} Shape */

/** @param {number[]} dice */
const pairsIn = (dice) => new Set(dice.filter((face, place) => dice.indexOf(face) !== place)).size;

/** @type {WeakMap<Rules, Shape[]>} */
const shapes = new WeakMap();

/** Return the shape that each box asks for, going by the rolls that score in it with no joker. @param {Rules} rules */
export function boxShapes(rules) {
  const found =
    shapes.get(rules) ??
    rules.boxes.map((_, box) => {
      const scoring = rules.sent.outcomes.filter((each) => each.box === rules.rowOf(box) && each.points > 0);
      const faces = scoring.flatMap((each) => each.rolls).map((roll) => [...rules.sent.rolls[roll]].map(Number));
      const rolls = faces.filter((dice) => new Set(dice).size > 1);
      if (rolls.length === 0) return null;
      if (rolls.every((dice) => new Set(dice).size >= Math.max(3, rules.dice - 1))) return "straight";
      return rolls.every((dice) => pairsIn(dice) > 1 || new Set(dice).size === 2) &&
        rolls.some((dice) => pairsIn(dice) > 1)
        ? "full_house"
        : null;
    });
  shapes.set(rules, found);
  return found;
}

/** Return the shape that an action scores or draws to, if a box for it is open. @param {Rules} rules @param {Position} position @param {string} action */
function shapeOf(rules, { card }, action) {
  const kept = keptBy(action);
  if (!kept) return boxShapes(rules)[rules.boxNamed(scoredBy(action))];
  const isDraw = kept.length > 2 || (kept.length === 2 && kept.every((face) => face > 1 && face < 6));
  const shape = pairsIn(kept) > 1 ? "full_house" : pairsIn(kept) === 0 && isDraw ? "straight" : null;
  return boxShapes(rules).some((each, box) => each === shape && !(rules.boxes[box].name in card)) ? shape : null;
}

/** @param {Rules} rules @param {Position} position @param {string} played @param {string} best @returns {Kind} */
export function kindOf(rules, position, played, best) {
  if (announcedBy(played) || announcedBy(best)) return "wrong_announcement";
  const kept = keptBy(played);
  const bestKept = keptBy(best);
  if (!kept && bestKept) return "stopped_early";
  if (!kept) {
    const outcome = rules.outcomeOf(position, played);
    return outcome?.points ? "wrong_box" : "wrong_zero";
  }

  const shape = shapeOf(rules, position, played);
  const bestShape = shapeOf(rules, position, best);
  if (shape && shape !== bestShape) return `${shape}_chased`;
  if (bestShape && shape !== bestShape) return `${bestShape}_given_up`;
  if (!bestKept) return "stopped_late";
  const areAlike = [kept, bestKept].every((dice) => new Set(dice).size === 1);
  return areAlike && kept[0] !== bestKept[0] ? "wrong_face" : "wrong_keep";
}

// One player's game with seeded dice, as pipeline/game/match.py plays it.

import { t } from "../text/messages.js";
import { announcedBy, ascending, keptBy, placesOf, positionIn } from "./actions.js";
import { range } from "./lists.js";
import { Refusal } from "./refusal.js";
import { seededRandom } from "./seeded.js";

/** @import { Rules } from "./rules.js" */
/** @import { Card, Position } from "./types.js" */

/** @typedef {Position & { kept: number[] }} Moment Its dice are only those that were kept, until the others are thrown. */

/** @param {Rules} rules @param {Card} card @returns {Moment} */
export const turnOn = (rules, card, saved = 0) => ({
  card,
  dice: [],
  kept: [],
  rerolls: rules.turnRerolls(card) + saved,
});

/** Throw the dice that are due. They depend on the seed and the place in the game, so undo keeps them. @param {Rules} rules @param {Moment} now @param {string} seed @returns {Moment} */
export function thrown(rules, now, seed) {
  if (rules.isFull(now.card) || now.dice.length === rules.dice) return now;
  const random = seededRandom(`${seed}/${rules.filled(now.card).length}/${now.rerolls}`);
  const others = range(rules.dice - now.kept.length).map(() => 1 + Math.floor(6 * random()));
  return { ...now, dice: ascending([...now.kept, ...others]) };
}

/** Return what an action leads to, or refuse it. @param {Rules} rules @param {Position} position @param {string} action @returns {Moment} */
export function after(rules, position, action) {
  const { card, dice, rerolls, announced } = position;
  if (rules.announcements(position).some((box) => rules.boxes[box].name === announcedBy(action))) {
    return { ...positionIn(position), kept: [], announced: announcedBy(action) };
  }
  const kept = keptBy(action);
  const outcome = rules.outcomeOf(position, action);
  if (outcome) return turnOn(rules, rules.after(card, outcome), rules.sent.save_rerolls ? rerolls : 0);

  const mayKeep = kept && rules.mayReroll(position) && !rules.isFull(card) && kept.length <= rules.sent.most_kept;
  if (!mayKeep || placesOf(kept, dice).includes(-1)) {
    throw new Refusal(t("“{action}” cannot be played with the dice {dice}.", { action, dice: dice.join(" ") }));
  }
  return {
    card,
    dice: kept,
    kept,
    rerolls: rerolls - 1,
    announced,
    hand: rules.heedsHand ? kept.length === 0 : undefined,
  };
}

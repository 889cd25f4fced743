// One player's game with seeded dice, as pipeline/game/match.py plays it.

import { t } from "../text/messages.js";
import { range } from "./lists.js";
import { Refusal } from "./refusal.js";
import { ascending, keptBy, placesOf } from "./rules.js";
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
  if (rules.isFull(now.card)) return now;
  const random = seededRandom(`${seed}/${rules.filled(now.card).length}/${now.rerolls}`);
  const others = range(rules.dice - now.kept.length).map(() => 1 + Math.floor(6 * random()));
  return { ...now, dice: ascending([...now.kept, ...others]) };
}

/** Return what an action leads to, or refuse it. @param {Rules} rules @param {Position} position @param {string} action @returns {Moment} */
export function after(rules, { card, dice, rerolls }, action) {
  const [kept, outcome] = [keptBy(action), rules.outcomes({ card, dice, rerolls }).get(rules.boxOf(action))];
  if (outcome) return turnOn(rules, rules.after(card, outcome), rules.sent.save_rerolls ? rerolls : 0);

  const mayKeep = kept && rerolls > 0 && !rules.isFull(card) && kept.length <= rules.sent.most_kept;
  if (!mayKeep || placesOf(kept, dice).includes(-1)) {
    throw new Refusal(t("“{action}” cannot be played with the dice {dice}.", { action, dice: dice.join(" ") }));
  }
  return { card, dice: kept, kept, rerolls: rerolls - 1 };
}

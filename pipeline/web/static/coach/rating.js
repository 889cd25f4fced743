// The points that a player gives away in a game. pipeline/coach/summary.py is the same, and tests/known/mistakes.toml
// holds the two together.

import { endsTheTurn } from "../engine/actions.js";
import { sum } from "../engine/lists.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Decision } from "../engine/types.js" */

/** @typedef {{ loss: number, share: number }} Counted What a game's own decisions lost, and what share of a whole game those are. */

export const RECENT = 20; // games
const ENOUGH = 0.75; // of a game, played without help. A few plays say nothing of a whole game.

/** @param {Counted[]} games */
export const canBeRated = (games) => sum(games.map((game) => game.share)) >= ENOUGH;

/** A game does not count if help may have taken all its mistakes away. @param {Rules} rules @param {Decision[]} decisions @returns {Counted} */
export function counted(rules, decisions) {
  const choices = decisions.filter((each) => each.isChoice);
  const own = choices.filter((each) => !each.aided);
  const turns = decisions.filter((each) => endsTheTurn(each.action)).length;
  const mistakes = own.filter((each) => each.kind);
  if (mistakes.length === 0 && own.length < choices.length) return { loss: 0, share: 0 };
  return {
    loss: sum(mistakes.map((each) => each.loss)),
    share: (own.length / (choices.length || 1)) * (turns / rules.boxes.length),
  };
}

/** Return the loss in a whole game, and its standard error, which is NaN for one game. @param {Counted[]} games */
export function ratingOf(games) {
  const whole = sum(games.map((game) => game.share));
  const loss = sum(games.map((game) => game.loss)) / whole;
  const squares = sum(games.map((game) => (game.loss - loss * game.share) ** 2));
  return {
    loss,
    error: games.length > 1 ? Math.sqrt((squares * games.length) / (games.length - 1)) / whole : Number.NaN,
  };
}

/** Return the rating after each game. @param {Counted[]} games */
export const trendOf = (games) => games.map((_, i) => ratingOf(games.slice(Math.max(0, i + 1 - RECENT), i + 1)).loss);

// Dice and actions, as logs and saved games write them: `keep 3 3`, `score chance` or `announce announced.yamb`.

/** @import { Box, Position } from "./types.js" */

/** @param {number[]} dice */
export const ascending = (dice) => [...dice].sort();

/** @param {number[]} kept */
export const keepAction = (kept) => `keep ${ascending(kept).join(" ") || "none"}`;

/** @param {Box} box */
export const scoreAction = (box) => `score ${box.name}`;

/** @param {Box} box */
export const announceAction = (box) => `announce ${box.name}`;

/** Return the dice that an action keeps, or null if it is no keep. @param {string} action */
export const keptBy = (action) =>
  /^keep( none|[ 1-6]+)$/.test(action) ? (action.match(/\d/g) ?? []).map(Number) : null;

/** Return the name of the box that an action scores, if it does. @param {string} action */
export const scoredBy = (action) => action.match(/^score (.+)$/)?.[1];

/** Return the name of the box that an action announces, if it does. @param {string} action */
export const announcedBy = (action) => action.match(/^announce (.+)$/)?.[1];

/** @param {string} action */
export const endsTheTurn = (action) => action.startsWith("score ");

/** Return just the position of something that has more. @param {Position} position @returns {Position} */
export const positionIn = ({ card, dice, rerolls, announced, hand }) => ({ card, dice, rerolls, announced, hand });

/** Return the places of kept dice among those thrown. @param {number[]} kept @param {number[]} dice */
export function placesOf(kept, dice) {
  /** @type {number[]} */
  const places = [];
  for (const face of kept) places.push(dice.findIndex((each, place) => each === face && !places.includes(place)));
  return places;
}

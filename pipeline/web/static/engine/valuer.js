// The page's one seam for values, as pipeline/valuers/ is Python's. The tables are one kind, and a network the other.

import { NetworkValuer } from "./learned.js";
import { TableValuer } from "./tables.js";

/** @import { Rules } from "./rules.js" */
/** @import { Card, Ending, Method, Option, Position } from "./types.js" */

/**
 * @typedef {object} Valuer
 * @property {(card: Card, saved: number) => number} value The expected points still to come at the start of a turn.
 * @property {(position: Position, chances?: any) => Option[]} options Every legal option, best first: by its mean,
 * or by the chances of a goal, as its own forecaster gives them.
 * @property {(position: Position, action: string, chances?: any) => Ending[]} explain The boxes in which the turn may
 * end after an action, if the rest of it is played best. The likeliest is first.
 * @property {(position: Position, isHasty: boolean) => string} greedyAction The play for the most points in this turn.
 * A hasty player never makes the last reroll.
 * @property {(card: Card) => number} margin The loss below which a turn's values cannot tell two plays apart.
 * @property {(card: Card) => Method | undefined} method How a turn's values are found, if that can differ.
 */

/** Return what a game's file holds. @param {Blob} packed */
export const unpack = (packed) => new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();

/** @param {Rules} rules @param {any} content What the game's file holds. @returns {Valuer} */
export const valuerOf = (rules, content) =>
  rules.hasColumns ? new NetworkValuer(rules, content) : new TableValuer(rules, content);

// A game with the coach as it is saved and linked to: its seed, the player's actions, and who it is against.

import { endsTheTurn } from "../engine/actions.js";
import { Refusal } from "../engine/refusal.js";
import { STRENGTHS } from "../engine/strengths.js";
import { t } from "../text/messages.js";
import { newId } from "./history.js";
import { linkedHolds } from "./links.js";

/** @import { Computer } from "../coach/coached.js" */
/** @import { Rules } from "../engine/rules.js" */

/**
 * @typedef {object} Game
 * @property {string} id In the history.
 * @property {string} seed
 * @property {string[]} actions
 * @property {boolean[]} aided For each action, whether it was hinted or undone.
 * @property {number[] | null} held Null until a die is tapped.
 * @property {Computer | false} opponent
 * @property {boolean} isLinked Whether some plays came from a link. The game is then not put in the history unasked.
 */

/** @param {Computer | false} opponent @returns {Game} */
export function newGame(opponent) {
  const seed = String(Math.floor(Math.random() * 1e6));
  return { id: newId(), seed, actions: [], aided: [], held: null, opponent, isLinked: false };
}

/** @param {Game} game */
export const turnsPlayed = ({ actions }) => actions.filter(endsTheTurn).length;

const UPGRADED = newId(); // so that an old game has one id in every step of its undo

/** Format 2 has no id, nor which plays were hinted, and its one computer is now the expert. @param {any} saved @returns {Game} */
export const upgradeGame = (saved) => ({
  id: UPGRADED,
  aided: saved.actions.map(() => true),
  ...saved,
  opponent: saved.opponent === true ? "expert" : (saved.opponent ?? false),
});

/** @param {Game} game @param {string} action @param {boolean} aided */
export function take(game, action, aided) {
  game.actions.push(action);
  game.aided.push(aided);
  game.held = null;
  return game;
}

/** Return the game of a link, if it has one. Nobody knows how its plays were chosen. @param {Rules} rules @param {URLSearchParams} link @returns {Game | null} */
export function linkedGame(rules, link) {
  const seed = link.get("seed");
  const strength = link.get("opponent");
  const actions = link.getAll("action");
  if (seed === null) return null;
  if (!/^\s*[-+]?\d+\s*$/.test(seed)) throw new Refusal(t("Its seed must be a whole number, not “{seed}”.", { seed }));
  if (strength !== null && rules.sent.save_rerolls) throw new Refusal(t("A game that saves rolls has no computer."));

  const opponent =
    strength !== null && (Object.hasOwn(STRENGTHS, strength) ? /** @type {Computer} */ (strength) : "expert");
  const held = link.has("held") ? linkedHolds(link, rules.dice) : null;
  const aided = actions.map(() => true);
  const isLinked = actions.length > 0;
  return { ...newGame(opponent), seed: String(BigInt(seed)), actions, aided, held, isLinked };
}

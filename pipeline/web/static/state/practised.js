// What a player has practised, as the browser keeps it.

import { page } from "../io/page.js";
import { keysUnder, load, save } from "../io/storage.js";
import { SOMEBODY } from "../text/words.js";
import { historyOf } from "./history.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Tried } from "./drills.js" */

/** @typedef {Record<string, Tried>} Practised By the keys of the drills. */

/** What the browser would not store lasts until the page is closed. @type {Map<string, Practised>} */
const unsaved = new Map();

/** @param {Rules} rules @param {string} player */
const keyOf = (rules, player) => `practice ${rules.key} #${player}`;

/** @param {string} key @returns {Practised} */
const stored = (key) => unsaved.get(key) ?? load(key) ?? {};

/**
 * A name can be given or changed after its owner has practised. So a player also has what was practised of their games
 * under other names, and all that was practised with no name, while no game goes without one.
 * @param {Rules} rules @param {string} player @returns {Practised}
 */
export function practisedBy(rules, player) {
  const history = historyOf(rules);
  const ownGames = new Set(history.games.filter((game) => game.player === player).map((game) => game.id));
  const isOfAnOwnGame = (/** @type {string} */ drill) => ownGames.has(drill.slice(0, drill.lastIndexOf(" ")));
  const everybodys = keysUnder(keyOf(rules, "")).flatMap((key) => Object.entries(stored(key)));
  const ofOwnGames = Object.fromEntries(everybodys.filter(([drill]) => isOfAnOwnGame(drill)));
  const nameless = history.players.includes(SOMEBODY) ? {} : stored(keyOf(rules, SOMEBODY));
  return { ...ofOwnGames, ...nameless, ...stored(keyOf(rules, player)) };
}

/** @param {Rules} rules @param {string} player @param {Practised} practised */
export function savePractised(rules, player, practised) {
  const key = keyOf(rules, player);
  page.canSave = save(key, practised);
  if (page.canSave) unsaved.delete(key);
  else unsaved.set(key, practised);
}

// A game of Play as it comes from a link, and as it goes into the history.

import { linkedGame, take, turnsPlayed } from "../../state/games.js";
import { keepFinished } from "../../state/history.js";
import { saying } from "../../text/messages.js";
import { SOMEBODY } from "../../text/words.js";
import { linkRefusal } from "../../ui/link-question.js";

/** @import { referee } from "../../coach/coached.js" */
/** @import { Rules } from "../../engine/rules.js" */
/** @import { Game } from "../../state/games.js" */
/** @import { Store } from "../../state/store.js" */

/**
 * Take up the game of a link, a move at a time so that each can be undone.
 * @param {Store<Game>} store @param {Rules} rules @param {URLSearchParams} link @param {(opening: () => void) => void} ask
 */
export function openLink(store, rules, link, ask) {
  /** @param {Game} linked */
  function open(linked) {
    const opened = saying("A link was opened.");
    const quiet = { quiet: true };
    store.act((game) => Object.assign(game, linked, { actions: [], aided: [], held: null }) && opened);
    for (const action of linked.actions) store.act((game) => take(game, action, true) && opened, quiet);
    if (linked.held) store.act((game) => Object.assign(game, { held: linked.held }) && opened, quiet);
  }

  try {
    const linked = linkedGame(rules, link);
    const own = store.now;
    const course = (/** @type {Game} */ { seed, opponent, actions }) => String([seed, opponent, actions]);
    if (!linked || course(linked) === course(own)) return;
    const isInProgress = own.actions.length > 0 && turnsPlayed(own) < rules.boxes.length;
    if (isInProgress) ask(() => open(linked));
    else open(linked);
  } catch (error) {
    store.refusal = linkRefusal(error);
  }
}

/**
 * Return a function that saves a game if it is over, whatever is then on the screen.
 * @param {Store<Game>} store @param {Rules} rules @param {ReturnType<typeof referee>} judge
 */
export function gameSaver(store, rules, judge) {
  /** The games that are being graded for the history, or have been. */
  const saving = new Set();

  /** It is first saved as graded by points, which is quick. @param {Game} game */
  async function save(game) {
    const { id, seed, actions, opponent } = game;
    const isNew = !store.marks.some((mark) => mark.startsWith(`kept ${id} `));
    if (isNew || !opponent) {
      const { rows } = await judge.judged({ ...game, opponent: false });
      await keepFinished(rules, store, { id, player: SOMEBODY, rows });
    }
    if (!opponent) return;

    const { cards } = await judge.played(seed, actions);
    const { card } = await judge.computersTurn(seed, opponent, cards);
    const { rows } = await judge.judged(game);
    const opponents = [{ strength: opponent, total: rules.total(card) }];
    await keepFinished(rules, store, { id, player: SOMEBODY, rows, opponents });
  }

  return (/** @type {Game} */ game) => {
    const key = JSON.stringify([game.id, game.actions, game.aided]);
    if (turnsPlayed(game) < rules.boxes.length || game.isLinked || saving.has(key)) return;
    saving.add(key);
    save(game).catch(() => saving.delete(key)); // its values are not here yet, so the next update tries again
  };
}

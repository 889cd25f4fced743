// Finished games, kept in the browser. Each has an entry of its own, so saving one is quick and cannot harm another.

import { reviewOf } from "../coach/grading.js";
import { readLog, replay } from "../coach/logs.js";
import { counted } from "../coach/rating.js";
import { Refusal } from "../engine/refusal.js";
import { page } from "../io/page.js";
import { forget, keysUnder, load, save, watchStorage } from "../io/storage.js";

/** @import { Kind } from "../coach/kinds.js" */
/** @import { Logged } from "../coach/logs.js" */
/** @import { Counted } from "../coach/rating.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Store } from "./store.js" */

/**
 * @typedef {[decision: number, loss: number, kind: Kind, best: string]} Slip A mistake that counts for the rating.
 * @typedef {Required<Logged> & Counted & { total: number, slips: Slip[] }} Kept
 */

export const SOMEBODY = "You"; // a player who has given no name
const GAMES_BETWEEN_PAUSES = 5;
export const NOT_SAVED =
  "This browser's storage is full or blocked, so some games will go when you close the page. Download your history under Progress.";

export const newId = () => `g${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;

/** Return a text that is the same for two copies of a game, whatever their ids and dates. @param {Logged} game */
const playsOf = ({ player, rows }) =>
  JSON.stringify([player, rows.map(([dice, action, , , card]) => dice + action + card)]);

class History {
  /** By key. @type {Map<string, Kept>} */
  #games = new Map();
  /** The keys of those that the browser would not store. @type {Set<string>} */
  unsaved = new Set();
  /** From the first to the latest. It is another list after every change. @type {Kept[]} */
  games = [];

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.prefix = `history ${rules.key} #`;
    this.#read();
    watchStorage((key) => {
      if (key && !key.includes(this.prefix)) return;
      this.#read(); // another tab has changed it
      page.update();
    });
  }

  /** The names, from the one who played last. */
  get players() {
    return [...new Set(this.games.map((game) => game.player).reverse())];
  }

  /** Keep a game, in place of any with the same id. @param {Required<Logged>} logged @returns {Promise<boolean>} Whether it was stored. */
  async keep(logged) {
    this.#put(await this.#graded(logged));
    this.#changed();
    return this.unsaved.size === 0;
  }

  /** Add the finished games of a log that are not here yet. If any game is impossible, none is added. @param {string} text */
  async load(text) {
    const found = readLog(this.rules, text, SOMEBODY);
    const players = new Map(found.map((game) => [game.id, game.player]));
    if (found.some((game) => players.get(game.id) !== game.player))
      throw new Refusal("Two players' games have one id.");
    const here = new Set(this.games.map(playsOf)); // a spreadsheet may have changed a game's date, and so its id
    const fresh = found.filter((game) => !this.#games.has(this.prefix + game.id) && !here.has(playsOf(game)));

    const graded = [];
    for (const [count, game] of fresh.entries()) {
      if (count % GAMES_BETWEEN_PAUSES === 0) await new Promise((done) => setTimeout(done)); // so that taps are heard
      try {
        if (this.rules.isFull(replay(this.rules, game.rows).card)) graded.push(await this.#graded(game));
      } catch (error) {
        throw error instanceof Refusal ? new Refusal(`Game ${game.id}: ${error.message}`) : error;
      }
    }
    for (const game of graded) this.#put(game);
    this.#changed();
    return { added: graded.length, known: found.length - fresh.length, unfinished: fresh.length - graded.length };
  }

  /** @param {Kept[]} games */
  remove(games) {
    for (const { id } of games) {
      this.#games.delete(this.prefix + id);
      this.unsaved.delete(this.prefix + id);
      forget(this.prefix + id);
    }
    this.#changed();
  }

  /** @param {Required<Logged>} logged @returns {Promise<Kept>} */
  async #graded(logged) {
    const { decisions, final } = await reviewOf(this.rules, logged.rows);
    /** @type {Slip[]} */
    const slips = decisions.flatMap(({ loss, kind, best, aided }, place) =>
      kind && !aided ? [/** @type {Slip} */ ([place, Number(loss.toFixed(4)), kind, best])] : [],
    );
    return { ...logged, ...counted(this.rules, decisions), total: final, slips };
  }

  /** @param {Kept} game */
  #put(game) {
    const key = this.prefix + game.id;
    this.#games.set(key, { ...game, date: this.#games.get(key)?.date ?? game.date });
    this.unsaved.add(key);
  }

  #read() {
    for (const key of this.#games.keys()) if (!this.unsaved.has(key)) this.#games.delete(key);
    for (const key of keysUnder(this.prefix)) {
      const game = load(key);
      if (game?.rows && !this.unsaved.has(key)) this.#games.set(key, game);
    }
    this.#sort();
  }

  /** Store what is not stored yet, for which a deletion may have made room. */
  #changed() {
    for (const key of this.unsaved) if (save(key, this.#games.get(key))) this.unsaved.delete(key);
    this.#sort();
    page.update();
  }

  #sort() {
    this.games = [...this.#games.values()].sort((one, other) => one.date.localeCompare(other.date));
  }
}

/** @type {Map<string, History>} */
const histories = new Map();

/** @param {Rules} rules */
export function historyOf(rules) {
  const history = histories.get(rules.key) ?? new History(rules);
  histories.set(rules.key, history);
  return history;
}

export const hasUnsavedGames = () => [...histories.values()].some((history) => history.unsaved.size > 0);

/** The latest form of each game that has been handed in since the page was opened. @type {Map<string, string>} */
const handedIn = new Map();

/**
 * Keep a game that has just ended, or that has been corrected since. One that was kept and then deleted stays deleted.
 * @param {Rules} rules @param {Store<any>} store That of the game. @param {Omit<Required<Logged>, "date">} game
 */
export function keepFinished(rules, store, game) {
  const text = JSON.stringify(game);
  const checksum = [...text].reduce((number, letter) => (31 * number + letter.charCodeAt(0)) >>> 0, 0);
  const mark = `kept ${game.id} ${checksum}`;
  if (handedIn.get(game.id) === mark || store.marks.findLast((each) => each.startsWith(`kept ${game.id} `)) === mark)
    return;
  handedIn.set(game.id, mark);
  historyOf(rules)
    .keep({ ...game, date: new Date().toISOString() })
    .then((isStored) => isStored && store.mark(mark))
    .catch(() => handedIn.delete(game.id)); // its values are not here yet, so the next update tries again
}

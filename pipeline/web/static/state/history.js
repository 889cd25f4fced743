// Finished games, kept in the browser. Each has an entry of its own, so saving one is quick and cannot harm another.

import { reviewOf } from "../coach/grading.js";
import { facesIn, readLog, replay } from "../coach/logs.js";
import { counted } from "../coach/rating.js";
import { cardText } from "../engine/card-text.js";
import { Refusal } from "../engine/refusal.js";
import { EXTRA_BONUS } from "../engine/rules.js";
import { page } from "../io/page.js";
import { forget, keysUnder, load, save, watchStorage } from "../io/storage.js";
import { t } from "../text/messages.js";
import { SOMEBODY } from "../text/words.js";

/** @import { Kind } from "../coach/kinds.js" */
/** @import { Logged } from "../coach/logs.js" */
/** @import { Counted } from "../coach/rating.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Store } from "./store.js" */

/**
 * @typedef {[decision: number, loss: number, kind: Kind, best: string, isForAGoal?: boolean]} Slip A mistake that counts for the rating.
 * @typedef {Required<Logged> & Counted & { total: number, slips: Slip[] }} Kept
 */

const GAMES_BETWEEN_PAUSES = 5;
const UNDONE_WITHIN = 24 * 60 * 60 * 1000; // milliseconds; after that a deletion is for good

export const newId = () => `g${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;

/** Return a text that is the same for two copies of a game, whatever their ids and dates. @param {Logged} game */
const playsOf = ({ player, rows }) =>
  JSON.stringify([player, rows.map(([dice, action, , , card]) => dice + action + card)]);

/**
 * A game that earned a Yahtzee bonus on a 0, under rules that no longer pay it, keeps its score. A last row states its card.
 * @param {Rules} rules @param {Kept} game @returns {Kept}
 */
function withItsBonuses(rules, game) {
  const { bonus_on_zero, extra_yahtzees } = rules.sent;
  const isAYahtzee = (/** @type {string} */ dice) => extra_yahtzees.includes(rules.rollId(facesIn(dice)));
  if (bonus_on_zero || !game.rows.some(([dice]) => isAYahtzee(dice))) return game;
  const { card } = replay(rules, game.rows);
  const unpaid = game.total - rules.total(card);
  if (unpaid === 0) return game;
  const asItWas = { ...card, [EXTRA_BONUS]: (card[EXTRA_BONUS] ?? 0) + unpaid };
  return { ...game, rows: [...game.rows, ["", "", null, 0, cardText(asItWas)]] };
}

class History {
  /** By key. @type {Map<string, Kept>} */
  #games = new Map();
  /** The keys of those that the browser would not store. @type {Set<string>} */
  unsaved = new Set();
  /** From the first to the latest. It is another list after every change. @type {Kept[]} */
  games = [];
  /** Those of the last deletion, which can be undone. They stay in storage until it cannot. @type {Kept[]} */
  deleted = [];
  /** @type {{ ids: string[], at: number }} */
  #deletion = { ids: [], at: 0 };

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.prefix = `history ${rules.key} #`;
    this.deletionKey = `deleted ${this.prefix}`;
    this.#read();
    if (Date.now() - this.#deletion.at > UNDONE_WITHIN) this.#purge();
    watchStorage((key) => {
      if (key && !key.includes(this.prefix)) return;
      this.#read(); // another tab has changed it
      page.update();
    });
  }

  /** The names, from the one who played last. */
  get players() {
    return [...new Set([...this.deleted, ...this.games].map((game) => game.player).reverse())];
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
      throw new Refusal(t("Two players' games have one id."));
    const here = new Set(this.games.map(playsOf)); // a spreadsheet may have changed a game's date, and so its id
    const ids = new Set(this.games.map((game) => game.id));
    const fresh = found.filter((game) => !ids.has(game.id) && !here.has(playsOf(game)));

    const graded = [];
    for (const [count, game] of fresh.entries()) {
      if (count % GAMES_BETWEEN_PAUSES === 0) await new Promise((done) => setTimeout(done)); // so that taps are heard
      try {
        if (this.rules.isFull(replay(this.rules, game.rows).card)) graded.push(await this.#graded(game));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        throw new Refusal(t("Game {id}: {problem}", { id: game.id, problem: error.message }));
      }
    }
    for (const game of graded) this.#put(game);
    this.#changed();
    return { added: graded.length, known: found.length - fresh.length, unfinished: fresh.length - graded.length };
  }

  /** @param {Kept[]} games */
  remove(games) {
    this.#purge();
    this.#setDeletion(games.map((game) => game.id));
    this.#changed();
  }

  restore() {
    this.#setDeletion([]);
    this.#changed();
  }

  /** If the browser will not store the note of a deletion, the games leave its storage at once. @param {string[]} ids */
  #setDeletion(ids) {
    this.#deletion = { ids, at: Date.now() };
    forget(this.deletionKey);
    if (ids.length === 0 || save(this.deletionKey, this.#deletion)) return;
    for (const key of ids.map((id) => this.prefix + id)) {
      forget(key);
      this.unsaved.add(key);
    }
  }

  /** Make the last deletion final. */
  #purge() {
    for (const key of this.#deletion.ids.map((id) => this.prefix + id)) {
      this.#games.delete(key);
      this.unsaved.delete(key);
      forget(key);
    }
    this.#setDeletion([]);
    this.#sort();
  }

  /** @param {Required<Logged>} logged @returns {Promise<Kept>} */
  async #graded(logged) {
    const { decisions, final } = await reviewOf(this.rules, logged.rows);
    /** @type {Slip[]} */
    const slips = decisions.flatMap(({ loss, kind, best, aided, isForAGoal = false }, place) =>
      kind && !aided ? [/** @type {Slip} */ ([place, Number(loss.toFixed(4)), kind, best, isForAGoal])] : [],
    );
    return { ...logged, ...counted(this.rules, decisions), total: final, slips };
  }

  /** @param {Kept} game */
  #put(game) {
    const key = this.prefix + game.id;
    this.#games.set(key, { ...game, date: this.#games.get(key)?.date ?? game.date });
    this.unsaved.add(key);
    const { ids } = this.#deletion;
    if (ids.includes(game.id)) this.#setDeletion(ids.filter((id) => id !== game.id));
  }

  #read() {
    this.#deletion = load(this.deletionKey) ?? { ids: [], at: 0 };
    for (const key of this.#games.keys()) if (!this.unsaved.has(key)) this.#games.delete(key);
    for (const key of keysUnder(this.prefix)) {
      const game = load(key);
      if (game?.rows && !this.unsaved.has(key)) this.#games.set(key, withItsBonuses(this.rules, game));
    }
    this.#sort();
  }

  /** Store what is not stored yet. Deleted games give up their room for it. */
  #changed() {
    const isDeleted = (/** @type {string} */ key) => this.#deletion.ids.includes(key.slice(this.prefix.length));
    const isStored = (/** @type {string} */ key) => save(key, this.#games.get(key)) && this.unsaved.delete(key);
    for (const key of [...this.unsaved].filter((each) => !isDeleted(each))) {
      if (isStored(key) || this.#deletion.ids.length === 0) continue;
      this.#purge();
      isStored(key);
    }
    this.#sort();
    page.update();
  }

  #sort() {
    const all = [...this.#games.values()].sort((one, other) => one.date.localeCompare(other.date));
    const gone = new Set(this.#deletion.ids);
    this.games = all.filter(({ id }) => !gone.has(id));
    this.deleted = all.filter(({ id }) => gone.has(id));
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

export const hasUnsavedGames = () =>
  [...histories.values()].some(
    ({ games, unsaved, prefix }) => unsaved.size && games.some(({ id }) => unsaved.has(prefix + id)),
  );

/** The latest form of each game that has been handed in since the page was opened. @type {Map<string, string>} */
const handedIn = new Map();

/**
 * Keep a game that has just ended, or that has been corrected since. One that was kept and then deleted stays deleted.
 * @param {Rules} rules @param {Store<any>} store That of the game. @param {Omit<Required<Logged>, "date">} game
 */
export async function keepFinished(rules, store, game) {
  const text = JSON.stringify(game);
  const checksum = [...text].reduce((number, letter) => (31 * number + letter.charCodeAt(0)) >>> 0, 0);
  const mark = `kept ${game.id} ${checksum}`;
  if (handedIn.get(game.id) === mark || store.marks.findLast((each) => each.startsWith(`kept ${game.id} `)) === mark)
    return;
  handedIn.set(game.id, mark);
  await historyOf(rules)
    .keep({ ...game, date: new Date().toISOString() })
    .then((isStored) => isStored && store.mark(mark))
    .catch(() => handedIn.delete(game.id)); // its values are not here yet, so the next update tries again
}

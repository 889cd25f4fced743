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
/** @import { Dated, Logged } from "../coach/logs.js" */
/** @import { Counted } from "../coach/rating.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Store } from "./store.js" */

/**
 * @typedef {[decision: number, loss: number, kind: Kind, best: string, chanceLost?: number]} Slip A mistake that counts for the rating.
 * @typedef {{ ids: string[], at: number }} Deletion
 * @typedef {Dated & Counted & { total: number, slips: Slip[] }} Kept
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
  /** For each deletion that can be undone, its games. They stay in storage until it cannot. @type {Kept[][]} */
  deleted = [];
  /** @type {Deletion[]} */
  #deletions = [];

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.prefix = `history ${rules.key} #`;
    this.deletionKey = `deleted ${this.prefix}`;
    this.#read();
    this.#purge(this.#deletions.filter(({ at }) => Date.now() - at > UNDONE_WITHIN));
    this.#gradeAnew().catch(() => {}); // the game's values are not here, so it waits for the next visit
    watchStorage((key) => {
      if (key && !key.includes(this.prefix)) return;
      this.#read(); // another tab has changed it
      page.update();
    });
  }

  /** The names, from the one who played last. */
  get players() {
    return [...new Set([...this.deleted.flat(), ...this.games].map((game) => game.player).reverse())];
  }

  /** Keep a game, in place of any with the same id. @param {Dated} logged @returns {Promise<boolean>} Whether it was stored. */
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
    const ids = games.map((game) => game.id);
    this.#setDeletions([...this.#deletions, { ids, at: Date.now() }]);
    this.#changed();
  }

  /** Undo the last deletion. */
  restore() {
    this.#setDeletions(this.#deletions.slice(0, -1));
    this.#changed();
  }

  /** @param {Deletion[]} deletions */
  #keysOf(deletions) {
    return deletions.flatMap(({ ids }) => ids.map((id) => this.prefix + id));
  }

  /** If the browser will not store the note of the deletions, their games leave its storage at once. @param {Deletion[]} deletions */
  #setDeletions(deletions) {
    this.#deletions = deletions.filter(({ ids }) => ids.length > 0);
    forget(this.deletionKey);
    if (this.#deletions.length === 0 || save(this.deletionKey, this.#deletions)) return;
    for (const key of this.#keysOf(this.#deletions)) {
      forget(key);
      this.unsaved.add(key);
    }
  }

  /** Make some deletions final. @param {Deletion[]} deletions */
  #purge(deletions) {
    if (deletions.length === 0) return;
    for (const key of this.#keysOf(deletions)) {
      this.#games.delete(key);
      this.unsaved.delete(key);
      forget(key);
    }
    this.#setDeletions(this.#deletions.filter((each) => !deletions.includes(each)));
    this.#sort();
  }

  /** @param {Dated} logged @returns {Promise<Kept>} */
  async #graded(logged) {
    const { decisions, final } = await reviewOf(this.rules, logged.rows);
    /** @type {Slip[]} */
    const slips = [];
    for (const [place, { loss, kind, best, aided, chance_lost = 0 }] of decisions.entries()) {
      if (kind && !aided) slips.push([place, Number(loss.toFixed(4)), kind, best, chance_lost]);
    }
    return { ...logged, ...counted(this.rules, decisions), total: final, slips };
  }

  /** Formats 3 and 4 added percents to points in some games, whose slips say `true`, and rated some that had help. */
  async #gradeAnew() {
    const addsPercents = (/** @type {Kept} */ game) => game.slips.some((slip) => Object.is(slip[4], true));
    const hadOnlyHelp = (/** @type {Kept} */ game) => game.slips.length === 0 && game.rows.some((row) => row[3]);
    const outdated = this.games.filter((game) => game.share > 0 && (addsPercents(game) || hadOnlyHelp(game)));
    for (const game of outdated) this.#put(await this.#graded(game));
    if (outdated.length > 0) this.#changed();
  }

  /** @param {Kept} game */
  #put(game) {
    const key = this.prefix + game.id;
    this.#games.set(key, { ...game, date: this.#games.get(key)?.date ?? game.date });
    this.unsaved.add(key);
    if (!this.#keysOf(this.#deletions).includes(key)) return;
    this.#setDeletions(this.#deletions.map(({ ids, at }) => ({ ids: ids.filter((id) => id !== game.id), at })));
  }

  #read() {
    this.#deletions = [load(this.deletionKey) ?? []].flat(); // format 4 kept only the last
    for (const key of this.#games.keys()) if (!this.unsaved.has(key)) this.#games.delete(key);
    for (const key of keysUnder(this.prefix)) {
      const game = load(key);
      if (game?.rows && !this.unsaved.has(key)) this.#games.set(key, withItsBonuses(this.rules, game));
    }
    this.#sort();
  }

  /** Store what is not stored yet. Deleted games give up their room for it. */
  #changed() {
    const deleted = new Set(this.#keysOf(this.#deletions));
    const isStored = (/** @type {string} */ key) => save(key, this.#games.get(key)) && this.unsaved.delete(key);
    for (const key of [...this.unsaved].filter((each) => !deleted.has(each))) {
      if (isStored(key) || this.#deletions.length === 0) continue;
      this.#purge(this.#deletions);
      isStored(key);
    }
    this.#sort();
    page.update();
  }

  #sort() {
    const all = [...this.#games.values()].sort((one, other) => one.date.localeCompare(other.date));
    const gone = new Set(this.#deletions.flatMap(({ ids }) => ids));
    this.games = all.filter(({ id }) => !gone.has(id));
    this.deleted = this.#deletions.map(({ ids }) => all.filter(({ id }) => ids.includes(id)));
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
 * @param {Rules} rules @param {Store<any>} store That of the game. @param {Omit<Dated, "date">} game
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

// Everything that the page remembers. It changes only here, at once, and is saved after every change.
// Nothing in it waits for the server.

import { Refusal } from "../engine/refusal.js";
import { page } from "../io/page.js";
import { load, save, watchStorage } from "../io/storage.js";

/** @import { Saying } from "../text/messages.js" */

/** @typedef {string | Saying | { undone: string | Saying }} Said Formats 2 and 3 have the English words themselves. */

const MOST_UNDONE = 100;
const UNDO_SAVED = 100_000; // characters; more would slow each tap, and crowd out the history
const MOST_MARKS = 400;

/**
 * A game, or a puzzle, with the way back from it.
 * @template State
 */
export class Store {
  /** @param {string} key @param {State} start @param {(saved: any) => State} [upgrade] For what an earlier release saved. */
  constructor(key, start, upgrade = (saved) => saved) {
    this.key = key;
    this.now = start;
    /** @type {{ what: string | Saying, before: State }[]} */
    this.past = [];
    /** What was last done, or taken back. @type {Said} */
    this.said = "";
    /** Why the last action was refused. */
    this.refusal = "";
    /** What undo must not take back, such as that a hint was seen. @type {string[]} */
    this.marks = [];

    const resume = () => {
      Object.assign(this, load(key));
      this.now = upgrade(this.now);
      this.past = this.past.map(({ what, before }) => ({ what, before: upgrade(before) }));
    };
    resume();
    watchStorage((changed) => {
      if (changed !== key) return;
      resume(); // another tab has played on
      page.update();
    });
  }

  /** @param {string} mark */
  mark(mark) {
    if (this.marks.at(-1) === mark) return;
    this.marks = [...this.marks.filter((other) => other !== mark), mark].slice(-MOST_MARKS);
    this.#save();
  }

  /**
   * Run an action on a copy of the state. It returns what it did, or null if there was nothing to do.
   * A `quiet` one, such as adding a die, can be undone but is not announced.
   * @param {(state: State) => Saying | null} action @param {{ quiet?: boolean }} [options]
   */
  act(action, { quiet = false } = {}) {
    const next = structuredClone(this.now);
    let what = null;
    try {
      what = action(next);
      this.refusal = "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusal = error.message;
    }
    if (what !== null) {
      this.past = [...this.past, { what, before: this.now }].slice(-MOST_UNDONE);
      this.now = next;
      if (!quiet) this.said = what;
    }
    this.#changed();
    return what !== null;
  }

  undo() {
    const last = this.past.pop();
    if (!last) return;
    this.now = last.before;
    this.said = { undone: last.what };
    this.refusal = "";
    this.#changed();
  }

  #changed() {
    this.#save();
    page.update();
  }

  #save() {
    const { now, said, marks } = this;
    const past = this.past.slice(-Math.ceil(UNDO_SAVED / JSON.stringify(now).length));
    page.canSave = save(this.key, { now, past, said, marks }) || save(this.key, { now, said, marks }); // the game matters most
  }
}

// Everything that the page remembers. It changes only here, at once, and is saved after every change.
// Nothing in it waits for the server.

const MOST_UNDONE = 100;
const PREFIX = `rollbook ${new URL(".", location.href).pathname} `; // two sites on one host keep their own games

/** Something that the player asked for and that cannot be done. Its message is for them. */
export class Refusal extends Error {}

/** The one function that draws the page. Whatever changes anything calls it. */
export const page = { update() {}, canSave: true };

/** @param {string} key @returns {any} */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null; // storage is switched off, or what it holds is damaged
  }
}

/** @param {string} key @param {unknown} value */
export function save(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * A game, or a puzzle, with the way back from it.
 * @template State
 */
export class Store {
  /** @param {string} key @param {State} start */
  constructor(key, start) {
    this.key = key;
    this.now = start;
    /** @type {{ what: string, before: State }[]} */
    this.past = [];
    /** What was last done, or taken back. */
    this.said = "";
    /** Why the last action was refused. */
    this.refusal = "";
    Object.assign(this, load(key));
    addEventListener("storage", (event) => {
      if (event.key !== PREFIX + key) return;
      Object.assign(this, load(key)); // another tab has played on
      page.update();
    });
  }

  /**
   * Run an action on a copy of the state. It returns what it did, in words, or null if there was nothing to do.
   * A `quiet` one, such as adding a die, can be undone but is not announced.
   * @param {(state: State) => string | null} action @param {{ quiet?: boolean }} [options]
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
      if (!quiet) this.said = `${what}.`;
    }
    this.#changed();
    return what !== null;
  }

  undo() {
    const last = this.past.pop();
    if (!last) return;
    this.now = last.before;
    this.said = `Undone: ${last.what}.`;
    this.refusal = "";
    this.#changed();
  }

  #changed() {
    const { now, past, said } = this;
    page.canSave = save(this.key, { now, past, said }) || save(this.key, { now, said }); // the game matters most
    page.update();
  }
}

// Whatever is fetched or worked out is a read: it arrives later, is shown only if it is still wanted, and may fail.

import { page } from "./page.js";

const FIRST_WAIT = 1000; // milliseconds before a read is tried again
const LONGEST_WAIT = 30_000;
const SLOWING = 1.5;

/** The server, or the network, gave no answer. That may pass, so the read is tried again. */
export class Unreachable extends Error {}

/**
 * @template Value
 * @typedef {{ value?: Value, problem?: string }} Answer Neither is there while it is on its way.
 */

/**
 * The answer to the latest of one kind of question.
 * @template Value
 */
export class Read {
  /** @type {string | null} */
  #question = null;
  /** @type {Answer<Value>} */
  #answer = {};

  /**
   * Return the answer so far. A new question starts `fetch`, and the page is updated when that ends.
   * @param {unknown} question @param {() => Promise<Value>} fetch
   */
  get(question, fetch) {
    const text = JSON.stringify(question);
    if (text !== this.#question) {
      this.#question = text;
      this.#answer = {};
      this.#start(this.#answer, fetch);
    }
    return this.#answer;
  }

  /** Let the next `get` ask again, though its question is the same. */
  forget() {
    this.#question = null;
  }

  /** @param {Answer<Value>} answer @param {() => Promise<Value>} fetch */
  async #start(answer, fetch, wait = FIRST_WAIT) {
    if (answer !== this.#answer) return;
    try {
      answer.value = await fetch();
      answer.problem = undefined;
    } catch (error) {
      answer.problem = error instanceof Error ? error.message : String(error);
      const again = () => this.#start(answer, fetch, Math.min(SLOWING * wait, LONGEST_WAIT));
      if (error instanceof Unreachable) setTimeout(again, wait);
    }
    if (answer === this.#answer) page.update();
  }
}

const MOST_REMEMBERED = 500;

/**
 * Return a function that works each answer out once. One that fails is tried again.
 * @template {unknown[]} Details @template Value
 * @param {(...details: Details) => Promise<Value>} work @returns {(...details: Details) => Promise<Value>}
 */
export function remembered(work) {
  /** @type {Map<string, Promise<Value>>} */
  const answers = new Map();
  return (...details) => {
    const key = JSON.stringify(details);
    const answer = answers.get(key) ?? work(...details);
    if (answers.size >= MOST_REMEMBERED) answers.clear();
    answers.set(key, answer);
    answer.catch(() => answers.delete(key));
    return answer;
  };
}

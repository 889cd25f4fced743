// The dice of a seed. They are those of `rollbook play --seed`, so this is Python's random.Random(text): the Mersenne
// Twister, started from the text and its SHA-512. The browser's own SHA-512 is missing from pages that are not on https.

import { range } from "./lists.js";

const wrap = (/** @type {bigint} */ number) => BigInt.asUintN(64, number);
const rotate = (/** @type {bigint} */ word, /** @type {bigint} */ by) => wrap((word >> by) | (word << (64n - by)));

/** Return the first 64 bits of the fraction of a root. @param {number} number @param {bigint} degree */
function rootBits(number, degree) {
  let root = 0n;
  for (let bit = 1n << 70n; bit; bit >>= 1n)
    if ((root | bit) ** degree <= BigInt(number) << (64n * degree)) root |= bit;
  return wrap(root);
}

const PRIMES = range(410).filter((number) => number > 1 && range(number).every((each) => each < 2 || number % each));
/** @type {{ start: bigint[], rounds: bigint[] } | undefined} */
let constants;

/** @param {number[]} bytes */
const asNumber = (bytes) => bytes.reduce((number, byte) => (number << 8n) | BigInt(byte), 0n);

/** @param {number[]} bytes */
function sha512(bytes) {
  constants ??= { start: PRIMES.slice(0, 8).map((p) => rootBits(p, 2n)), rounds: PRIMES.map((p) => rootBits(p, 3n)) };
  const blocks = Math.ceil((bytes.length + 17) / 128);
  const padded =
    (asNumber([...bytes, 0x80]) << BigInt(8 * (128 * blocks - bytes.length - 1))) | BigInt(8 * bytes.length);
  let hash = constants.start;
  for (const block of range(blocks)) {
    const words = range(16).map((place) => wrap(padded >> BigInt(64 * (16 * (blocks - block) - 1 - place))));
    let [a, b, c, d, e, f, g, h] = hash;
    for (const [round, constant] of constants.rounds.entries()) {
      if (round >= 16) {
        const far = words[round - 15];
        const near = words[round - 2];
        const mixed =
          (rotate(far, 1n) ^ rotate(far, 8n) ^ (far >> 7n)) + (rotate(near, 19n) ^ rotate(near, 61n) ^ (near >> 6n));
        words.push(wrap(words[round - 16] + words[round - 7] + mixed));
      }
      const first =
        h + (rotate(e, 14n) ^ rotate(e, 18n) ^ rotate(e, 41n)) + ((e & f) ^ (~e & g)) + constant + words[round];
      const second = (rotate(a, 28n) ^ rotate(a, 34n) ^ rotate(a, 39n)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [wrap(first + second), a, b, c, wrap(d + first), e, f, g];
    }
    hash = [a, b, c, d, e, f, g, h].map((word, place) => wrap(word + hash[place]));
  }
  return hash.reduce((number, word) => (number << 64n) | word);
}

const WORDS = 624; // of the twister's state

/** @param {number[]} key */
function twisterState(key) {
  const state = new Uint32Array(WORDS);
  const mixed = (/** @type {number} */ i, /** @type {number} */ by) =>
    Math.imul(state[i - 1] ^ (state[i - 1] >>> 30), by);
  state[0] = 19650218;
  for (let i = 1; i < WORDS; i++) state[i] = mixed(i, 1812433253) + i;

  const keyed = Math.max(WORDS, key.length);
  for (let step = 0; step < keyed + WORDS - 1; step++) {
    const i = 1 + (step % (WORDS - 1));
    const place = step % key.length;
    state[i] =
      step < keyed ? (state[i] ^ mixed(i, 1664525)) + key[place] + place : (state[i] ^ mixed(i, 1566083941)) - i;
    if (i === WORDS - 1) state[0] = state[i];
  }
  state[0] = 0x80000000;
  return state;
}

/** Return a source of numbers from 0 up to 1. @param {string} text */
export function seededRandom(text) {
  const bytes = [...new TextEncoder().encode(text)];
  const key = [];
  for (let seed = (asNumber(bytes) << 512n) | sha512(bytes); seed; seed >>= 32n)
    key.push(Number(BigInt.asUintN(32, seed)));
  const state = twisterState(key);
  let place = 0;

  function word() {
    const joined = (state[place] & 0x80000000) | (state[(place + 1) % WORDS] & 0x7fffffff);
    state[place] = state[(place + 397) % WORDS] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    let bits = state[place] ^ (state[place] >>> 11);
    place = (place + 1) % WORDS;
    bits ^= (bits << 7) & 0x9d2c5680;
    bits ^= (bits << 15) & 0xefc60000;
    return (bits ^ (bits >>> 18)) >>> 0;
  }
  return () => ((word() >>> 5) * 2 ** 26 + (word() >>> 6)) / 2 ** 53;
}

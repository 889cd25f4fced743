// Where rules and advice come from: the server's API, or on a static site its files and widget.js.

import { OFFLINE } from "./config.js";
import { Unreachable } from "./reads.js";
import { cardText, Rules } from "./rules.js";
import { Solver } from "./widget.js";

/** @import { Advice, Card, Games, Position, Standings } from "./types.js" */
/** @typedef {Record<string, string | number | string[] | null>} Parameters */

const PATIENCE = 15_000; // milliseconds; a request that is lost is not waited for for ever
const NO_ANSWER = OFFLINE
  ? "This game is not on this device yet. It will load when there is a network."
  : "rollbook is not answering. Your game is safe; trying again.";

/** @param {string} address @param {RequestInit} [options] */
async function bytesOf(address, options = {}) {
  try {
    const response = await fetch(address, { signal: OFFLINE ? null : AbortSignal.timeout(PATIENCE), ...options });
    if (response.status < 500) return { ok: response.ok, body: await response.blob() };
  } catch {
    // It is the same to the player as a server that fails.
  }
  throw new Unreachable(NO_ANSWER);
}

/** @param {string} address */
async function fileOf(address) {
  const { ok, body } = await bytesOf(address);
  if (!ok) throw new Error(`${address} is missing from this site.`);
  return body;
}

/** @param {Parameters} parameters */
export function query(parameters) {
  const entries = Object.entries(parameters).filter(([, value]) => value !== null);
  return new URLSearchParams(entries.flatMap(([name, value]) => [value].flat().map((each) => [name, String(each)])));
}

/** @param {string} route @param {Parameters} [parameters] @param {RequestInit} [options] @returns {Promise<any>} */
export async function api(route, parameters = {}, options = {}) {
  const { ok, body } = await bytesOf(`api/${route}?${query(parameters)}`, options);
  const answer = JSON.parse(await body.text());
  if (!ok) throw new Error(answer.detail);
  return answer;
}

/** @returns {Promise<Games>} */
export async function fetchGames() {
  return OFFLINE ? JSON.parse(await (await fileOf("site.json")).text()) : api("games");
}

/** @param {string} game */
export async function fetchRules(game) {
  const sent = OFFLINE ? JSON.parse(await (await fileOf(`games/${game}.json`)).text()) : await api("rules", { game });
  return new Rules(sent);
}

/** @type {Map<string, Promise<Solver>>} */
const solvers = new Map();

/** @param {Rules} rules */
async function loadSolver(rules) {
  const packed = await fileOf(`games/${rules.game}.bin`);
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  return new Solver(rules, await unpacked.json());
}

/** @param {Rules} rules */
function solverOf(rules) {
  let solver = solvers.get(rules.game);
  if (!solver) {
    solver = loadSolver(rules);
    solvers.set(rules.game, solver);
    solver.catch(() => solvers.delete(rules.game));
  }
  return solver;
}

/** @param {Rules} rules @param {Position} position @returns {Promise<Advice>} */
export async function fetchAdvice(rules, { card, dice, rerolls, target, against = [] }) {
  if (OFFLINE) return { options: (await solverOf(rules)).options(card, dice, rerolls) };
  const position = { game: rules.game, card: cardText(card), dice: dice.join(""), rerolls };
  return api("advise", { ...position, target, against: against.map(cardOrNone) });
}

/** @param {Card} card */
const cardOrNone = (card) => cardText(card) || "none";

/** @param {Rules} rules @param {Card[]} cards The mover's first. @returns {Promise<Standings>} */
export const fetchStandings = (rules, cards) => api("standings", { game: rules.game, card: cards.map(cardOrNone) });

/**
 * Return the points still to come at the start of a turn, or with a target the best chance of it.
 * @param {Rules} rules @param {Card} card @param {number} saved @param {number | null} target
 * @returns {Promise<{ value: number, settled?: Advice["settled"] }>}
 */
export async function fetchValue(rules, card, saved, target) {
  if (OFFLINE) return { value: (await solverOf(rules)).value(card, saved) };
  return api("value", { game: rules.game, card: cardText(card), saved, target });
}

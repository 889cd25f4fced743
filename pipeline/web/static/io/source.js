// Where rules, advice and chances come from.
//
// The page works them out itself from a game's values, whether it is served or static. A server is asked for two things
// only: chances, since it may have targets or an exact endgame, and all advice in a game that is too large to download.

import { OFFLINE } from "../config.js";
import { cardText } from "../engine/card-text.js";
import { Rules } from "../engine/rules.js";
import { unpack, valuerOf } from "../engine/valuer.js";
import { t } from "../text/messages.js";
import { localTitle } from "../text/words.js";
import { api, apiBytes, asJson, fileOf } from "./network.js";
import { page } from "./page.js";
import { Unreachable } from "./reads.js";

/** @import { Valuer } from "../engine/valuer.js" */
/** @import { Forecaster } from "../engine/chances.js" */
/** @import { Advice, Card, Ending, GameRules, Games, Goal, Method, Option, Outlook, Position, Standings } from "../engine/types.js" */

/** @typedef {{ valuer: Valuer, packed: Blob, ask?: (question: string, details: unknown[]) => Promise<any> }} Loaded */
/** @typedef {{ message: unknown, resolve: (answer: any) => void, reject: (error: Error) => void }} Asked */

/** @returns {Promise<Games>} */
export const fetchGames = () => (OFFLINE ? fileOf("site.json", asJson) : api("games"));

/** The rules have their titles in the page's language. @param {string} game */
export async function fetchRules(game) {
  /** @type {GameRules} */
  const sent = OFFLINE ? await fileOf(`games/${game}.json`, asJson) : await api("rules", { game });
  for (const titled of [sent, ...sent.boxes, ...(sent.columns ?? [])]) titled.title = localTitle(titled);
  return new Rules(sent);
}

/** By game. It is null for one that is too large. @type {Map<string, Promise<Loaded | null>>} */
const loads = new Map();
/** The same once they have come. @type {Map<string, Valuer>} */
const arrived = new Map();
/** The games whose values are on their way. @type {Set<string>} */
const loading = new Set();

/** @param {string} game */
export const isLoading = (game) => loading.has(game);

/** @param {Rules} rules */
function loaded(rules) {
  /** @param {Blob} packed */
  async function read(packed) {
    if (!packed.size) return null;
    const valuer = valuerOf(rules, await unpack(packed));
    arrived.set(rules.game, valuer);
    return { valuer, packed };
  }
  let load = loads.get(rules.game);
  if (!load) {
    load = OFFLINE ? fileOf(`games/${rules.game}.bin`, read) : apiBytes("page-values", { game: rules.game }).then(read);
    loads.set(rules.game, load);
    loading.add(rules.game);
    load
      .catch(() => loads.delete(rules.game))
      .finally(() => {
        loading.delete(rules.game);
        page.update();
      });
  }
  return load;
}

/** Say how a card's figures are found, if that can differ and the game's values have come. @param {Rules} rules @param {Card} card */
export const methodOf = (rules, card) => arrived.get(rules.game)?.method(card);

/** Return the loss below which a card's figures cannot tell two plays apart. @param {Rules} rules @param {Card} card */
export const marginOf = (rules, card) => arrived.get(rules.game)?.margin(card) ?? 0;

/** @param {Rules} rules */
export const fetchValuer = async (rules) => (await loaded(rules))?.valuer;

/** The latest question is answered first, since a quick player has moved on from the others. @param {Rules} rules @param {Loaded} game */
function startWorker(rules, game) {
  const worker = new Worker(new URL("../worker.js", import.meta.url), { type: "module" });
  /** @type {Asked[]} */
  const waiting = [];
  /** @type {Asked | undefined} */
  let current;
  function askNext() {
    current = waiting.pop();
    if (current) worker.postMessage(current.message);
  }

  worker.postMessage({ sent: rules.sent, packed: game.packed });
  worker.addEventListener("message", ({ data: { answer, problem } }) => {
    if (problem) current?.reject(new Error(problem));
    else current?.resolve(answer);
    askNext();
  });
  worker.addEventListener("error", () => {
    game.ask = undefined; // so that the next question starts another
    const failure = new Unreachable(t("The chances could not be loaded; trying again."));
    for (const asked of [current, ...waiting]) asked?.reject(failure);
  });
  return (/** @type {string} */ question, /** @type {unknown[]} */ details) =>
    new Promise((resolve, reject) => {
      waiting.push({ message: { question, details }, resolve, reject });
      if (!current) askNext();
    });
}

/**
 * Ask the game's worker.
 * @template {keyof Forecaster} Question
 * @param {Rules} rules @param {Question} question @param {Parameters<Forecaster[Question]>} details
 * @returns {Promise<ReturnType<Forecaster[Question]>>}
 */
export async function forecast(rules, question, ...details) {
  const game = await loaded(rules);
  if (!rules.hasChances) throw new Error(t("This game has no chances."));
  if (!game) throw new Error(t("This game is too large for the page to work out chances."));
  game.ask ??= startWorker(rules, game);
  return game.ask(question, details);
}

/** @param {Card} card */
const cardOrNone = (card) => cardText(card) || "none";

/** @param {Rules} rules @param {Position} position @param {Goal} [goal] @param {boolean} [explain] @returns {Promise<Advice>} */
function serversAdvice(rules, { card, dice, rerolls }, { target = null, against = [] } = {}, explain = false) {
  const position = { game: rules.game, card: cardText(card), dice: dice.join(""), rerolls };
  return api("advise", { ...position, target, against: against.map(cardOrNone), explain: String(explain) });
}

/**
 * Return the server's answer, or nothing where there is no server, no network, or no tables for the question.
 * With columns the server knows no more than the page.
 * @template Answer
 * @param {Rules} rules @param {() => Promise<Answer>} ask
 */
const ifServed = (rules, ask) =>
  OFFLINE || rules.hasColumns ? Promise.resolve(undefined) : ask().catch(() => undefined);

/** Every legal option by its mean, best first. @param {Rules} rules @param {Position} position @returns {Promise<Option[]>} */
export async function fetchOptions(rules, position) {
  return (await fetchValuer(rules))?.options(position) ?? (await serversAdvice(rules, position)).options;
}

/** The expected points still to come at the start of a turn. @param {Rules} rules @param {Card} card @param {number} saved @returns {Promise<number>} */
export async function fetchValue(rules, card, saved) {
  const valuer = await fetchValuer(rules);
  return valuer?.value(card, saved) ?? (await api("value", { game: rules.game, card: cardText(card), saved })).value;
}

/**
 * The options by the chance of a goal, as the page works them out, or null if it is too early in the game for that.
 * @param {Rules} rules @param {Position} position @param {Goal} goal @returns {Promise<Advice | null>}
 */
export async function ownAdviceFor(rules, position, goal) {
  const chances = await forecast(rules, "payoffs", position.card, goal);
  const valuer = await fetchValuer(rules);
  if (!chances || !valuer) return null;
  const options = valuer.options(position, chances);
  const [forMean] = valuer.options(position);
  const byTheTables = goal.target ? "exact" : "estimate";
  const method = /** @type {{ method?: Method }} */ (chances).method ?? byTheTables;
  return { options, goal, chances, method, best_for_mean: forMean.action };
}

/** The same, from the server if it has an answer. @param {Rules} rules @param {Position} position @param {Goal} goal @returns {Promise<Advice | null>} */
export async function fetchAdviceFor(rules, position, goal) {
  const served = await ifServed(rules, () => serversAdvice(rules, position, goal));
  return served ? { method: "exact", ...served, goal } : ownAdviceFor(rules, position, goal);
}

/** Where the turn ends after each of some actions. @param {Rules} rules @param {Position} position @param {Advice} advice @param {string[]} actions @returns {Promise<Ending[][]>} */
export async function fetchEndings(rules, position, advice, actions) {
  const valuer = await fetchValuer(rules);
  const isTheServers = advice.goal && !advice.chances;
  if (valuer && !isTheServers) return actions.map((action) => valuer.explain(position, action, advice.chances));
  const { options } = await serversAdvice(rules, position, advice.goal, true);
  return actions.map((action) => options.find((option) => option.action === action)?.explain ?? []);
}

/** The chance of a final score, at the start of a turn. @param {Rules} rules @param {Card} card @param {number} target @returns {Promise<Outlook>} */
export async function fetchOutlook(rules, card, target) {
  const served = await ifServed(rules, () => api("value", { game: rules.game, card: cardText(card), target }));
  return served ? { method: "exact", ...served } : forecast(rules, "ofTarget", card, target);
}

/** @param {Rules} rules @param {Card[]} cards The mover's first. @returns {Promise<Standings>} */
export async function fetchStandings(rules, cards) {
  const served = await ifServed(rules, () => api("standings", { game: rules.game, card: cards.map(cardOrNone) }));
  return served ?? forecast(rules, "standings", cards);
}

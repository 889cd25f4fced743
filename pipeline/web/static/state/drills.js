// Which positions are practised: a player's own mistakes when they are due, and ten for each day.

import { weightOf } from "../coach/grading.js";
import { boxShapes } from "../coach/kinds.js";
import { replay } from "../coach/logs.js";
import { ascending, keepAction, positionIn, scoreAction } from "../engine/actions.js";
import { range } from "../engine/lists.js";
import { after, turnOn } from "../engine/match.js";
import { seededRandom } from "../engine/seeded.js";
import { fetchOptions, marginOf } from "../io/source.js";

/** @import { Kept } from "./history.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Goal, Position } from "../engine/types.js" */

/**
 * @typedef {{ due: string | null, streak: number, position?: Position }} Tried
 * How often in a row a position has been played right. It is due on a day, or never once it is learnt. A position of the
 * day is stored here, since no game has it.
 *
 * @typedef {{ key: string, position: () => Position, goal?: Goal, isDaily: boolean }} Drill
 */

export const DAILY = 10;
const LEAST_LOSS = 1; // points, or percent of a chance
const ROUNDING = 0.002; // so that a static site and a server agree on which positions lose that much
const DAYS_TO_WAIT = [1, 3, 7]; // after a wrong answer, and after one and two right ones
const MOST_GAMES = 60; // that are played to find a day's positions; a tiny game may have none

/** Return the date where the player is, so many days on. */
export function dayAfter(days = 0) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + days)).toISOString().slice(0, 10);
}

/** @param {Tried | undefined} before @param {boolean} wasRight @returns {Tried} */
export function afterATry(before, wasRight) {
  const streak = wasRight ? (before?.streak ?? 0) + 1 : 0;
  return { ...before, streak, due: streak < DAYS_TO_WAIT.length ? dayAfter(DAYS_TO_WAIT[streak]) : null };
}

/** Count the days in a row, up to today or yesterday, on which the last of the day's positions was tried. @param {Record<string, Tried>} tried @param {number} count Of a day's positions. */
export function streakOf(tried, count) {
  const isDone = (/** @type {number} */ daysAgo) => Boolean(tried[`${dayAfter(-daysAgo)} ${count - 1}`]);
  const latest = isDone(0) ? 0 : 1;
  let days = 0;
  while (isDone(latest + days)) days += 1;
  return days;
}

/**
 * Return a game's mistakes that are worth practising, the costliest first. One that was made for a goal is practised
 * for that goal, if it is known. A log does not say.
 * @param {Rules} rules @param {Kept} game @returns {Drill[]}
 */
function drillsOf(rules, { id, rows, slips }) {
  const decisions = rows.filter(([, action]) => action);
  const weighed = slips.map(([place, loss, , , chance_lost]) => {
    const goal = decisions[place][5]?.goal;
    return { place, goal, weight: goal ? weightOf({ loss, chance_lost }) : loss };
  });
  const costly = weighed.filter(({ weight }) => weight >= LEAST_LOSS).sort((one, other) => other.weight - one.weight);
  return costly.map(({ place, goal }) => ({
    key: `${id} ${place}`,
    position: () => replay(rules, rows).moves[place],
    goal,
    isDaily: false,
  }));
}

/**
 * Return the mistakes that are due: first those that come back, and then new ones, the costliest of the latest game first.
 * @param {Rules} rules @param {Kept[]} games @param {Record<string, Tried>} tried @returns {Drill[]}
 */
export function dueMistakes(rules, games, tried) {
  const fromGames = games.toReversed().flatMap((game) => drillsOf(rules, game));
  const fromDays = Object.entries(tried).flatMap(([key, { position }]) =>
    position ? [{ key, position: () => position, isDaily: false }] : [],
  );
  const today = dayAfter();
  const comingBack = [...fromGames, ...fromDays].filter(({ key }) => (tried[key]?.due ?? "never") <= today);
  return [...comingBack, ...fromGames.filter(({ key }) => !tried[key])];
}

/** What many people would play: a made straight or full house, four in a row, the commonest face, the most points. @param {Rules} rules @param {Position} position */
function naturalPlay(rules, position) {
  if (rules.adversaryMoves(position.rerolls) || rules.mustAnnounce(position)) return "";
  const { card, dice, rerolls } = position;
  const [top] = [...rules.outcomes(position).values()].sort((one, other) => other.points - one.points);
  const count = (/** @type {number} */ face) => dice.filter((each) => each === face).length;
  const [commonest] = dice.toSorted((one, other) => count(other) - count(one) || other - one);
  const shapes = boxShapes(rules);
  if (rerolls === 0 || count(commonest) === rules.dice || (top.points > 0 && shapes[top.box])) {
    return scoreAction(rules.boxes[top.box]);
  }
  const run = [2, 3, 1].map((low) => range(4).map((i) => low + i)).find((faces) => faces.every(count));
  const wantsStraight = shapes.some((shape, box) => shape === "straight" && !(rules.boxes[box].name in card));
  return keepAction(run && wantsStraight && run.length < rules.dice ? run : dice.filter((face) => face === commonest));
}

/** Play a game perfectly, and return its positions in which the natural play is a mistake. @param {Rules} rules @param {() => number} random */
async function trapsOfAGame(rules, random) {
  const traps = [];
  for (let now = turnOn(rules, {}); !rules.isFull(now.card); ) {
    const others = range(rules.dice - now.dice.length).map(() => 1 + Math.floor(6 * random()));
    const position = { ...positionIn(now), dice: ascending([...now.dice, ...others]) };
    const options = await fetchOptions(rules, position);
    const leastLoss = Math.max(LEAST_LOSS, marginOf(rules, position.card)) + ROUNDING;
    const natural = naturalPlay(rules, position);
    if (options.some(({ action, loss }) => action === natural && loss >= leastLoss)) traps.push(position);
    const [best] = options.flatMap(({ action, loss }) => (loss < ROUNDING ? [action] : [])).sort();
    now = after(rules, position, best);
  }
  return traps;
}

/** Return a day's positions, each from another game. They are the same for everyone. @param {Rules} rules @param {string} day @returns {Promise<Drill[]>} */
export async function positionsOfTheDay(rules, day) {
  /** @type {Position[]} */
  const found = [];
  for (let game = 0; game < MOST_GAMES && found.length < DAILY; game++) {
    await new Promise((done) => setTimeout(done)); // so that taps are heard
    const random = seededRandom(`${day}/${rules.game}/${game}`);
    const traps = await trapsOfAGame(rules, random);
    const position = traps[Math.floor(random() * traps.length)];
    if (position && !found.some((other) => JSON.stringify(other) === JSON.stringify(position))) found.push(position);
  }
  return found.map((position, number) => ({ key: `${day} ${number}`, position: () => position, isDaily: true }));
}

import assert from "node:assert/strict";
import { test } from "node:test";
import { isNear, known, source, use } from "./site.js";

const { rankedPlaces } = await use("engine/ties");
const { thrown, turnOn } = await use("engine/match");
const { readCard } = await use("engine/card-text");
const { kindOf } = await use("coach/kinds");
const { ratingOf, trendOf } = await use("coach/rating");

test("a seed throws the dice that it does in Python", async () => {
  const rules = await source.fetchRules("yahtzee");
  for (const [seed, dice] of Object.entries(known.first_rolls)) {
    assert.deepEqual(thrown(rules, turnOn(rules, {}), seed).dice, dice);
  }
});

test("ties are settled as everywhere else", () => {
  for (const { worths, ranked, why } of known.ties) assert.deepEqual(rankedPlaces(worths), ranked, why);
});

test("each mistake is of its known kind", async () => {
  for (const [game, card, dice, rerolls, played, best, kind] of known.kinds) {
    const rules = await source.fetchRules(game);
    const position = { card: readCard(rules, card), dice: [...dice].map(Number), rerolls };
    assert.equal(kindOf(rules, position, played, best), kind);
  }
});

test("ratings are the known ones", () => {
  for (const { games: figures, loss, standard_error, trend } of known.ratings) {
    const games = figures.map(([loss, share]) => ({ loss, share }));
    const rating = ratingOf(games);
    const found = trendOf(games).slice(-trend.length);
    assert.ok(isNear(rating.loss, loss, 1e-6));
    assert.ok(standard_error === undefined ? Number.isNaN(rating.error) : isNear(rating.error, standard_error, 1e-6));
    assert.ok(trend.every((each, place) => isNear(found[place], each, 1e-6)));
  }
});

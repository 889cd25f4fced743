// The end of a game: who won, and in which boxes.

import { sum } from "../engine/lists.js";
import { EXTRA_BONUS } from "../engine/rules.js";
import { t } from "../text/messages.js";
import { listed, signed } from "../text/words.js";
import { h, setText, tell } from "./dom.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Card } from "../engine/types.js" */
/** @import { Content } from "./dom.js" */

/** @typedef {{ name: string, card: Card }} Finisher */

const MOST_NAMED = 3; // lines of the sheet

/** Return what each line of the sheet adds to a card's total. @param {Rules} rules @param {Card} card @returns {[title: string, points: number][]} */
function partsOf(rules, card) {
  const byColumn = rules.pointsByColumn(card);
  /** @param {(number | undefined)[]} figures One for each column. */
  const multiplied = (figures) => sum(figures.map((figure = 0, column) => figure * rules.columns[column].times));

  /** @type {[string, number][]} */
  const boxes = [];
  for (const [row, { title }] of rules.rows.entries()) {
    if (rules.countsItself(row)) boxes.push([title, multiplied(byColumn.map((points) => points[row]))]);
  }
  return [
    ...boxes,
    [rules.spreadTitle, multiplied(rules.sums(card).map(({ spread }) => spread))],
    [t("Upper bonus"), rules.upperBonus(card)],
    [rules.titleOf(EXTRA_BONUS), card[EXTRA_BONUS] ?? 0],
  ];
}

/** Say where the winner gained most on the second. Of a tie, or of a game alone, there is nothing to say. @param {Rules} rules @param {Finisher[]} finishers */
export function whyWonText(rules, finishers) {
  const [winner, second] = finishers.toSorted((one, other) => rules.total(other.card) - rules.total(one.card));
  const lead = second && rules.total(winner.card) - rules.total(second.card);
  if (!lead) return "";

  const theirs = partsOf(rules, second.card);
  const gains = partsOf(rules, winner.card).map(([title, points], line) => ({ title, gain: points - theirs[line][1] }));
  const greatest = gains.filter(({ gain }) => gain > 0).sort((one, other) => other.gain - one.gain);
  const lines = greatest.slice(0, MOST_NAMED).map(({ title, gain }) => `${title} ${signed(gain, 0)}`);
  return t("The lead of {lead} came above all from {lines}.", { lead, lines: listed(lines) });
}

/** It takes the place of the dice. @param {Content[]} buttons */
export function resultPanel(...buttons) {
  const heading = h("h2");
  const reason = h("p");
  const element = h(
    "section",
    { class: "result", role: "status" },
    heading,
    reason,
    h("div", { class: "row" }, ...buttons),
  );

  return {
    element,
    /** @param {string} result @param {string} why */
    update(result, why) {
      setText(heading, result);
      tell(reason, why);
    },
  };
}

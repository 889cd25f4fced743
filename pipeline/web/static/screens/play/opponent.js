// The computer in Play: choosing its strength, its last turn, and the chance of beating it.

import { MOST_SOLVED } from "../../engine/chances.js";
import { STRENGTHS } from "../../engine/strengths.js";
import { Read } from "../../io/reads.js";
import { forecast } from "../../io/source.js";
import { capital } from "../../text/words.js";
import { chanceText, computersLines } from "../../ui/commentary.js";
import { button, h, note, panel, redraw, setText } from "../../ui/dom.js";

/** @import { Computer, ComputersTurn, Played, referee } from "../../coach/coached.js" */
/** @import { Game } from "../../state/games.js" */
/** @import { Rules } from "../../engine/rules.js" */
/** @import { Card, Standings } from "../../engine/types.js" */

const GOALS = `You move first. Hints and the coach go by points, and by your chance to win once ${MOST_SOLVED} boxes are left.`;
const MEANS = "Under each is its mean score. The expert's is for play for points; in its last turns it plays to win.";

/** @param {Rules} rules @param {(computer: Computer) => void} start */
export function opponentsPanel(rules, start) {
  /** @type {Read<Record<string, number>>} */
  const read = new Read();
  const choices = Object.keys(STRENGTHS).map((name) => {
    const mean = h("small");
    return { name, mean, element: button([capital(name), " ", mean], () => start(/** @type {Computer} */ (name))) };
  });
  const buttons = h("div", { class: "row strengths" }, ...choices.map((choice) => choice.element));
  const element = panel(h("h2", {}, "New game against the computer"), buttons, note(MEANS));

  return {
    element,

    update() {
      const { value: means, problem } = rules.sent.save_rerolls
        ? { problem: "none" }
        : read.get("", () => forecast(rules, "strengths"));
      element.hidden = Boolean(problem);
      for (const { name, mean } of choices) setText(mean, means ? `about ${Math.round(means[name])}` : "…");
    },
  };
}

/** The player need not wait for the computer, whose dice are its own. @param {Rules} rules @param {ReturnType<typeof referee>} judge */
export function computerPanel(rules, judge) {
  /** @type {Read<ComputersTurn>} */
  const turnRead = new Read();
  /** @type {Read<Standings>} */
  const chanceRead = new Read();
  const [element, chance] = [h("div", { class: "computer" }), h("p", { class: "soft chance" })];
  /** The card on screen, and the game that it is of. @type {{ id: string, card: Card }} */
  let latest = { id: "", card: {} };

  return {
    element,
    chance,

    /** Return the computer's card, if it plays. @param {Game} game @param {Played} played */
    update({ id, seed, opponent }, { cards, now }) {
      element.hidden = chance.hidden = !opponent;
      if (!opponent) return undefined;

      const { value: turn, problem } = turnRead.get([seed, opponent, cards], () =>
        judge.computersTurn(seed, opponent, cards),
      );
      if (turn || latest.id !== id) latest = { id, card: turn?.card ?? {} };
      const waiting = problem ?? "The computer is thinking…";
      redraw(element, turn ?? waiting, () =>
        turn?.moves.length ? computersLines(rules, turn) : note(turn ? GOALS : waiting),
      );

      const both = turn && !rules.isFull(now.card) ? [now.card, turn.card] : undefined;
      const standings = both && chanceRead.get(both, () => forecast(rules, "standings", both)).value;
      setText(
        chance,
        standings ? chanceText(standings) : rules.isFull(now.card) ? "" : "Working out your chance to win…",
      );
      return latest.card;
    },
  };
}

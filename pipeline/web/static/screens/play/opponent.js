// The computer in Play: choosing its strength, its last turn, and the chance of beating it.

import { MOST_SOLVED } from "../../engine/chances.js";
import { STRENGTHS } from "../../engine/strengths.js";
import { Read } from "../../io/reads.js";
import { forecast } from "../../io/source.js";
import { t } from "../../text/messages.js";
import { roughly } from "../../text/words.js";
import { computersLines } from "../../ui/commentary.js";
import { button, h, note, panel, redraw, setText } from "../../ui/dom.js";

/** @import { Computer, ComputersTurn, Played, referee } from "../../coach/coached.js" */
/** @import { Game } from "../../state/games.js" */
/** @import { Rules } from "../../engine/rules.js" */
/** @import { Card, Standings } from "../../engine/types.js" */

const GOALS = t(
  "You move first. Hints and the coach go by points, and by your chance to win once {count} boxes are left.",
  {
    count: MOST_SOLVED,
  },
);
const MEANS = t("Under each is its mean score. In its last turns the expert plays to win.");
const LEARNED = t(
  "The expert's play is learned, not perfect. A game with columns has too many cards for a chance of winning.",
);
/** @type {Record<string, string>} */
const TITLES = { beginner: t("Beginner"), casual: t("Casual"), expert: t("Expert") };

/** @param {Standings} standings */
function chanceText({ method, chances: [mine] }) {
  const chance = roughly(mine);
  return method === "rough"
    ? t("Before this turn: roughly {chance} to win", { chance })
    : t("Before this turn: an estimated {chance} to win", { chance });
}

/** @param {Rules} rules @param {(computer: Computer) => void} start */
export function opponentsPanel(rules, start) {
  /** @type {Read<Record<string, number>>} */
  const read = new Read();
  const choices = Object.keys(STRENGTHS).map((name) => {
    const mean = h("small");
    return { name, mean, element: button([TITLES[name], " ", mean], () => start(/** @type {Computer} */ (name))) };
  });
  const buttons = h("div", { class: "row strengths" }, ...choices.map((choice) => choice.element));
  const element = panel(
    h("h2", {}, t("New game against the computer")),
    buttons,
    note(rules.hasChances ? MEANS : LEARNED),
  );

  return {
    element,

    update() {
      const { value: means, problem } = rules.hasChances ? read.get("", () => forecast(rules, "strengths")) : {};
      element.hidden = rules.sent.save_rerolls || Boolean(problem);
      for (const { name, mean } of rules.hasChances ? choices : [])
        setText(mean, means ? t("about {score}", { score: Math.round(means[name]) }) : "…");
    },
  };
}

/** The player need not wait for the computer, whose dice are its own. @param {Rules} rules @param {ReturnType<typeof referee>} judge */
export function computerPanel(rules, judge) {
  /** @type {Read<ComputersTurn>} */
  const turnRead = new Read();
  /** @type {Read<Standings>} */
  const chanceRead = new Read();
  const element = h("div", { class: "computer" });
  const chance = h("p", { class: "soft chance" });
  /** The card on screen, and the game that it is of. @type {{ id: string, card: Card }} */
  let latest = { id: "", card: {} };

  return {
    element,
    chance,

    /** Return the computer's card, if it plays. @param {Game} game @param {Played} played */
    update({ id, seed, opponent }, { cards, now }) {
      element.hidden = !opponent;
      chance.hidden = !opponent || !rules.hasChances;
      if (!opponent) return undefined;

      const { value: turn, problem } = turnRead.get([seed, opponent, cards], () =>
        judge.computersTurn(seed, opponent, cards),
      );
      if (turn || latest.id !== id) latest = { id, card: turn?.card ?? {} };
      const waiting = problem ?? t("The computer is thinking…");
      redraw(element, turn ?? waiting, () =>
        turn?.moves.length ? computersLines(rules, turn) : note(turn ? rules.hasChances && GOALS : waiting),
      );

      const both = turn && rules.hasChances && !rules.isFull(now.card) ? [now.card, turn.card] : undefined;
      const standings = both && chanceRead.get(both, () => forecast(rules, "standings", both)).value;
      setText(
        chance,
        standings ? chanceText(standings) : rules.isFull(now.card) ? "" : t("Working out your chance to win…"),
      );
      return latest.card;
    },
  };
}

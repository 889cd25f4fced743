// The computer in Play: choosing its strength, its last turn, and the chance of beating it.

import { playsToWinFrom } from "../../engine/chances.js";
import { STRENGTHS } from "../../engine/strengths.js";
import { page } from "../../io/page.js";
import { Read } from "../../io/reads.js";
import { forecast } from "../../io/source.js";
import { t } from "../../text/messages.js";
import { computersTurnLine, STRENGTH_TITLES } from "../../ui/commentary.js";
import { button, h, note, redraw, setText } from "../../ui/dom.js";
import { modal } from "../../ui/modal.js";

/** @import { Computer, ComputersTurn, Played, referee } from "../../coach/coached.js" */
/** @import { Game } from "../../state/games.js" */
/** @import { Rules } from "../../engine/rules.js" */
/** @import { Card, Standings } from "../../engine/types.js" */

/** @param {Rules} rules */
function strengthsText(rules) {
  if (rules.sent.save_rerolls) return t("A game that saves rolls has no computer.");
  if (rules.hasColumns) return t("The expert's play is learned, not perfect.");
  return t("Under each is its mean score. In its last turns the expert plays to win.");
}

/** @param {Rules} rules @param {(opponent: Computer | false) => void} start */
export function newGameDialog(rules, start) {
  /** @type {Read<Record<string, number>>} */
  const read = new Read();
  const choices = Object.keys(STRENGTHS).map((name) => {
    const mean = h("small");
    const element = button([STRENGTH_TITLES[name], " ", mean], () => start(/** @type {Computer} */ (name)));
    return { name, mean, element };
  });
  const strengths = h("div", { class: "row evenly strengths" }, ...choices.map((choice) => choice.element));
  const computer = h("div", { class: "stack tight" }, h("h3", {}, t("Against the computer")), strengths);
  const alone = button(t("Alone, with the coach"), () => start(false));
  const dialog = modal(t("New game"), alone, computer, note(strengthsText(rules)));

  return {
    element: dialog.element,

    open() {
      dialog.open();
      page.update();
    },

    update() {
      const showsMeans = dialog.element.open && rules.hasChances && !rules.hasColumns;
      const { value: means, problem } = showsMeans ? read.get("", () => forecast(rules, "strengths")) : {};
      computer.hidden = rules.sent.save_rerolls || Boolean(problem);
      if (!showsMeans) return;
      for (const { name, mean } of choices) {
        setText(mean, means ? t("about {score}", { score: Math.round(means[name]) }) : "…");
      }
    },
  };
}

/** The player need not wait for the computer, whose dice are its own. @param {Rules} rules @param {ReturnType<typeof referee>} judge */
export function computerPanel(rules, judge) {
  /** @type {Read<ComputersTurn>} */
  const turnRead = new Read();
  /** @type {Read<Standings>} */
  const chanceRead = new Read();
  const element = h("div", { class: "computer", role: "status" });
  /** The card on screen, and the game that it is of. @type {{ id: string, card: Card }} */
  let latest = { id: "", card: {} };

  /** @param {ComputersTurn | undefined} turn @param {string} waiting */
  function lineOf(turn, waiting) {
    if (!turn) return note(waiting);
    if (turn.moves.length > 0) return computersTurnLine(rules, turn);
    const count = playsToWinFrom(rules);
    return note(t("You move first. Once {count} boxes are left, the coach goes by your chance to win.", { count }));
  }

  return {
    element,

    /** Return the computer's card and the chances, if it plays. @param {Game} game @param {Played} played */
    update({ id, seed, opponent }, { cards, now }) {
      element.hidden = !opponent;
      if (!opponent) return undefined;

      const { value: turn, problem } = turnRead.get([seed, opponent, cards], () =>
        judge.computersTurn(seed, opponent, cards),
      );
      if (turn || latest.id !== id) latest = { id, card: turn?.card ?? {} };
      const waiting = problem ?? t("The computer is thinking…");
      redraw(element, turn ?? waiting, () => lineOf(turn, waiting));

      const both = turn && rules.hasChances && !rules.isFull(now.card) && [now.card, turn.card];
      const standings = both ? chanceRead.get(both, () => forecast(rules, "standings", both)).value : undefined;
      return { card: latest.card, standings };
    },
  };
}

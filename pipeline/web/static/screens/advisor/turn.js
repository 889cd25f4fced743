// Whose turn it is, what happened last, and the dice.

import * as game from "../../state/table.js";
import { t } from "../../text/messages.js";
import { listed } from "../../text/words.js";
import { dicePad, diceRow, rerollText } from "../../ui/dice.js";
import { button, h, note, pool, setText, tell } from "../../ui/dom.js";
import { noticeText } from "../../ui/ranking.js";
import { saidText } from "../../ui/said.js";
import { standingsPanel } from "./standings.js";

/** @import { Rules } from "../../engine/rules.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { Table } from "../../state/table.js" */
/** @import { Saying } from "../../text/messages.js" */
/** @import { Caption } from "../../ui/dice.js" */

/** @param {Rules} rules @param {Table} table */
export function headline(rules, table) {
  const totals = table.players.map(({ card }) => rules.total(card));
  if (!game.isOver(rules, table)) {
    const turn = rules.filled(table.players[table.turn].card).length + 1;
    return t("{name}, turn {turn}", { name: game.nameOf(table, table.turn), turn });
  }
  const score = Math.max(...totals);
  const winners = totals.flatMap((total, index) => (total === score ? [game.nameOf(table, index)] : []));
  if (totals.length === 1) return t("{name} finished with {score}", { name: winners[0], score });
  return winners.length === 1
    ? t("{name} wins with {score}", { name: winners[0], score })
    : t("{names} tie with {score}", { names: listed(winners), score });
}

/** @param {Store<Table>} store @param {Rules} rules @param {(kept: number[]) => void} keep */
export function turnPanel(store, rules, keep) {
  const quietly = (/** @type {(table: Table) => Saying | null} */ action) => store.act(action, { quiet: true });
  const rerollOthers = () => keep(store.now.held.map((place) => store.now.dice[place]));

  const heading = h("h2");
  const joker = h("p", { class: "joker" });
  const said = h("p", { class: "said", role: "status" });
  const standings = standingsPanel(rules);
  const undo = button(t("Undo"), () => store.undo());
  const dice = diceRow(rules.dice, (place) => quietly((table) => game.toggleHold(table, place)));
  const pad = dicePad(
    (face) => quietly((table) => game.addDie(rules, table, face)),
    () => quietly(game.removeDie),
  );
  const clear = button(t("Clear"), () => quietly((table) => game.clearDice(rules, table)));
  const reroll = button("", rerollOthers);
  const label = t("Rerolls left");
  const counts = h("div", { class: "row middle", role: "group", "aria-label": label }, note(label));
  const countButtons = pool(counts, (count) => ({
    element: button("", () => quietly((table) => game.setRerolls(table, count))),
  }));
  const buttons = h("div", { class: "row middle" }, reroll, clear);
  const answers = [true, false].map((hand) =>
    button(hand ? t("Yes") : t("No"), () => quietly((table) => game.setHand(table, hand))),
  );
  const askHand = h("div", { class: "row middle joker" }, t("Was the last throw of all the dice?"), answers);
  const controls = h("div", { class: "stack tight" }, dice.element, pad.element, buttons, askHand, joker);
  const top = h("div", { class: "row apart" }, heading, undo);

  /** A table's count includes a bonus roll that is left. A player's does not, so spending it is a button of its own. @param {Table} table */
  function showCounts({ players, turn, rerolls }) {
    const { card } = players[turn];
    const bonusRoll = Number(rules.bonusRollsLeft(card) > 0);
    for (const [count, { element }] of countButtons(rules.turnRerolls(card) + rules.mostSaved(card) + 1).entries()) {
      setText(element, count < bonusRoll ? t("Bonus roll spent") : count - bonusRoll);
      element.ariaPressed = String(count === rerolls);
    }
  }

  return {
    element: h("div", { class: "stack tight" }, top, standings.element, said, controls),
    counts,
    keys: { ...pad.keys, u: () => store.undo(), r: rerollOthers },
    /** @param {Caption[]} captions @param {boolean} isAdvisedToScore */
    update(captions, isAdvisedToScore) {
      const table = store.now;
      const position = game.positionOf(table);
      const thrown = game.isThrown(rules, table);
      setText(heading, headline(rules, table));
      standings.update(table);
      setText(said, saidText(rules, store.said));
      undo.disabled = store.past.length === 0;
      controls.hidden = game.isOver(rules, table);

      const canKeep = thrown && rules.mayReroll(position);
      dice.update({ faces: table.dice, tappable: canKeep, held: table.rerolls || !thrown ? table.held : [], captions });
      pad.update({ canAdd: !thrown, canRemove: table.dice.length > table.kept });
      clear.disabled = !game.hasBegun(table);
      reroll.disabled = !canKeep || table.held.length > rules.sent.most_kept;
      setText(reroll, rerollText(rules.keepSpendsBonusRoll(position.card, table.rerolls), table.held.length));
      reroll.classList.toggle("main", table.held.length > 0 && !isAdvisedToScore); // else it would look like the advice
      showCounts(table);
      askHand.hidden = !game.hasAnUnseenThrow(rules, table);
      answers[0].ariaPressed = String(table.hand === true);
      answers[1].ariaPressed = String(table.hand === false);
      tell(joker, noticeText(rules, position));
    },
  };
}

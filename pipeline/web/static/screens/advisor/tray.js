// The dice at the foot of the Advisor: tapping them in, holding some, and saying which roll they are.

import { range } from "../../engine/lists.js";
import { fold, setAim, turnOf } from "../../state/table.js";
import * as tray from "../../state/tray.js";
import { t } from "../../text/messages.js";
import { dicePad, diceRow, rerollText } from "../../ui/dice.js";
import { button, h, redraw, setText } from "../../ui/dom.js";
import { rerollsLeftText } from "../../ui/hand.js";
import { iconButton } from "../../ui/icons.js";
import { moved } from "../../ui/taps.js";

/** @import { Rules } from "../../engine/rules.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { Table } from "../../state/table.js" */
/** @import { Throw } from "../../state/tray.js" */
/** @import { Saying } from "../../text/messages.js" */
/** @import { Caption } from "../../ui/dice.js" */

/** Return the throws that the mover's dice may be said to be. @param {Rules} rules @param {Table} table @returns {(Throw & { text: string })[]} */
function throwsToChoose(rules, table) {
  const { card } = tray.positionOf(rules, table);
  const whole = tray.wholeTurn(rules, table, turnOf(table));
  const counts = range(rules.turnRerolls(card) + rules.mostSaved(card) + 1).reverse();
  return counts.flatMap((rerolls) => {
    const made = whole - rerolls;
    const text = rerollsLeftText(rules, { card, rerolls });
    if (!rules.heedsHand || made === 0) return [{ made, text }];
    return [
      { made, text },
      { made, hand: true, text: `${text}, ${t("all the dice thrown")}` },
    ];
  });
}

/** @param {Store<Table>} store @param {Rules} rules */
function throwChooser(store, rules) {
  /** @type {ReturnType<typeof throwsToChoose>} */
  let throws = [];
  const element = h("select", { "aria-label": t("Rerolls left") });
  element.addEventListener("change", () => {
    store.act((table) => tray.setThrow(rules, table, throws[element.selectedIndex]), { quiet: true });
  });

  return {
    element,
    /** @param {Table} table */
    update(table) {
      const { rerolls, hand } = tray.positionOf(rules, table);
      const made = tray.wholeTurn(rules, table, turnOf(table)) - rerolls;
      throws = throwsToChoose(rules, table);
      redraw(element, JSON.stringify(throws), () => throws.map(({ text }) => h("option", {}, text)));
      element.selectedIndex = throws.findLastIndex((each) => each.made === made && (hand || !each.hand));
    },
  };
}

/** @param {Store<Table>} store @param {Rules} rules @param {(kept: number[]) => void} keep */
export function trayPanel(store, rules, keep) {
  /** @param {(table: Table) => Saying | null} action */
  const quietly = (action) => store.act(action, { quiet: true });
  /** @param {(table: Table) => Saying | null} action */
  const rearranging = (action) => () => store.act(action) && moved();

  function rerollOthers() {
    const { held, dice } = store.now.tray;
    keep(held.map((place) => dice[place]));
  }

  /** An announcement is not taken back without a word. */
  function clearDice() {
    store.act(tray.clearDice, { quiet: !store.now.tray.announcement });
    moved();
  }

  const dice = diceRow(rules.dice, (place) => quietly((table) => tray.toggleHold(table, place)));
  const reroll = button("", rerollOthers, { class: "button reroll" });
  const pad = dicePad(
    (face) => quietly((table) => tray.addDie(rules, table, face)),
    () => quietly(tray.removeDie),
  );
  const clear = iconButton("close", t("Clear"), clearDice);
  const chooser = throwChooser(store, rules);
  const folder = iconButton("fold", t("Put the dice away"), rearranging(fold));
  const open = h(
    "div",
    { class: "tray" },
    h("div", { class: "row unbroken" }, dice.element, reroll),
    h("div", { class: "row unbroken" }, pad.element, clear),
  );

  const justDice = button(
    t("Tap in dice"),
    rearranging((table) => setAim(table, "off")),
  );
  const advice = button(
    t("Advice"),
    rearranging((table) => setAim(table, table.aim === "win" ? "win" : "points")),
  );
  const folded = h("div", { class: "row unbroken evenly" }, justDice, advice);

  return {
    element: h("div", { class: "contents" }, open, folded),
    controls: h("div", { class: "row unbroken" }, chooser.element, folder),
    keys: { ...pad.keys, r: rerollOthers },

    /** @param {Table} table @param {Caption[]} captions @param {boolean} isAdvisedToScore */
    update(table, captions, isAdvisedToScore) {
      const position = tray.positionOf(rules, table);
      const isThrown = tray.isThrown(rules, table);
      const { held, kept } = table.tray;
      const canKeep = isThrown && rules.mayReroll(position) && !tray.isMidCorrection(table);
      open.hidden = table.isFolded;
      folded.hidden = !table.isFolded;

      dice.update({
        faces: position.dice,
        tappable: canKeep,
        held: position.rerolls || !isThrown ? held : [],
        captions,
      });
      pad.update({ canAdd: !isThrown, canRemove: position.dice.length > kept });
      chooser.update(table);
      clear.disabled = !tray.hasBegun(table);

      const spendsBonusRoll = rules.keepSpendsBonusRoll(position.card, position.rerolls);
      setText(reroll, rerollText(spendsBonusRoll, held.length));
      reroll.disabled = !canKeep || held.length > rules.sent.most_kept;
      reroll.classList.toggle("main", canKeep && held.length > 0 && !isAdvisedToScore); // else it would look like the advice
    },
  };
}

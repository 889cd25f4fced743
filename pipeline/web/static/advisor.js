// At the table: tap in the dice, see the best play, and tap what was played.

import { advicePanel } from "./advice.js";
import { OFFLINE } from "./config.js";
import { dicePad, diceRow, rerollText } from "./dice.js";
import { bringIntoView, button, download, h, note, panel, pool, row, setText, tell } from "./dom.js";
import { playersPanel } from "./players.js";
import { linkTo, logText, openLink } from "./records.js";
import { keptBy } from "./rules.js";
import { jokerText, sheet } from "./sheet.js";
import { standingsPanel } from "./standings.js";
import { Store } from "./store.js";
import * as game from "./table.js";
import { moved } from "./taps.js";
import { range } from "./words.js";

/** @import { Context } from "./app.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Table } from "./table.js" */
/** @import { View } from "./types.js" */

const NEEDS_A_SERVER =
  "Reviews, targets, chances of winning, the coach and the puzzle need rollbook serve. The log can be reviewed there.";

/** @param {Context} context @returns {View} */
export function advisor({ rules, info, link, showReview }) {
  const store = new Store(`table ${rules.key}`, game.newTable(rules));
  store.act((table) => openLink(rules, table, link));

  /** @param {(table: Table) => string | null} action */
  function move(action) {
    if (!store.act(action)) return;
    moved();
    bringIntoView(turn.element);
  }
  const score = (/** @type {number} */ box) => move((table) => game.score(rules, table, box));
  const keep = (/** @type {number[]} */ kept) => move((table) => game.keep(rules, table, kept));

  const turn = turnPanel(store, rules, keep);
  const advice = advicePanel(rules, (action) => {
    const kept = keptBy(action);
    return kept ? keep(kept) : score(rules.boxOf(action));
  });
  const scores = sheet(rules, {
    score,
    write: (player, name, points) => store.act((table) => game.writeBox(rules, table, player, name, points)),
  });
  const players = playersPanel(store, rules, Boolean(info.max_target));

  const saveLog = button("Download log", () => download(`${rules.game}.csv`, logText(rules, store.now)));
  const review = button("Review", () => showReview(new Blob([logText(rules, store.now)])));
  const restart = button("New game", () => move((table) => game.newGame(rules, table)));
  const share = h("a", {}, "Link to this position");
  const address = h("input", { readonly: true, hidden: true, "aria-label": "Address of this position" });
  share.addEventListener("click", (event) => {
    event.preventDefault(); // it is for sending on, and leads to what is here already
    address.hidden = false;
    address.select();
  });
  const buttons = row(restart, saveLog, !OFFLINE && review);
  const footer = panel(buttons, note(share), address, OFFLINE && note(NEEDS_A_SERVER));

  const left = h("div", { class: "stack" }, turn.element, advice.element);
  const right = h("div", { class: "stack" }, panel(scores.element), players.element, footer);
  const element = h("div", { class: "columns" }, left, right);
  return {
    element,
    keys: turn.keys,
    refusal: () => store.refusal,
    update() {
      const table = store.now;
      const over = game.isOver(rules, table);
      element.classList.toggle("crowded", table.players.length > 2);
      advice.element.hidden = over;
      if (!over) advice.update(table);
      turn.update(advice.captions(table.dice));
      scores.update(columnsOf(rules, table));
      players.update(table);
      saveLog.disabled = review.disabled = table.players.every((player) => player.log.length === 0);
      share.href = linkTo(rules, table);
      address.value = share.href;
    },
  };
}

/** @param {Rules} rules @param {Table} table */
function columnsOf(rules, table) {
  const places = game.places(rules, table.players);
  return table.players.map(({ card }, index) => {
    const moves = index === table.turn && !game.isOver(rules, table);
    const outcomes = moves ? rules.outcomes(card, table.dice, table.rerolls) : new Map();
    return { name: game.nameOf(table, index), card, moves, place: places[index], outcomes };
  });
}

/**
 * Whose turn it is, what happened last, and the dice.
 * @param {Store<Table>} store @param {Rules} rules @param {(kept: number[]) => void} keep
 */
function turnPanel(store, rules, keep) {
  const quietly = (/** @type {(table: Table) => string | null} */ action) => store.act(action, { quiet: true });
  const rerollOthers = () => keep(store.now.held.map((place) => store.now.dice[place]));

  const [heading, joker] = [h("h2"), h("p", { class: "joker" })];
  const standings = standingsPanel(store, rules);
  const said = h("p", { class: "said", role: "status" });
  const undo = button("Undo", () => store.undo());
  const dice = diceRow(rules.dice, (place) => quietly((table) => game.toggleHold(table, place)));
  const pad = dicePad(
    (face) => quietly((table) => game.addDie(rules, table, face)),
    () => quietly(game.removeDie),
  );
  const clear = button("Clear", () => quietly((table) => game.clearDice(rules, table)));
  const reroll = button("", rerollOthers);
  const counts = h("div", { class: "row middle", role: "group", "aria-label": "Rerolls left" }, note("Rerolls left"));
  const countButtons = pool(counts, (count) => ({
    element: button(count, () => quietly((table) => game.setRerolls(table, count))),
  }));
  const controls = h(
    "div",
    { class: "stack tight" },
    dice.element,
    pad.element,
    h("div", { class: "row middle" }, reroll, clear),
    counts,
  );

  return {
    element: panel(h("div", { class: "row apart" }, heading, undo), standings.element, said, controls, joker),
    keys: { ...pad.keys, u: () => store.undo(), r: rerollOthers },
    /** @param {string[]} captions */
    update(captions) {
      const table = store.now;
      const { card } = table.players[table.turn];
      const [over, thrown] = [game.isOver(rules, table), game.isThrown(rules, table)];
      const mover = `${game.nameOf(table, table.turn)}, turn ${rules.filled(card).length + 1}`;
      setText(heading, over ? game.result(rules, table) : mover);
      standings.update(table);
      setText(said, store.said);
      undo.disabled = store.past.length === 0;
      controls.hidden = over;

      const canKeep = thrown && table.rerolls > 0;
      dice.update({ faces: table.dice, tappable: canKeep, held: table.rerolls || !thrown ? table.held : [], captions });
      pad.update({ canAdd: !thrown, canRemove: table.dice.length > table.kept });
      clear.disabled = table.dice.length === 0 && table.keeps.length === 0;
      reroll.disabled = !canKeep || table.held.length > rules.sent.most_kept;
      setText(reroll, rerollText(rules.keepSpendsBonusRoll(card, table.rerolls), table.held.length));
      reroll.classList.toggle("main", table.held.length > 0); // else it would look like the advice
      const buttons = countButtons(rules.turnRerolls(card) + rules.mostSaved(card) + 1);
      for (const count of range(buttons.length)) buttons[count].element.ariaPressed = String(count === table.rerolls);
      tell(joker, jokerText(rules, card, table.dice, rules.outcomes(card, table.dice, table.rerolls)));
    },
  };
}

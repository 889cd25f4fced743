// At the table: tap in the dice, see the best play, and tap what was played.

import { logText } from "../../coach/logs.js";
import { range } from "../../engine/lists.js";
import { keptBy } from "../../engine/rules.js";
import { keepFinished, SOMEBODY } from "../../state/history.js";
import { Store } from "../../state/store.js";
import * as game from "../../state/table.js";
import { rowsOf } from "../../state/turns.js";
import { dicePad, diceRow, rerollText } from "../../ui/dice.js";
import { bringIntoView, button, download, h, note, panel, pool, row, setText, tell } from "../../ui/dom.js";
import { linkedTable, linkQuestion, linkRefusal, linkTo } from "../../ui/links.js";
import { jokerText, sheet } from "../../ui/sheet.js";
import { moved } from "../../ui/taps.js";
import { advicePanel } from "./advice.js";
import { aimsPanel } from "./aims.js";
import { playersPanel } from "./players.js";
import { standingsPanel } from "./standings.js";

/** @import { Context } from "../../app.js" */
/** @import { Rules } from "../../engine/rules.js" */
/** @import { Table } from "../../state/table.js" */
/** @import { View } from "../../engine/types.js" */

/** @param {Context} context @returns {View} */
export function advisor({ rules, link, showReview }) {
  const store = new Store(`table ${rules.key}`, game.newTable(rules), (saved) => game.upgradeTable(rules, saved));
  store.act(() => null); // which saves the ids of a new or upgraded game
  const question = linkQuestion();
  openLink(store, rules, link, question.ask);

  /** A decision is aided if its advice has been shown, or if it has been made before and undone. @param {(table: Table, aided: boolean) => string | null} action */
  function move(action) {
    const name = game.decisionName(rules, store.now);
    if (!store.act((table) => action(table, store.marks.includes(name)))) return;
    store.mark(name);
    moved();
    bringIntoView(turnAndAdvice);
  }
  const score = (/** @type {number} */ box) => move((table, aided) => game.score(rules, table, box, aided));
  const keep = (/** @type {number[]} */ kept) => move((table, aided) => game.keep(rules, table, kept, aided));

  const turn = turnPanel(store, rules, keep);
  const advice = advicePanel(rules, (action) => {
    const kept = keptBy(action);
    return kept ? keep(kept) : score(rules.boxOf(action));
  });
  const aims = aimsPanel(store, rules);
  const whilePlaying = h("div", { class: "stack tight" }, advice.element, turn.counts, aims.element);
  const turnAndAdvice = panel(turn.element, whilePlaying);

  const scores = sheet(rules, {
    score,
    write: (player, name, points) => store.act((table) => game.writeBox(rules, table, player, name, points)),
  });
  const players = playersPanel(store, rules);

  const logged = () =>
    store.now.players.map(({ turns }, index) => ({
      player: game.nameOf(store.now, index),
      rows: rowsOf(rules, turns),
    }));
  const saveLog = button("Download log", () => download(`${rules.game}.csv`, logText(rules, logged())));
  const review = button("Review", () => showReview("The game at the table", logged()));
  const restart = button("New game", () => {
    store.act((table) => game.newGame(rules, table));
    moved();
    bringIntoView(turnAndAdvice);
  });
  const share = h("a", {}, "Link to this position");
  const address = h("input", { readonly: true, hidden: true, "aria-label": "Address of this position" });
  share.addEventListener("click", (event) => {
    event.preventDefault(); // it is for sending on, and leads to what is here already
    address.hidden = false;
    address.select();
  });
  const footer = panel(row(restart, saveLog, review), note(share), address);

  const right = h("div", { class: "stack" }, panel(scores.element), players.element, footer);
  const columns = h("div", { class: "columns" }, turnAndAdvice, right);

  return {
    element: h("div", { class: "stack" }, question.element, columns),
    keys: turn.keys,
    refusal: () => store.refusal,

    update() {
      const table = store.now;
      columns.classList.toggle("crowded", table.players.length > 2);
      whilePlaying.hidden = game.isOver(rules, table);
      if (!whilePlaying.hidden) advice.update(table);
      if (table.aim !== "off" && game.isThrown(rules, table)) store.mark(game.decisionName(rules, table));
      turn.update(advice.captions(table.dice));
      aims.update(table);
      scores.update(columnsOf(rules, table));
      players.update(table);
      saveLog.disabled = review.disabled = !table.players.some(({ turns }) => turns.some((each) => each.moves.length));
      share.href = linkTo(rules, table);
      address.value = share.href;
      keepFinishedCards(store, rules);
    },
  };
}

/** @param {Store<Table>} store @param {Rules} rules @param {URLSearchParams} link @param {(opening: () => void) => void} ask */
function openLink(store, rules, link, ask) {
  try {
    const linked = linkedTable(rules, link);
    if (!linked || linkTo(rules, linked) === linkTo(rules, store.now)) return;
    const open = () => store.act((table) => Object.assign(table, linked) && "A position was opened from a link");
    const isOn = !game.isOver(rules, store.now) && store.now.players.some(({ turns }) => turns.length > 0);
    if (isOn) ask(open);
    else open();
  } catch (error) {
    store.refusal = linkRefusal(error);
  }
}

/** Put each full card in the history. @param {Store<Table>} store @param {Rules} rules */
function keepFinishedCards(store, rules) {
  for (const [index, { id, name, card, turns }] of store.now.players.entries()) {
    if (!rules.isFull(card)) continue;
    const player = name || (store.now.players.length === 1 ? SOMEBODY : game.nameOf(store.now, index));
    keepFinished(rules, store, { id, player, rows: rowsOf(rules, turns) });
  }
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
  const standings = standingsPanel(rules);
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
    joker,
  );

  return {
    element: h(
      "div",
      { class: "stack tight" },
      h("div", { class: "row apart" }, heading, undo),
      standings.element,
      said,
      controls,
    ),
    counts,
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

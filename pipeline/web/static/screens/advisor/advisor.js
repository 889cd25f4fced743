// At the table: tap in the dice, see the best play, and tap what was played.

import { logText } from "../../coach/logs.js";
import { announcedBy, keepAction, keptBy, scoredBy } from "../../engine/actions.js";
import { keepFinished } from "../../state/history.js";
import { Store } from "../../state/store.js";
import * as game from "../../state/table.js";
import { rowsOf } from "../../state/turns.js";
import { upgradeTable } from "../../state/upgrade.js";
import { saying, t } from "../../text/messages.js";
import { SOMEBODY } from "../../text/words.js";
import { bringIntoView, button, download, h, note, panel, row, setText } from "../../ui/dom.js";
import { linkedTable, linkQuestion, linkRefusal, linkTo } from "../../ui/links.js";
import { saidText } from "../../ui/said.js";
import { sheet } from "../../ui/sheet.js";
import { moved } from "../../ui/taps.js";
import { advicePanel } from "./advice.js";
import { aimsPanel } from "./aims.js";
import { playersPanel } from "./players.js";
import { headline, turnPanel } from "./turn.js";

/** @import { Context } from "../../app.js" */
/** @import { Rules } from "../../engine/rules.js" */
/** @import { View } from "../../engine/types.js" */
/** @import { Table } from "../../state/table.js" */

/** @param {Context} context @returns {View} */
export function advisor({ rules, link, showReview }) {
  const store = new Store(`table ${rules.key}`, game.newTable(rules), (saved) => upgradeTable(rules, saved));
  store.act(() => null); // which saves the ids of a new or upgraded game
  const question = linkQuestion();
  openLink(store, rules, link, question.ask);

  /** A decision is aided if its advice has been shown, or if it has been made before and undone. @param {string} action */
  function play(action) {
    const name = game.decisionName(rules, store.now);
    const kept = keptBy(action);
    const announced = announcedBy(action);
    const help = { aided: store.marks.includes(name), verdict: advice.verdictOn(action) };
    const wasMade = store.act((table) => {
      if (announced) return game.announce(rules, table, rules.boxNamed(announced), help);
      return kept
        ? game.keep(rules, table, kept, help)
        : game.score(rules, table, rules.boxNamed(scoredBy(action)), help);
    });
    if (!wasMade) return;
    store.mark(name);
    moved();
    bringIntoView(turnAndAdvice);
  }

  const turn = turnPanel(store, rules, (kept) => play(keepAction(kept)));
  const advice = advicePanel(rules, play);
  const aims = aimsPanel(store, rules);
  const whilePlaying = h("div", { class: "stack tight" }, advice.element, turn.counts, aims.element);
  const turnAndAdvice = panel(turn.element, whilePlaying);

  const scores = sheetPanel(store, rules, play);
  const players = playersPanel(store, rules);
  const footer = footerPanel();
  const right = h("div", { class: "stack" }, scores.element, players.element, footer.element);
  const columns = h("div", { class: "sides" }, turnAndAdvice, right);

  function footerPanel() {
    const logged = () =>
      store.now.players.map((player, index) => ({
        player: storedName(store.now, index),
        rows: rowsOf(rules, player),
      }));
    const saveLog = button(t("Download log"), () => download(`${rules.game}.csv`, logText(rules, logged())));
    const review = button(t("Review"), () => showReview(null, logged()));
    const restart = button(t("New game"), () => {
      store.act((table) => game.newGame(rules, table));
      moved();
      bringIntoView(turnAndAdvice);
    });
    const adopt = button(t("Add to Progress"), () =>
      store.act((table) => {
        for (const player of table.players) player.isLinked = false;
        return saying("The game was added to Progress.");
      }),
    );
    const share = h("a", {}, t("Link to this position"));
    const address = h("input", { readonly: true, hidden: true, "aria-label": t("Address of this position") });
    share.addEventListener("click", (event) => {
      event.preventDefault(); // it is for sending on, and leads to what is here already
      address.hidden = false;
      address.select();
    });
    return {
      element: panel(row(restart, saveLog, review, adopt), note(share), address),
      /** @param {Table} table */
      update(table) {
        saveLog.disabled = review.disabled = !table.players.some(({ turns }) =>
          turns.some((each) => each.moves.length),
        );
        adopt.hidden = !table.players.some(({ isLinked, card }) => isLinked && rules.isFull(card));
        share.href = linkTo(rules, table);
        address.value = share.href;
      },
    };
  }

  return {
    element: h("div", { class: "stack" }, question.element, columns),
    keys: { ...turn.keys, enter: advice.playBest },
    refusal: () => store.refusal,
    update() {
      const table = store.now;
      columns.classList.toggle("even", table.players.length > 2);
      whilePlaying.hidden = game.isOver(rules, table);
      if (!whilePlaying.hidden) advice.update(table);
      if (table.aim !== "off" && game.isThrown(rules, table)) store.mark(game.decisionName(rules, table));
      turn.update(advice.captions(table.dice), advice.isToScore());
      for (const part of [aims, scores, players, footer]) part.update(table);
      keepFinishedCards(store, rules);
    },
  };
}

/** The sheet, with what was last done kept in sight below it. @param {Store<Table>} store @param {Rules} rules @param {(action: string) => void} play */
function sheetPanel(store, rules, play) {
  const scores = sheet(rules, {
    play,
    giveTurn: (player) => store.act((table) => game.giveTurn(rules, table, player)),
    editing: {
      write: (player, cell, points) => store.act((table) => game.write(rules, table, player, cell, points)),
      move: (player, from, to, points) => store.act((table) => game.moveScore(rules, table, player, from, to, points)),
      pointsIfMoved: (player, from, to) => game.pointsIfMoved(rules, store.now.players[player], from, to),
    },
  });
  const said = h("span");
  const whose = h("b");
  const undo = button("↶", () => store.undo(), { "aria-label": t("Undo the last change") });
  const latest = h("div", { class: "latest" }, h("p", {}, said, " ", whose), undo);
  const how = note(
    t("Tap a score to correct it, or to move it to another box."),
    " ",
    rules.columns.length ? t("Tap a name to see that player's card.") : t("Tap a name to give that player the turn."),
    rules.announceable({}).length > 0 && ` ${t("After the first roll, tap a dashed box to announce it.")}`,
  );
  return {
    element: panel(h("div", {}, scores.element, latest), how),
    /** @param {Table} table */
    update(table) {
      const seats = table.players.map(({ card }, index) => {
        const moves = index === table.turn && !game.isOver(rules, table);
        const outcomes = moves ? rules.outcomes(game.positionOf(table)) : new Map();
        const isLate = table.rerolls < rules.turnRerolls(card); // a box that takes the dice as they are then does so
        const announceable = (moves ? game.mayAnnounce(rules, table) : []).filter(
          (box) => !(isLate && outcomes.has(box)),
        );
        return { name: game.nameOf(table, index), card, moves, outcomes, announceable };
      });
      scores.update(seats);
      setText(said, saidText(rules, store.said));
      setText(whose, headline(rules, table));
      latest.hidden = !store.said;
      undo.disabled = store.past.length === 0;
    },
  };
}

/** @param {Store<Table>} store @param {Rules} rules @param {URLSearchParams} link @param {(opening: () => void) => void} ask */
function openLink(store, rules, link, ask) {
  try {
    const linked = linkedTable(rules, link);
    const own = store.now;
    if (!linked || linkTo(rules, linked) === linkTo(rules, own)) return;
    const open = () => store.act((table) => Object.assign(table, linked) && saying("A link was opened."));
    const hasScores = !game.isOver(rules, own) && own.players.some(({ turns }) => turns.length > 0);
    const names = (/** @type {Table} */ { players }) => JSON.stringify(players.map(({ name }) => name));
    const losesNames = own.players.some(({ name, isLinked }) => name && !isLinked) && names(own) !== names(linked);
    if (hasScores || game.hasBegun(own) || losesNames) ask(open);
    else open();
  } catch (error) {
    store.refusal = linkRefusal(error);
  }
}

/** Return a player's name for the history and the log, which is the same in every language. @param {Table} table @param {number} index */
const storedName = ({ players }, index) =>
  players[index].name || (players.length === 1 ? SOMEBODY : `Player ${index + 1}`);

/** Put each full card in the history. @param {Store<Table>} store @param {Rules} rules */
function keepFinishedCards(store, rules) {
  for (const [index, player] of store.now.players.entries()) {
    if (!rules.isFull(player.card) || player.isLinked) continue;
    keepFinished(rules, store, { id: player.id, player: storedName(store.now, index), rows: rowsOf(rules, player) });
  }
}

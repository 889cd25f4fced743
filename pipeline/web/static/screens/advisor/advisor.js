// At the table: a score sheet, and for those who want it the dice and the best play.

import { announcedBy, keepAction, keptBy, scoredBy } from "../../engine/actions.js";
import { faultsOf } from "../../engine/card-text.js";
import { linkedTable, linkTo } from "../../state/links.js";
import { readingsAt, scoreTheDice } from "../../state/scoring.js";
import { Store } from "../../state/store.js";
import * as game from "../../state/table.js";
import * as tray from "../../state/tray.js";
import { upgradeTable } from "../../state/upgrade.js";
import { saying, t } from "../../text/messages.js";
import { inARow, listed } from "../../text/words.js";
import { board } from "../../ui/board.js";
import { button, h, setText, tell } from "../../ui/dom.js";
import { iconButton } from "../../ui/icons.js";
import { linkQuestion, linkRefusal } from "../../ui/link-question.js";
import { closeModals } from "../../ui/modal.js";
import { noticeText } from "../../ui/ranking.js";
import { resultPanel, whyWonText } from "../../ui/result.js";
import { saidText } from "../../ui/said.js";
import { sheet } from "../../ui/sheet.js";
import { moved } from "../../ui/taps.js";
import { AdvicePanel } from "./advice.js";
import { aimsPanel } from "./aims.js";
import { Editor } from "./editor.js";
import { advisorMenu } from "./menu.js";
import { playersDialog } from "./players.js";
import { keepFinishedCards, loggedAt } from "./record.js";
import { standings } from "./standings.js";
import { trayPanel } from "./tray.js";

/** @import { Context } from "../../app.js" */
/** @import { Rules } from "../../engine/rules.js" */
/** @import { View } from "../../engine/types.js" */
/** @import { Table } from "../../state/table.js" */
/** @import { Throw } from "../../state/tray.js" */
/** @import { Saying } from "../../text/messages.js" */
/** @import { Seat } from "../../ui/sheet.js" */

/** @implements {View} */
export class Advisor {
  /** @param {Context} context */
  constructor({ rules, link, showReview }) {
    this.rules = rules;
    this.store = new Store(`table ${rules.key}`, game.newTable(rules), (saved) => upgradeTable(rules, saved));
    const { store } = this;
    store.act(() => null); // which saves the ids of a new or upgraded game
    const question = linkQuestion();
    openLink(store, rules, link, question.ask);

    this.editor = new Editor(rules, store, (action, seat) => this.#play(action, seat));
    this.players = playersDialog(store, rules);
    this.sheet = sheet(rules, {
      play: (action) => this.#play(action),
      edit: (seat, box) => this.editor.open({ seat, box }),
      pick: (seat) => store.act((table) => game.letBegin(table, seat)),
    });
    this.adder = button(t("Add players"), this.players.open, { class: "tab adder" });
    this.plus = iconButton("add", t("Players"), this.players.open);

    this.aims = aimsPanel(store, rules);
    this.standings = standings(rules);
    this.advice = new AdvicePanel(rules, (action) => this.#play(action), [this.standings.element, this.aims.element]);
    this.tray = trayPanel(store, rules, (kept) => this.#play(keepAction(kept)));
    this.said = h("p", { class: "said", role: "status" });
    this.notice = h("p", { class: "notice" });
    this.playing = h("div", { class: "contents" }, this.advice.line.element, this.tray.element);

    const logged = () => store.now.players.map((_, seat) => loggedAt(rules, store.now, seat));
    const review = () => showReview(null, logged());
    const restart = () => this.#restart();
    const advice = () => this.#showSettings();
    this.ownMenu = advisorMenu(rules, { restart, players: this.players.open, advice, review, logged });
    this.adopt = button(t("Add to Progress"), () => store.act(adoptLinkedCards));
    this.rematch = button("", restart, { class: "button main" });
    this.review = button(t("Review"), review);
    this.result = resultPanel(this.rematch, this.review, this.adopt);

    const status = h("div", { class: "status" }, this.said, this.tray.controls);
    this.element = board({
      top: [this.sheet.tabs, this.adder, this.plus],
      sheet: this.sheet.element,
      foot: [this.notice, status, this.playing, this.result.element, this.advice.more.element],
      hidden: [question.element, this.editor.element, this.players.element],
    });
    this.menu = this.ownMenu.element;
    this.keys = { ...this.tray.keys, u: () => store.undo(), enter: () => this.advice.choose(0) };
  }

  heading() {
    return headline(this.rules, this.store.now);
  }

  refusal() {
    return this.players.element.open ? "" : this.store.refusal;
  }

  dismiss() {
    this.store.refusal = "";
  }

  update() {
    const { rules, store } = this;
    const table = store.now;
    const isOver = game.isOver(rules, table);
    const position = tray.positionOf(rules, table);

    this.advice.update(table, isOver);
    if (game.showsAdvice(table) && tray.isThrown(rules, table)) store.mark(tray.decisionName(rules, table));
    this.tray.update(table, this.advice.captions(position.dice), Boolean(this.advice.box));
    for (const part of [this.aims, this.players, this.ownMenu]) part.update(table);

    const chances = this.standings.update(table);
    const seats = table.players.map((_, seat) => ({ ...this.#seatAt(table, seat), chance: chances[seat] }));
    this.sheet.update(seats, [position.dice, position.announced]);
    this.adder.hidden = table.players.length > 1;
    this.plus.hidden = !this.adder.hidden;

    const showsDice = !isOver && !table.isFolded;
    const unusual = noticeText(rules, showsDice ? position : { ...position, dice: [] });
    setText(this.said, saidText(rules, store.said));
    tell(this.notice, inARow(unusual, doubtsText(rules, seats)));
    this.tray.controls.hidden = !showsDice;
    this.playing.hidden = isOver;
    this.result.element.hidden = !isOver;
    if (isOver) this.#showResult(table, seats);
    keepFinishedCards(store, rules);
  }

  /** The mover's boxes take the dice at a tap. Every other cell opens its editor. @param {Table} table @param {number} seat @returns {Seat} */
  #seatAt(table, seat) {
    const { rules } = this;
    const { id, scores } = table.players[seat];
    const position = tray.positionOf(rules, table, seat);
    const moves = seat === game.turnOf(table) && !game.isOver(rules, table);
    const own = {
      id,
      name: game.nameOf(table, seat),
      card: position.card,
      scores,
      moves,
      announced: position.announced,
    };
    if (!moves || table.isFolded || tray.isMidCorrection(table)) return own;

    const [likeliest] = tray.possibleThrows(rules, table, seat);
    const outcomes = tray.outcomesFor(rules, table, seat, likeliest);
    const announceable = table.tray.announcement ? [] : rules.announcements(position);
    return { ...own, outcomes, announceable, advised: this.advice.box };
  }

  /** @param {Table} table @param {Seat[]} seats */
  #showResult({ players }, seats) {
    const hasDoubts = doubtsText(this.rules, seats) !== "";
    const why = inARow(whyWonText(this.rules, seats), hasDoubts && t("That card joins Progress once it is mended."));
    this.result.update(this.heading(), why);
    setText(this.rematch, players.length > 1 ? t("Rematch") : t("New game"));
    this.review.hidden = !players.some(({ scores }) => scores.some(({ moves }) => moves.length > 0));
    this.adopt.hidden = !players.some(({ isLinked }) => isLinked);
  }

  /** A decision is aided if its advice has been shown, or if it has been made before and undone. @param {string} action @param {number} [seat] */
  #play(action, seat = game.turnOf(this.store.now)) {
    const { rules, store } = this;
    const name = tray.decisionName(rules, store.now);
    const help = { aided: store.marks.includes(name), verdict: this.advice.verdictOn(action) };

    /** @param {(table: Table) => Saying | null} change */
    function make(change) {
      if (!store.act(change)) return;
      store.mark(name);
      moved();
    }

    const kept = keptBy(action);
    const announced = announcedBy(action);
    if (kept) return make((table) => tray.keep(rules, table, kept, help));
    if (announced) return make((table) => tray.announce(rules, table, seat, rules.boxNamed(announced), help));

    const spot = { seat, box: scoredBy(action) ?? "" };
    const readings = readingsAt(rules, store.now, spot);
    const score = (/** @type {Throw} */ how) => make((table) => scoreTheDice(rules, table, spot, how, help));
    if (readings.length > 1) this.editor.askAboutTheThrow(readings, score);
    else if (readings.length === 1) score(readings[0].throws[0]);
  }

  #restart() {
    closeModals();
    this.store.act((table) => game.newGame(this.rules, table));
    moved();
  }

  #showSettings() {
    closeModals();
    if (this.store.now.isFolded) this.store.act((table) => game.setAim(table, table.aim));
    this.advice.more.open();
  }
}

/** @param {Rules} rules @param {Table} table */
function headline(rules, table) {
  if (!game.isOver(rules, table)) {
    const seat = game.turnOf(table);
    return t("{name}, turn {turn}", { name: game.nameOf(table, seat), turn: table.players[seat].scores.length + 1 });
  }
  const totals = table.players.map((_, seat) => rules.total(game.cardAt(rules, table, seat)));
  const score = Math.max(...totals);
  const winners = totals.flatMap((total, seat) => (total === score ? [game.nameOf(table, seat)] : []));
  if (totals.length === 1) return t("{name} finished with {score}", { name: winners[0], score });
  return winners.length === 1
    ? t("{name} wins with {score}", { name: winners[0], score })
    : t("{names} tie with {score}", { names: listed(winners), score });
}

/** Name the first cell that play cannot have led to, if there is one. @param {Rules} rules @param {Seat[]} seats */
function doubtsText(rules, seats) {
  for (const { name, card } of seats) {
    const [cell] = faultsOf(rules, card);
    if (cell)
      return t("Check {box} of {name}: it does not fit the boxes that are filled.", { box: rules.titleOf(cell), name });
  }
  return "";
}

/** @param {Table} table */
function adoptLinkedCards(table) {
  for (const player of table.players) player.isLinked = false;
  return saying("The game was added to Progress.");
}

/** @param {Store<Table>} store @param {Rules} rules @param {URLSearchParams} link @param {(opening: () => void) => void} ask */
function openLink(store, rules, link, ask) {
  try {
    const linked = linkedTable(rules, link);
    const own = store.now;
    if (!linked || linkTo(rules, linked) === linkTo(rules, own)) return;

    const open = () => store.act((table) => Object.assign(table, linked) && saying("A link was opened."));
    const names = (/** @type {Table} */ { players }) => JSON.stringify(players.map(({ name }) => name));
    const losesScores = !game.isOver(rules, own) && !game.isBlank(own);
    const losesNames = own.players.some(({ name, isLinked }) => name && !isLinked) && names(own) !== names(linked);
    if (losesScores || losesNames || tray.hasBegun(own)) ask(open);
    else open();
  } catch (error) {
    store.refusal = linkRefusal(error);
  }
}

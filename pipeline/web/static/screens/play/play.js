// A game with the coach, alone or against the computer.

import { referee } from "../../coach/coached.js";
import { logText } from "../../coach/logs.js";
import { announcedBy, keptBy, placesOf, scoredBy } from "../../engine/actions.js";
import { page } from "../../io/page.js";
import { Read } from "../../io/reads.js";
import { fetchOptions } from "../../io/source.js";
import { newGame, take, upgradeGame } from "../../state/games.js";
import { Store } from "../../state/store.js";
import { saying, t } from "../../text/messages.js";
import { inARow, SOMEBODY } from "../../text/words.js";
import { board, coachLine, foldout } from "../../ui/board.js";
import { adversarysMove, chanceText, luckText, resultText, STRENGTH_TITLES, verdictOn } from "../../ui/commentary.js";
import { button, download, h, note, redraw, tell } from "../../ui/dom.js";
import { hand, ownRerolls } from "../../ui/hand.js";
import { linkQuestion } from "../../ui/link-question.js";
import { closeModals } from "../../ui/modal.js";
import { gainText, offerBest, ranking, showOptions } from "../../ui/ranking.js";
import { reportPanel } from "../../ui/report.js";
import { resultPanel, whyWonText } from "../../ui/result.js";
import { saidText } from "../../ui/said.js";
import { sheet } from "../../ui/sheet.js";
import { moved } from "../../ui/taps.js";
import { whyPanel } from "../../ui/why.js";
import { computerPanel, newGameDialog } from "./opponent.js";
import { gameSaver, openLink } from "./saving.js";

/** @import { Context } from "../../app.js" */
/** @import { Computer, Judged, Played } from "../../coach/coached.js" */
/** @import { Rules } from "../../engine/rules.js" */
/** @import { Advice, Card, Position, Standings, View } from "../../engine/types.js" */
/** @import { Seat } from "../../ui/sheet.js" */

const HINTS = 5;

/** @param {Rules} rules */
function howToPlay(rules) {
  if (rules.sent.adversary) return t("The adversary makes every reroll. You pick the box.");
  return inARow(
    t("Tap dice to hold them, then reroll or pick a box."),
    rules.announceable({}).length > 0 && t("A dashed box must be announced first: tap it after the first roll."),
    matchMedia("(hover: hover)").matches && t("Keys: 1 to 6 hold, R rerolls, H hints, U undoes."),
  );
}

/** @param {Rules} rules @param {Position} position @param {string} action */
function whatWasPlayed(rules, position, action) {
  const kept = keptBy(action);
  const outcome = rules.outcomeOf(position, action);
  if (outcome) return saying("You scored {points} in {box}.", { points: gainText(outcome), box: scoredBy(action) });
  if (announcedBy(action)) return saying("You announced {box}.", { box: announcedBy(action) });
  return kept?.length ? saying("You kept {dice}.", { dice: kept.join(" ") }) : saying("You rerolled all the dice.");
}

/** @implements {View} */
export class Play {
  /** @type {Read<Played>} */
  #playedRead = new Read();
  /** The grades may take longer than the dice, and the game does not wait for them. @type {Read<Judged>} */
  #judgedRead = new Read();
  /** @type {Read<Advice>} */
  #hintsRead = new Read();
  /** The game on screen. @type {Played | undefined} */
  #shown;
  /** Whether that is the game of the store. If not, no move can be made on it. */
  #isCurrent = false;
  /** @type {Advice | undefined} */
  #hinted;
  #heading = t("Loading…");

  /** @param {Context} context */
  constructor({ rules, link, showReview }) {
    this.rules = rules;
    this.store = new Store(`play ${rules.key}`, newGame(false), upgradeGame);
    const { store } = this;
    store.act(() => null); // which saves the seed of a first game
    this.judge = referee(rules);
    this.saveIfOver = gameSaver(store, rules, this.judge);
    this.showsHints = link.has("hint");
    const question = linkQuestion();
    openLink(store, rules, link, question.ask);

    this.sheet = sheet(rules, { play: (action) => this.#move(action) });
    this.dice = hand(rules, {
      hold: (held, what) => store.act((game) => Object.assign(game, { held }) && what, { quiet: true }),
      play: (action) => this.#move(action),
    });
    this.computer = computerPanel(rules, this.judge);
    this.starter = newGameDialog(rules, (opponent) => this.#restart(opponent));
    this.said = h("p", { class: "said", role: "status" });
    this.adversary = note();

    this.report = reportPanel();
    this.soFar = foldout(t("The game so far"), this.report.element);
    this.verdict = coachLine(() => {}, this.soFar.opener);
    this.verdict.element.id = "coach";

    this.hint = button(t("Hint"), () => this.#toggleHints(), { class: "tab tool" });
    this.hints = ranking(HINTS, (place) => this.#followHint(place));
    this.why = whyPanel(rules);
    const notRated = note(t("Until you turn Hint off, your plays do not count for your rating."));
    this.help = foldout(t("Options and reasons"), this.hints.element, this.why.element, notRated);
    this.hintLine = coachLine(() => this.#followHint(0), this.help.opener);

    const review = () => showReview(null, this.#logged());
    this.saveLog = button(t("Download log"), () => download(`${rules.game}.csv`, logText(rules, this.#logged())));
    this.adopt = button(t("Add to Progress"), () => this.#adopt());
    this.rematch = button("", () => this.#restart(store.now.opponent), { class: "button main" });
    this.review = button(t("Review"), review);
    this.result = resultPanel(this.rematch, this.review, this.adopt);
    this.playing = h("div", { class: "contents" }, this.hintLine.element, this.adversary, this.dice.element);

    const lines = [this.said, this.computer.element, this.verdict.element];
    this.element = board({
      top: [this.sheet.tabs, this.hint, button(t("New game"), this.starter.open, { class: "tab tool" })],
      sheet: this.sheet.element,
      foot: [...lines, this.playing, this.result.element, this.help.element, this.soFar.element],
      hidden: [question.element, this.starter.element],
    });
    this.menu = h("div", { class: "places" }, button(t("New game"), this.starter.open), this.saveLog);
    this.keys = { ...this.dice.keys, h: () => this.#toggleHints(), u: () => store.undo() };
  }

  heading() {
    return this.#heading;
  }

  refusal() {
    return this.store.refusal || (this.#askPlayed().problem ?? "");
  }

  update() {
    const { said, now } = this.store;
    const { value, problem } = this.#askPlayed();
    this.#shown = value ?? this.#shown;
    this.#isCurrent = Boolean(value);
    for (const moves of [this.playing, this.sheet.element]) moves.ariaDisabled = String(!this.#isCurrent);

    const isAnUndo = typeof said === "object" && "undone" in said;
    tell(this.said, isAnUndo ? saidText(this.rules, said) : ""); // the coach tells of everything else
    this.hint.ariaPressed = String(this.showsHints);
    this.starter.update();
    this.saveIfOver(now);

    if (value) this.#show(value);
    else if (this.#shown) this.dice.update(this.#shown.now, [], { isLive: false });
    else this.result.element.hidden = true;
    if (problem) this.#heading = t("This game cannot go on");
  }

  // What is asked

  #askPlayed() {
    const { seed, actions } = this.store.now;
    return this.#playedRead.get([seed, actions], () => this.judge.played(seed, actions));
  }

  #askJudged() {
    const game = this.store.now;
    return this.#judgedRead.get([game.seed, game.actions, game.aided, game.opponent], () => this.judge.judged(game));
  }

  /** @param {Played} game */
  #askHints(game) {
    const { seed, actions, opponent } = this.store.now;
    return this.#hintsRead.get([seed, actions, opponent], async () => {
      const toWin = opponent && (await this.judge.toBeat(seed, opponent, game, game.now));
      return toWin || { options: await fetchOptions(this.rules, game.now) };
    });
  }

  #logged() {
    return [{ player: SOMEBODY, rows: this.#askJudged().value?.rows ?? [] }];
  }

  /** @param {Played} game */
  #decisionName({ cards, now }) {
    return `${this.store.now.id} ${cards.length} ${now.rerolls}${now.announced ? " announced" : ""}`;
  }

  // What the player does

  /** @param {string} action */
  #move(action) {
    const { store } = this;
    if (!this.#isCurrent || !this.#shown) return;
    const name = this.#decisionName(this.#shown);
    const what = whatWasPlayed(this.rules, this.#shown.now, action);
    store.act((game) => take(game, action, store.marks.includes(name)) && what);
    store.mark(name); // so that it is known to be undone if it comes again
    moved();
  }

  /** @param {number} place */
  #followHint(place) {
    const option = this.#hinted?.options[place];
    this.help.close();
    if (option) this.#move(option.action);
  }

  #toggleHints() {
    this.showsHints = !this.showsHints;
    page.update();
  }

  /** @param {Computer | false} opponent */
  #restart(opponent) {
    closeModals();
    this.store.act((game) => Object.assign(game, newGame(opponent)) && saying("A new game was started."));
    moved();
  }

  #adopt() {
    this.store.act((game) => Object.assign(game, { isLinked: false }) && saying("The game was added to Progress."));
  }

  // What is shown

  /** @param {Played} game */
  #show(game) {
    const { rules } = this;
    const computer = this.computer.update(this.store.now, game);
    const isFull = rules.isFull(game.now.card);
    const isOver = isFull && (!computer || rules.isFull(computer.card));
    const turn = { turn: game.cards.length + 1, count: ownRerolls(rules, game.now) };
    this.#heading = isFull
      ? t("The computer's last turn")
      : t("Turn {turn}, {count, plural, one {# reroll left} other {# rerolls left}}", turn);

    this.#showGrades(isOver);
    this.#showHints(game);
    this.#showDice(game);
    const seats = this.#seatsOf(game, computer, isOver);
    this.sheet.update(seats, [this.store.now.actions, this.store.now.held]);
    this.playing.hidden = isFull;
    this.hint.hidden = isFull;
    this.result.element.hidden = !isOver;
    if (isOver) this.#showResult(seats);
  }

  /** @param {boolean} isOver */
  #showGrades(isOver) {
    const { rules } = this;
    const { value: judged, problem } = this.#askJudged();
    const last = judged?.review.decisions.findLast(({ by }) => by === "player");
    const waiting = this.store.now.actions.length ? (problem ?? t("The coach is thinking…")) : howToPlay(rules);
    if (last) this.verdict.say(last, () => verdictOn(rules, last), last.grade);
    else this.verdict.say(waiting, () => waiting, "soft");

    this.soFar.update(this.store.now.actions.length > 0);
    this.saveLog.disabled = !last;
    this.review.disabled = !last;
    this.verdict.element.hidden = isOver && last?.grade === "best";
    if (judged) this.report.update(rules, last ? judged.review : null);
  }

  /** @param {Played} game */
  #showHints(game) {
    const { rules } = this;
    const isWanted = this.showsHints && !rules.isFull(game.now.card);
    const hinted = isWanted ? this.#askHints(game).value : undefined;
    this.#hinted = hinted;
    if (hinted) this.store.mark(this.#decisionName(game));

    if (hinted) offerBest(this.hintLine, rules, game.now, hinted);
    else this.hintLine.say("", () => t("Working it out…"), "soft");
    this.hintLine.element.hidden = !isWanted;
    this.help.update(isWanted);
    showOptions(this.hints, rules, game.now, hinted);
    this.why.update(game.now, hinted);
  }

  /** @param {Played} game */
  #showDice({ now, decisions }) {
    const last = decisions.at(-1);
    const isAdversarys = last?.by === "adversary";
    const kept = placesOf(now.kept, now.dice);
    this.adversary.hidden = !isAdversarys;
    redraw(this.adversary, last, () => last && adversarysMove(this.rules, last));
    const captions = now.dice.map((_, place) => (kept.includes(place) ? "left" : "rerolled"));
    this.dice.update(now, this.store.now.held ?? kept, { isLive: true, captions: isAdversarys ? captions : undefined });
  }

  /** @param {Played} game @param {{ card: Card, standings?: Standings } | undefined} computer @param {boolean} isOver @returns {Seat[]} */
  #seatsOf({ now }, computer, isOver) {
    const { id, opponent } = this.store.now;
    const best = this.#hinted?.options[0].action ?? "";
    const mine = {
      id,
      name: t("You"),
      card: now.card,
      moves: !isOver,
      outcomes: this.rules.outcomes(now),
      announceable: this.rules.announcements(now),
      announced: now.announced,
      advised: scoredBy(best) ?? announcedBy(best),
      chance: computer?.standings && chanceText(computer.standings, 0),
    };
    if (!computer || !opponent) return [mine];
    return [mine, { id: `${id} computer`, name: STRENGTH_TITLES[opponent], card: computer.card, moves: false }];
  }

  /** @param {Seat[]} seats */
  #showResult(seats) {
    const { rules } = this;
    const [mine, theirs] = seats.map(({ card }) => rules.total(card));
    const review = this.#askJudged().value?.review;
    this.#heading = resultText(mine, theirs);
    this.result.update(this.#heading, inARow(whyWonText(rules, seats), review && luckText(rules, review)));
    tell(this.rematch, seats.length > 1 ? t("Rematch") : t("Play again"));
    this.adopt.hidden = !this.store.now.isLinked;
  }
}

// A game with the coach, alone or against the computer.

import { referee } from "../../coach/coached.js";
import { summedUp } from "../../coach/grading.js";
import { logText } from "../../coach/logs.js";
import { keptBy, placesOf } from "../../engine/rules.js";
import { page } from "../../io/page.js";
import { Read } from "../../io/reads.js";
import { fetchOptions } from "../../io/source.js";
import { linkedGame, newGame, take, upgradeGame } from "../../state/games.js";
import { keepFinished, SOMEBODY } from "../../state/history.js";
import { Store } from "../../state/store.js";
import { plural } from "../../text/words.js";
import { adversarysMove, resultText, verdictOn } from "../../ui/commentary.js";
import { bringIntoView, button, download, h, note, panel, redraw, row, setText } from "../../ui/dom.js";
import { hand } from "../../ui/hand.js";
import { linkQuestion, linkRefusal } from "../../ui/links.js";
import { gainText, ranking, showOptions } from "../../ui/ranking.js";
import { reportPanel } from "../../ui/report.js";
import { sheet } from "../../ui/sheet.js";
import { moved } from "../../ui/taps.js";
import { whyPanel } from "../../ui/why.js";
import { computerPanel, opponentsPanel } from "./opponent.js";

/** @import { Context } from "../../app.js" */
/** @import { Computer, Played } from "../../coach/coached.js" */
/** @import { Game } from "../../state/games.js" */
/** @import { Row } from "../../coach/logs.js" */
/** @import { Rules } from "../../engine/rules.js" */
/** @import { Advice, GameReview, View } from "../../engine/types.js" */

/** @typedef {Played & { review: GameReview }} Reviewed */

const HINTS = 5;
const KEYS = matchMedia("(hover: hover)").matches ? " Keys: 1 to 6 hold, R rerolls, H hints, U undoes." : "";
const HOW = `Tap dice to hold them, then reroll or pick a box.${KEYS}`;
const NOT_RATED = "Until you turn Hint off, your plays do not count for your rating.";
const HOW_WITH_ADVERSARY = "The adversary makes every reroll. You pick the box.";

/** @param {Context} context @returns {View} */
export function play({ rules, link }) {
  const store = new Store(`play ${rules.key}`, newGame(false), upgradeGame);
  store.act(() => null); // which saves the seed of a first game
  const [judge, question] = [referee(rules), linkQuestion()];
  openLink(store, rules, link, question.ask);

  /** @type {Read<Reviewed>} */
  const read = new Read();
  /** @type {Read<Advice>} */
  const hintsRead = new Read();
  /** @type {Read<Advice | null>} */
  const verdictRead = new Read();
  /** @type {Read<Row[]>} */
  const rowsRead = new Read();
  /** The game on screen. @type {Reviewed | undefined} */
  let shown;
  let isCurrent = false; // whether it is that of the store; if not, no move can be made on it
  let showsHints = link.has("hint");
  /** @type {Advice | undefined} */
  let hinted;

  /** @param {Played} game */
  const decisionName = ({ cards, now }) => `${store.now.id} ${cards.length} ${now.rerolls}`;

  /** @param {string} action */
  function move(action) {
    if (!isCurrent || !shown) return;
    const [{ card, dice, rerolls }, kept, name] = [shown.now, keptBy(action), decisionName(shown)];
    const outcome = rules.outcomes(card, dice, rerolls).get(rules.boxOf(action));
    const keeping = kept?.length ? `You kept ${kept.join(" ")}` : "You rerolled all the dice";
    store.act((game) => {
      take(game, action, store.marks.includes(name));
      return outcome ? `You scored ${gainText(outcome)} in ${rules.boxes[outcome.box].title}` : keeping;
    });
    store.mark(name); // so that it is known to be undone if it comes again
    moved();
    bringIntoView(turnPanel);
  }

  function toggleHints() {
    showsHints = !showsHints;
    page.update();
  }

  /** @param {Computer | false} opponent */
  function restart(opponent) {
    store.act((game) => Object.assign(game, newGame(opponent)) && "A new game was started");
    moved();
    bringIntoView(turnPanel);
  }

  const [heading, adversary] = [h("h2", {}, "Loading…"), note()];
  const [said, verdict] = [h("p", { class: "said", role: "status" }), h("p", { id: "coach", role: "status" })];
  const [hint, undo] = [button("Hint", toggleHints), button("Undo", () => store.undo())];
  const dice = hand(rules, {
    hold: (held, what) => store.act((game) => Object.assign(game, { held }) && what, { quiet: true }),
    play: move,
  });
  const hints = ranking(HINTS, (index) => hinted?.options[index] && move(hinted.options[index].action));
  const why = whyPanel(rules);
  const help = h("div", { class: "stack tight" }, hints.element, why.element, note(NOT_RATED));
  const computer = computerPanel(rules, judge);
  const top = h("div", { class: "row apart" }, heading, row(hint, undo));
  const turnPanel = panel(top, computer.chance, said, verdict, dice.element, adversary, help, computer.element);

  const scores = sheet(rules, { score: (box) => move(`score ${rules.boxes[box].name}`) });
  const saveLog = button("Download log", () => {
    const rows = shown && rowsOf(shown).value;
    if (rows) download("game.csv", logText(rules, [{ player: SOMEBODY, rows }]));
  });
  const [report, opponents] = [reportPanel(), opponentsPanel(rules, restart)];
  const alone = button("New game", () => restart(false));
  const right = h("div", { class: "stack" }, panel(scores.element, row(alone, saveLog)), opponents.element);

  function ask() {
    const { seed, actions } = store.now;
    return read.get([seed, actions], async () => {
      const game = await judge.played(seed, actions);
      return { ...game, review: await summedUp(rules, game.decisions, game.now.card) };
    });
  }

  /** @param {Played} game */
  function rowsOf(game) {
    const { seed, actions, aided, opponent } = store.now;
    return rowsRead.get([seed, actions, aided, opponent], () => judge.rows(seed, opponent || undefined, game, aided));
  }

  /** @param {Played} game */
  function showHints(game) {
    const [{ seed, actions, opponent }, { now }] = [store.now, game];
    const fetchHints = async () =>
      (opponent && (await judge.toBeat(seed, opponent, game, now))) || { options: await fetchOptions(rules, now) };
    help.hidden = !showsHints || rules.isFull(now.card);
    hinted = help.hidden ? undefined : hintsRead.get([seed, actions, opponent], fetchHints).value;
    if (hinted) store.mark(decisionName(game));
    showOptions(hints, rules, now, hinted);
    why.update(now, hinted);
  }

  /** @param {Played} game */
  function showVerdict(game) {
    const [{ seed, actions, opponent }, last] = [store.now, game.decisions.findLast(({ by }) => by === "player")];
    const toWin =
      last && opponent
        ? verdictRead.get([seed, actions, opponent], () => judge.toBeat(seed, opponent, game, last))
        : { value: null };
    const found = last && toWin.value !== undefined ? verdictOn(rules, last, toWin.value) : undefined;
    verdict.className = `coach ${found?.grade ?? "soft"}`;
    const waiting = last
      ? (toWin.problem ?? "The coach is thinking…")
      : rules.sent.adversary
        ? HOW_WITH_ADVERSARY
        : HOW;
    redraw(verdict, found ? last : waiting, () => found?.content ?? waiting);
  }

  /** @param {Reviewed} game */
  function show(game) {
    const [{ now, decisions }, theirs] = [game, computer.update(store.now, game)];
    const isOver = rules.isFull(now.card) && (!theirs || rules.isFull(theirs));
    const turn = rules.isFull(now.card)
      ? "The computer's last turn"
      : `Turn ${game.cards.length + 1}, ${plural(now.rerolls, "reroll")} left`;
    setText(heading, isOver ? resultText(rules.total(now.card), theirs && rules.total(theirs)) : turn);
    showVerdict(game);
    showHints(game);

    const [last, kept] = [decisions.at(-1), placesOf(now.kept, now.dice)];
    adversary.hidden = last?.by !== "adversary";
    redraw(adversary, last, () => last && adversarysMove(rules, last));
    const captions = adversary.hidden
      ? undefined
      : now.dice.map((_, place) => (kept.includes(place) ? "left" : "rerolled"));
    dice.element.hidden = rules.isFull(now.card);
    dice.update(now, store.now.held ?? kept, { isLive: true, captions });

    const cards = theirs ? [now.card, theirs] : [now.card];
    scores.update(
      cards.map((card, index) => ({
        name: index ? "Computer" : SOMEBODY,
        card,
        moves: index === 0,
        place: 1 + cards.filter((other) => rules.total(other) > rules.total(card)).length,
        outcomes: index ? new Map() : rules.outcomes(card, now.dice, now.rerolls),
      })),
    );
    report.update(rules, decisions.length ? game.review : null);

    const rows = rowsOf(game).value;
    saveLog.disabled = !rows || store.now.actions.length === 0;
    if (rows && rules.isFull(now.card)) keepFinished(rules, store, { id: store.now.id, player: SOMEBODY, rows });
  }

  return {
    element: h(
      "div",
      { class: "stack" },
      question.element,
      h("div", { class: "columns" }, turnPanel, right),
      report.element,
    ),
    keys: { ...dice.keys, h: toggleHints, u: () => store.undo() },
    refusal: () => store.refusal || (ask().problem ?? ""),

    update() {
      const { value, problem } = ask();
      shown = value ?? shown;
      isCurrent = Boolean(value);
      for (const moves of [dice.element, hints.element, scores.element]) moves.ariaDisabled = String(!isCurrent);
      setText(said, store.said);
      hint.ariaPressed = String(showsHints);
      undo.disabled = store.past.length === 0;
      opponents.update();
      if (value) show(value);
      else if (shown) dice.update(shown.now, [], { isLive: false });
      if (problem) setText(heading, "This game cannot go on");
    },
  };
}

/** Take up the game of a link, a move at a time so that each can be undone. @param {Store<Game>} store @param {Rules} rules @param {URLSearchParams} link @param {(opening: () => void) => void} ask */
function openLink(store, rules, link, ask) {
  try {
    const [linked, own] = [linkedGame(rules, link), store.now];
    if (
      !linked ||
      String([linked.seed, linked.opponent, linked.actions]) === String([own.seed, own.opponent, own.actions])
    )
      return;
    const open = () => {
      store.act(
        (game) =>
          Object.assign(game, linked, { actions: [], aided: [], held: null }) && "A game was opened from a link",
      );
      for (const action of linked.actions) store.act((game) => take(game, action, true), { quiet: true });
      if (linked.held)
        store.act((game) => Object.assign(game, { held: linked.held }) && "dice were held", { quiet: true });
    };
    const isOn = own.actions.length > 0 && own.actions.filter((action) => !keptBy(action)).length < rules.boxes.length;
    if (isOn) ask(open);
    else open();
  } catch (error) {
    store.refusal = linkRefusal(error);
  }
}

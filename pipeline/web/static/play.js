// A game with the coach. The page keeps the seed and the actions; the server throws the dice that follow from them.

import { actionLabel, diceRow, rerollText, smallDice } from "./dice.js";
import { bringIntoView, button, download, h, note, panel, redraw, row, setText, tell } from "./dom.js";
import { gainText, optionRow, ranking } from "./ranking.js";
import { Read } from "./reads.js";
import { reportPanel } from "./report.js";
import { keepAction, keptBy, placesOf } from "./rules.js";
import { jokerText, sheet } from "./sheet.js";
import { api } from "./source.js";
import { page, Store } from "./store.js";
import { moved } from "./taps.js";
import { capital, METHODS, percent, plural, range } from "./words.js";

/** @import { Context } from "./app.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Card, Decision, GameReview, Method, Option, View } from "./types.js" */

/**
 * @typedef {{ seed: string, actions: string[], held: number[] | null, opponent?: boolean }} Game `held` is null until a die is tapped.
 * @typedef {object} Played What the server makes of it.
 * @property {Card} card
 * @property {number[]} dice
 * @property {number[]} kept
 * @property {number} rerolls
 * @property {number} turn
 * @property {number} score
 * @property {boolean} over
 * @property {Option[]} options
 * @property {GameReview} review
 * @property {string} log
 * @property {(Option & { method: Method })[]} [options_to_win]
 * @property {Computer} [opponent]
 *
 * @typedef {object} Computer
 * @property {{ card: Card, score: number }} scorecard
 * @property {{ dice: number[], action: string }[]} last_turn
 * @property {string} [notice]
 */

const HINTS = 5;
const KEYS = matchMedia("(hover: hover)").matches ? " Keys: 1 to 6 hold, R rerolls, H hints, U undoes." : "";
const HOW = `Tap dice to hold them, then reroll or pick a box.${KEYS}`;

/** @returns {Game} */
const newGame = () => ({ seed: String(Math.floor(Math.random() * 1e6)), actions: [], held: null });

/** @param {Game} game @param {string} action @param {string} what */
function take(game, action, what) {
  game.actions.push(action);
  game.held = null;
  return what;
}

/** Take up the game of a link, a move at a time so that each can be undone. @param {Store<Game>} store @param {URLSearchParams} link */
function openLink(store, link) {
  const seed = link.get("seed");
  if (seed === null) return;
  store.act(
    (game) =>
      Object.assign(game, { seed, actions: [], held: null, opponent: link.has("opponent") }) &&
      "A game was opened from a link",
  );
  for (const action of link.getAll("action")) store.act((game) => take(game, action, action), { quiet: true });
  if (link.has("held")) {
    const held = range(6).filter((place) => Number(link.get("held")) & (1 << place));
    store.act((game) => Object.assign(game, { held }) && "dice were held", { quiet: true });
  }
}

/** @param {Context} context @returns {View} */
export function play({ rules, link }) {
  const store = new Store(`play ${rules.key}`, newGame());
  openLink(store, link);
  store.act(() => null); // which saves the seed of a first game
  /** @type {Read<Played>} */
  const read = new Read();
  /** The game on screen. @type {Played | undefined} */
  let shown;
  let isCurrent = false; // whether it is that of the store; if not, no move can be made on it
  let showsHints = link.has("hint");

  const held = () => store.now.held ?? (shown ? placesOf(shown.kept, shown.dice) : []);
  const outcomes = () => (shown ? rules.outcomes(shown.card, shown.dice, shown.rerolls) : new Map());
  const hinted = () => shown?.options_to_win ?? shown?.options ?? [];
  const canKeep = () => isCurrent && Boolean(shown && !shown.over && shown.rerolls > 0);

  /** @param {string} action */
  function move(action) {
    if (!isCurrent) return;
    const [kept, outcome] = [keptBy(action), outcomes().get(rules.boxOf(action))];
    const keeping = kept?.length ? `You kept ${kept.join(" ")}` : "You rerolled all the dice";
    const what = outcome ? `You scored ${gainText(outcome)} in ${rules.boxes[outcome.box].title}` : keeping;
    store.act((game) => take(game, action, what));
    moved();
    bringIntoView(turnPanel);
  }

  function rerollOthers() {
    const kept = shown?.dice.filter((_, place) => held().includes(place)) ?? [];
    if (canKeep() && kept.length < rules.dice) move(keepAction(kept));
  }

  /** @param {number} place */
  function toggle(place) {
    if (!canKeep()) return;
    const wasHeld = held().includes(place);
    const now = wasHeld ? held().filter((other) => other !== place) : [...held(), place];
    const what = `a ${shown?.dice[place]} was ${wasHeld ? "let go" : "held"}`;
    store.act((game) => Object.assign(game, { held: now }) && what, { quiet: true });
  }

  function toggleHints() {
    showsHints = !showsHints;
    page.update();
  }

  /** @param {boolean} opponent */
  function restart(opponent) {
    store.act((game) => Object.assign(game, newGame(), { opponent }) && "A new game was started");
    moved();
    bringIntoView(turnPanel);
  }

  const [heading, joker, adversary] = [h("h2", {}, "Throwing…"), h("p", { class: "joker" }), note()];
  const [said, verdict] = [h("p", { class: "said", role: "status" }), h("p", { id: "coach", role: "status" })];
  const [hint, undo] = [button("Hint", toggleHints), button("Undo", () => store.undo())];
  const dice = diceRow(rules.dice, toggle);
  const reroll = button("Reroll all", rerollOthers, { class: "button main" });
  const hints = ranking(HINTS, (index) => hinted()[index] && move(hinted()[index].action));
  const controls = h(
    "div",
    { class: "stack tight" },
    adversary,
    dice.element,
    h("div", { class: "row middle" }, reroll),
    joker,
  );
  const top = h("div", { class: "row apart" }, heading, row(hint, undo));
  const computer = h("p", { class: "computer" });
  const turnPanel = panel(top, said, verdict, computer, controls, hints.element);
  const scores = sheet(rules, { score: (box) => move(`score ${rules.boxes[box].name}`) });
  const saveLog = button("Download log", () => shown && download("game.csv", shown.log));
  const report = reportPanel();
  const alone = button("New game", () => restart(false));
  const forTwo = !rules.sent.save_rerolls && button("New game against the computer", () => restart(true));
  const card = panel(scores.element, row(alone, forTwo, saveLog));
  const element = h("div", { class: "stack" }, h("div", { class: "columns" }, turnPanel, card), report.element);

  /** @param {Played} game */
  function show(game) {
    const turn = `Turn ${game.turn}, ${plural(game.rerolls, "reroll")} left`;
    setText(heading, game.over ? result(game) : turn);
    showComputer(computer, rules, game.opponent);
    showVerdict(verdict, rules, game.review.decisions);
    const last = game.review.decisions.at(-1);
    adversary.hidden = last?.by !== "adversary";
    redraw(
      adversary,
      last,
      () => last && ["You threw ", smallDice(last.dice), ". The adversary chose: ", ...actionLabel(rules, last.action)],
    );

    const holding = game.rerolls ? held() : [];
    const captions = game.dice.map((_, place) => (holding.includes(place) ? "held" : ""));
    controls.hidden = game.over;
    dice.update({ faces: game.dice, tappable: game.rerolls > 0, held: holding, captions });
    reroll.disabled = game.rerolls === 0 || holding.length >= rules.dice;
    setText(reroll, rerollText(rules.keepSpendsBonusRoll(game.card, game.rerolls), holding.length));
    tell(joker, jokerText(rules, game.card, game.dice, outcomes()));

    const method = game.options_to_win?.[0].method;
    const rows = hinted().map((option) =>
      optionRow(rules, outcomes(), option, (method ? 0 : game.score) + option.value),
    );
    hints.element.hidden = !showsHints || game.over;
    if (method) hints.update(rows, [`To win (${METHODS[method]})`, "Chance", "Loss"], percent);
    else hints.update(rows, ["Play", "Final", "Loss"], (figure) => figure.toFixed(2));

    const cards = game.opponent ? [game.card, game.opponent.scorecard.card] : [game.card];
    scores.update(
      cards.map((card, index) => ({
        name: index ? "Computer" : "You",
        card,
        moves: index === 0,
        place: 1 + cards.filter((other) => rules.total(other) > rules.total(card)).length,
        outcomes: index ? new Map() : outcomes(),
      })),
    );
    report.update(rules, game.review.decisions.length ? game.review : null);
  }

  return {
    element,
    keys: {
      ...Object.fromEntries(range(rules.dice).map((place) => [place + 1, () => toggle(place)])),
      r: rerollOthers,
      h: toggleHints,
      u: () => store.undo(),
    },
    refusal: () => ask().problem ?? "",
    update() {
      const { value } = ask();
      shown = value ?? shown;
      isCurrent = Boolean(value);
      for (const moves of [controls, hints.element, scores.element]) moves.ariaDisabled = String(!isCurrent);
      setText(said, store.said);
      hint.ariaPressed = String(showsHints);
      undo.disabled = store.past.length === 0;
      saveLog.disabled = store.now.actions.length === 0;
      if (shown) show(shown);
    },
  };

  function ask() {
    const { seed, actions } = store.now;
    const opponent = store.now.opponent ? "true" : null;
    return read.get([seed, actions, opponent], () =>
      api("play", { game: rules.game, seed, action: actions, opponent }),
    );
  }
}

/** @param {Played} game */
function result({ score, opponent }) {
  if (!opponent) return `Game over: ${score} points`;
  const theirs = opponent.scorecard.score;
  if (score === theirs) return `A tie at ${score}`;
  return score > theirs ? `You win, ${score} to ${theirs}` : `The computer wins, ${theirs} to ${score}`;
}

/** Tell the computer's last turn. @param {HTMLElement} element @param {Rules} rules @param {Computer | undefined} computer */
function showComputer(element, rules, computer) {
  element.hidden = !computer;
  redraw(element, computer, () => {
    if (!computer) return null;
    const moves = computer.last_turn;
    if (moves.length === 0) return computer.notice ?? "You move first, and the computer plays to win.";
    const told = moves.map(({ dice, action }) => [" ", smallDice(dice), " ", ...actionLabel(rules, action), "."]);
    return [h("b", {}, "Computer:"), ...told.flat()];
  });
}

/** Judge the player's last play, and say which it was. @param {HTMLElement} element @param {Rules} rules @param {Decision[]} decisions */
function showVerdict(element, rules, decisions) {
  const last = decisions.findLast((decision) => decision.by === "player");
  element.className = last ? `coach ${last.grade}` : "coach soft";
  redraw(element, last, () => {
    if (!last) return HOW;
    const grade = h("b", {}, last.loss ? `${capital(last.grade)}: ` : "Best play: ");
    const played = [grade, ...actionLabel(rules, last.action), " from ", smallDice(last.dice)];
    return last.loss ? [...played, ` lost ${last.loss.toFixed(2)}. Best: `, ...actionLabel(rules, last.best)] : played;
  });
}

// A game with the coach, alone or against the computer.

import { referee } from "../../coach/coached.js";
import { logText } from "../../coach/logs.js";
import { announcedBy, keptBy, placesOf, scoredBy } from "../../engine/actions.js";
import { page } from "../../io/page.js";
import { Read } from "../../io/reads.js";
import { fetchOptions } from "../../io/source.js";
import { linkedGame, newGame, take, turnsPlayed, upgradeGame } from "../../state/games.js";
import { keepFinished } from "../../state/history.js";
import { Store } from "../../state/store.js";
import { saying, t } from "../../text/messages.js";
import { SOMEBODY } from "../../text/words.js";
import { adversarysMove, resultText, verdictOn } from "../../ui/commentary.js";
import { bringIntoView, button, download, h, note, panel, redraw, row, setText } from "../../ui/dom.js";
import { hand, ownRerolls } from "../../ui/hand.js";
import { linkQuestion, linkRefusal } from "../../ui/links.js";
import { gainText, methodText, ranking, showOptions } from "../../ui/ranking.js";
import { reportPanel } from "../../ui/report.js";
import { saidText } from "../../ui/said.js";
import { sheet } from "../../ui/sheet.js";
import { moved } from "../../ui/taps.js";
import { whyPanel } from "../../ui/why.js";
import { computerPanel, opponentsPanel } from "./opponent.js";

/** @import { Context } from "../../app.js" */
/** @import { Computer, Judged, Played } from "../../coach/coached.js" */
/** @import { Rules } from "../../engine/rules.js" */
/** @import { Advice, Position, View } from "../../engine/types.js" */
/** @import { Game } from "../../state/games.js" */

const HINTS = 5;

/** @param {Rules} rules */
function howToPlay(rules) {
  if (rules.sent.adversary) return t("The adversary makes every reroll. You pick the box.");
  const keys = matchMedia("(hover: hover)").matches ? t("Keys: 1 to 6 hold, R rerolls, H hints, U undoes.") : "";
  return `${t("Tap dice to hold them, then reroll or pick a box.")} ${keys}`;
}

/** @param {Rules} rules @param {Position} position @param {string} action */
function whatWasPlayed(rules, position, action) {
  const kept = keptBy(action);
  const outcome = rules.outcomes(position).get(rules.boxNamed(scoredBy(action)));
  if (outcome)
    return saying("You scored {points} in {box}.", { points: gainText(outcome), box: rules.boxes[outcome.box].name });
  if (announcedBy(action)) return saying("You announced {box}.", { box: announcedBy(action) });
  return kept?.length ? saying("You kept {dice}.", { dice: kept.join(" ") }) : saying("You rerolled all the dice.");
}

/** @param {Context} context @returns {View} */
export function play({ rules, link }) {
  const store = new Store(`play ${rules.key}`, newGame(false), upgradeGame);
  store.act(() => null); // which saves the seed of a first game
  const judge = referee(rules);
  const question = linkQuestion();
  openLink(store, rules, link, question.ask);

  /** @type {Read<Played>} */
  const playedRead = new Read();
  /** The grades may take longer than the dice, and the game does not wait for them. @type {Read<Judged>} */
  const judgedRead = new Read();
  /** @type {Read<Advice>} */
  const hintsRead = new Read();
  /** The game on screen. @type {Played | undefined} */
  let shown;
  let isCurrent = false; // whether it is that of the store; if not, no move can be made on it
  let showsHints = link.has("hint");
  /** @type {Advice | undefined} */
  let hinted;

  const askPlayed = ({ seed, actions } = store.now) =>
    playedRead.get([seed, actions], () => judge.played(seed, actions));
  const askJudged = (game = store.now) =>
    judgedRead.get([game.seed, game.actions, game.aided, game.opponent], () => judge.judged(game));

  /** @param {Played} game */
  const decisionName = ({ cards, now }) =>
    `${store.now.id} ${cards.length} ${now.rerolls}${now.announced ? " announced" : ""}`;

  /** @param {string} action */
  function move(action) {
    if (!isCurrent || !shown) return;
    const name = decisionName(shown);
    const what = whatWasPlayed(rules, shown.now, action);
    store.act((game) => take(game, action, store.marks.includes(name)) && what);
    store.mark(name); // so that it is known to be undone if it comes again
    moved();
    bringIntoView(turnPanel);
  }

  /** The games that are being graded for the history, or have been. */
  const saving = new Set();

  /** A game is saved as it ends, whatever is then on the screen: first by points, which is quick. @param {Game} game */
  async function saveIfOver(game) {
    const key = JSON.stringify([game.id, game.actions, game.aided]);
    if (turnsPlayed(game) < rules.boxes.length || game.isLinked || saving.has(key)) return;
    saving.add(key);
    const keep = (/** @type {Judged} */ { rows }) =>
      keepFinished(rules, store, { id: game.id, player: SOMEBODY, rows });
    try {
      const isNew = !store.marks.some((mark) => mark.startsWith(`kept ${game.id} `));
      if (isNew && game.opponent) await keep(await judge.judged({ ...game, opponent: false }));
      await keep(await judge.judged(game));
    } catch {
      saving.delete(key); // its values are not here yet, so the next update tries again
    }
  }

  function toggleHints() {
    showsHints = !showsHints;
    page.update();
  }

  /** @param {Computer | false} opponent */
  function restart(opponent) {
    store.act((game) => Object.assign(game, newGame(opponent)) && saying("A new game was started."));
    moved();
    bringIntoView(turnPanel);
  }

  const heading = h("h2", {}, t("Loading…"));
  const adversary = note();
  const said = h("p", { class: "said", role: "status" });
  const verdict = h("p", { id: "coach", role: "status" });
  const hint = button(t("Hint"), toggleHints);
  const undo = button(t("Undo"), () => store.undo());
  const dice = hand(rules, {
    hold: (held, what) => store.act((game) => Object.assign(game, { held }) && what, { quiet: true }),
    play: move,
  });
  const hints = ranking(HINTS, (index) => hinted?.options[index] && move(hinted.options[index].action));
  const why = whyPanel(rules);
  const notRated = note(t("Until you turn Hint off, your plays do not count for your rating."));
  const help = h("div", { class: "stack tight" }, hints.element, why.element, notRated);
  const computer = computerPanel(rules, judge);
  const top = h("div", { class: "row apart" }, heading, row(hint, undo));
  const turnPanel = panel(top, computer.chance, said, verdict, computer.element, dice.element, adversary, help);

  const scores = sheet(rules, { play: move });
  const saveLog = button(t("Download log"), () => {
    const rows = askJudged().value?.rows;
    if (rows) download(`${rules.game}.csv`, logText(rules, [{ player: SOMEBODY, rows }]));
  });
  const adopt = button(t("Add to Progress"), () =>
    store.act((game) => Object.assign(game, { isLinked: false }) && saying("The game was added to Progress.")),
  );
  const report = reportPanel();
  const opponents = opponentsPanel(rules, restart);
  const alone = button(t("New game"), () => restart(false));
  const right = h("div", { class: "stack" }, panel(scores.element, row(alone, saveLog, adopt)), opponents.element);

  /** @param {Played} game */
  function showHints(game) {
    const { seed, actions, opponent } = store.now;
    const { now } = game;
    const fetchHints = async () =>
      (opponent && (await judge.toBeat(seed, opponent, game, now))) || { options: await fetchOptions(rules, now) };
    help.hidden = !showsHints || rules.isFull(now.card);
    hinted = help.hidden ? undefined : hintsRead.get([seed, actions, opponent], fetchHints).value;
    if (hinted) store.mark(decisionName(game));
    showOptions(hints, rules, now, hinted);
    why.update(now, hinted);
  }

  function showGrades() {
    const { value: judged, problem } = askJudged();
    const last = judged?.review.decisions.findLast(({ by }) => by === "player");
    const waiting = store.now.actions.length ? (problem ?? t("The coach is thinking…")) : howToPlay(rules);
    verdict.className = `coach ${last?.grade ?? "soft"}`;
    redraw(verdict, last ?? waiting, () =>
      last ? [verdictOn(rules, last), h("small", {}, methodText(rules, last.card))] : waiting,
    );
    saveLog.disabled = !last;
    if (judged) report.update(rules, last ? judged.review : null);
  }

  /** @param {Played} game */
  function show(game) {
    const { now, decisions } = game;
    const theirs = computer.update(store.now, game);
    const isFull = rules.isFull(now.card);
    const turn = game.cards.length + 1;
    if (!isFull)
      setText(
        heading,
        t("Turn {turn}, {count, plural, one {# reroll left} other {# rerolls left}}", {
          turn,
          count: ownRerolls(rules, now),
        }),
      );
    else if (theirs && !rules.isFull(theirs)) setText(heading, t("The computer's last turn"));
    else setText(heading, resultText(rules.total(now.card), theirs && rules.total(theirs)));
    showGrades();
    showHints(game);

    const last = decisions.at(-1);
    const kept = placesOf(now.kept, now.dice);
    adversary.hidden = last?.by !== "adversary";
    redraw(adversary, last, () => last && adversarysMove(rules, last));
    const captions = now.dice.map((_, place) => (kept.includes(place) ? "left" : "rerolled"));
    dice.element.hidden = isFull;
    dice.update(now, store.now.held ?? kept, { isLive: true, captions: adversary.hidden ? undefined : captions });

    const offers = { outcomes: rules.outcomes(now), announceable: rules.announcements(now) };
    const mine = { name: t("You"), card: now.card, moves: true, ...offers };
    scores.update(theirs ? [mine, { name: t("Computer"), card: theirs, moves: false, outcomes: new Map() }] : [mine]);
    adopt.hidden = !(isFull && store.now.isLinked);
  }

  const sides = h("div", { class: "sides" }, turnPanel, right);
  return {
    element: h("div", { class: "stack" }, question.element, sides, report.element),
    keys: { ...dice.keys, h: toggleHints, u: () => store.undo() },
    refusal: () => store.refusal || (askPlayed().problem ?? ""),
    update() {
      const { value, problem } = askPlayed();
      shown = value ?? shown;
      isCurrent = Boolean(value);
      for (const moves of [dice.element, hints.element, scores.element]) moves.ariaDisabled = String(!isCurrent);
      setText(said, saidText(rules, store.said));
      hint.ariaPressed = String(showsHints);
      undo.disabled = store.past.length === 0;
      opponents.update();
      saveIfOver(store.now);
      if (value) show(value);
      else if (shown) dice.update(shown.now, [], { isLive: false });
      if (problem) setText(heading, t("This game cannot go on"));
    },
  };
}

/**
 * Take up the game of a link, a move at a time so that each can be undone.
 * @param {Store<Game>} store
 * @param {Rules} rules
 * @param {URLSearchParams} link
 * @param {(opening: () => void) => void} ask
 */
function openLink(store, rules, link, ask) {
  try {
    const linked = linkedGame(rules, link);
    const own = store.now;
    const course = (/** @type {Game} */ { seed, opponent, actions }) => String([seed, opponent, actions]);
    if (!linked || course(linked) === course(own)) return;
    const opened = saying("A link was opened.");
    const quiet = { quiet: true };
    const open = () => {
      store.act((game) => Object.assign(game, linked, { actions: [], aided: [], held: null }) && opened);
      for (const action of linked.actions) store.act((game) => take(game, action, true) && opened, quiet);
      if (linked.held) store.act((game) => Object.assign(game, { held: linked.held }) && opened, quiet);
    };
    if (own.actions.length > 0 && turnsPlayed(own) < rules.boxes.length) ask(open);
    else open();
  } catch (error) {
    store.refusal = linkRefusal(error);
  }
}

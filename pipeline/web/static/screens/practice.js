// Practice: a position with its answer hidden, and then why the best play is best.

import { positionIn } from "../engine/actions.js";
import { page } from "../io/page.js";
import { Read } from "../io/reads.js";
import { fetchOptions } from "../io/source.js";
import { load, save } from "../io/storage.js";
import { afterATry, dayAfter, dueMistakes, positionsOfTheDay } from "../state/drills.js";
import { historyOf } from "../state/history.js";
import { rich, t } from "../text/messages.js";
import { fixed } from "../text/words.js";
import { actionLabel } from "../ui/dice.js";
import { bringIntoView, button, h, note, panel, redraw, row, setText } from "../ui/dom.js";
import { hand, openText, rerollsText } from "../ui/hand.js";
import { ranking, showOptions } from "../ui/ranking.js";
import { sheet } from "../ui/sheet.js";
import { moved } from "../ui/taps.js";
import { playerChooser } from "../ui/whose.js";
import { whyPanel } from "../ui/why.js";

/** @import { Context } from "../app.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Advice, Position, View } from "../engine/types.js" */
/** @import { Drill, Tried } from "../state/drills.js" */

/** @typedef {{ drill: Drill, position: Position, title: string, held: number[], played?: string }} Attempt */

const AS_GOOD = 0.05; // points; a play that loses less is right
const OPTIONS = 3;

/** @param {Rules} rules @param {Position} position */
function questionText(rules, position) {
  const isEmpty = rules.filled(position.card).length === 0;
  const sentences = [
    rerollsText(rules, position),
    openText(rules, position.card),
    !isEmpty &&
      rules.columns.length === 0 &&
      rules.sent.upper_bonuses.length > 0 &&
      t("Upper total: {total}.", { total: rules.upperTotal(position.card) }),
    t("What do you play?"),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Say how some positions have gone, and once they are done, when the wrong ones return. @param {boolean[]} results @param {boolean} isDone */
function tallyText(results, isDone) {
  const right = results.filter(Boolean).length;
  const tried = results.length;
  if (!isDone) return tried ? t("Right so far: {right} of {tried}.", { right, tried }) : "";
  const count = tried - right;
  const later =
    count &&
    t("{count, plural, one {The wrong one comes back tomorrow.} other {The # wrong ones come back tomorrow.}}", {
      count,
    });
  return tried ? `${t("You got {right} of {tried} right.", { right, tried })} ${later || ""}` : "";
}

/** @param {Context} context @returns {View} */
export function practice({ rules }) {
  const history = historyOf(rules);
  const chooser = playerChooser(rules);
  /** @type {Read<Drill[]>} */
  const daily = new Read();
  /** @type {Read<Advice>} */
  const answer = new Read();
  /** @type {Attempt | undefined} */
  let attempt;
  /** Which set is practised. Until one is chosen, it is the mistakes if any are due. @type {boolean | undefined} */
  let isDaily;
  /** Whether each mistake was played right, since the page was opened. @type {boolean[]} */
  let results = [];
  let player = "";
  let games = history.games;

  /** What the browser would not store lasts until the page is closed. @type {Map<string, Record<string, Tried>>} */
  const unsaved = new Map();
  const storageKey = () => `practice ${rules.key} #${player}`;
  /** @returns {Record<string, Tried>} */
  const triedSoFar = () => unsaved.get(player) ?? load(storageKey()) ?? {};
  const askDaily = () => daily.get(dayAfter(), () => positionsOfTheDay(rules, dayAfter()));
  /** @param {Position} position */
  const askAnswer = (position) => answer.get(position, async () => ({ options: await fetchOptions(rules, position) }));

  /** @param {Drill[]} mistakes @param {Record<string, Tried>} tried @returns {Attempt | undefined} */
  function nextAttempt(mistakes, tried) {
    const ofTheDay = askDaily().value ?? [];
    const drill = isDaily ? ofTheDay.find(({ key }) => !tried[key]) : mistakes[0];
    if (!drill) return undefined;
    const title = isDaily
      ? t("Today's position {number} of {count}", { number: ofTheDay.indexOf(drill) + 1, count: ofTheDay.length })
      : t("Your mistakes: {count} due", { count: mistakes.length });
    return { drill, position: positionIn(drill.position()), title, held: [] };
  }

  /** @param {string} action */
  function play(action) {
    const loss = attempt && askAnswer(attempt.position).value?.options.find((option) => option.action === action)?.loss;
    if (!attempt || attempt.played || loss === undefined) return;
    const { drill, position } = attempt;
    const isRight = loss < AS_GOOD;
    const tried = triedSoFar();
    tried[drill.key] = afterATry(tried[drill.key], isRight);
    if (drill.isDaily) Object.assign(tried[drill.key], isRight ? { due: null } : { position });
    else results.push(isRight);
    page.canSave = save(storageKey(), tried);
    if (page.canSave) unsaved.delete(player);
    else unsaved.set(player, tried);
    attempt.played = action;
    showAnew();
  }

  /** @param {boolean | undefined} takesDaily */
  function goOn(takesDaily) {
    attempt = undefined;
    isDaily = takesDaily;
    showAnew();
  }

  function showAnew() {
    moved();
    page.update();
    bringIntoView(turn);
  }

  const dice = hand(rules, {
    hold(held) {
      Object.assign(attempt ?? {}, { held });
      page.update();
    },
    play,
  });
  const scores = sheet(rules, { play });
  const heading = h("h2");
  const question = note();
  const tally = h("p", { class: "tally", role: "status" });
  const ownSet = button("", () => goOn(false));
  const daysSet = button(t("Today's ten"), () => goOn(true));
  const list = ranking(OPTIONS);
  const why = whyPanel(rules, { open: true });
  const verdict = h("p", { id: "verdict", role: "status" });
  const goOnIfPlayed = () => attempt?.played && goOn(isDaily);
  const next = h("div", { class: "row middle" }, button(t("Next"), goOnIfPlayed, { class: "button main" }));
  const solution = h("div", { class: "stack tight" }, verdict, next, list.element, why.element);
  const top = h("div", { class: "row apart" }, heading, chooser.element);
  const turn = panel(top, row(ownSet, daysSet), tally, question, dice.element, solution);
  const card = panel(scores.element);

  /** @param {Attempt} attempt */
  function show({ drill, position, title, held, played }) {
    const advice = askAnswer(position).value;
    setText(heading, title);
    setText(question, questionText(rules, position));
    dice.update(position, held, { isLive: !played });
    dice.element.ariaDisabled = scores.element.ariaDisabled = String(Boolean(played) || !advice);
    const offers = { outcomes: rules.outcomes(position), announceable: rules.announcements(position) };
    scores.update([{ name: "", card: position.card, moves: true, ...offers }]);

    const shown = played ? advice : undefined; // until then the answer is not even in the page
    const loss = shown?.options.find((option) => option.action === played)?.loss ?? 0;
    showOptions(list, rules, position, shown);
    why.update(position, shown, played);
    verdict.className = `coach ${loss < AS_GOOD ? "best" : "mistake"}`;
    redraw(verdict, shown && played && `${drill.key} ${played}`, () => {
      if (!shown || !played) return null;
      const own = actionLabel(rules, played);
      const best = actionLabel(rules, shown.options[0].action);
      if (loss < AS_GOOD) return rich("Right: {play}", { play: own });
      return rich("{play} loses {loss} points. Best: {best}", { play: own, loss: fixed(loss, 2), best });
    });
  }

  function showNothingLeft() {
    setText(heading, t("Practice"));
    if (isDaily && !askDaily().value) return setText(question, t("Finding today's positions…"));
    if (isDaily) return setText(question, t("There are new positions tomorrow."));
    setText(
      question,
      t("No mistake is due. Each comes back after a day, three days and a week, until you play it right three times."),
    );
  }

  return {
    element: h("div", { class: "sides" }, turn, card),
    keys: { ...dice.keys, n: goOnIfPlayed },
    refusal: () => askDaily().problem ?? "",
    update() {
      const chosen = chooser.update();
      if (chosen !== player) results = [];
      if (chosen !== player || games !== history.games) {
        attempt = undefined;
        isDaily = undefined;
      }
      player = chosen;
      games = history.games;
      const tried = triedSoFar();
      const own = games.filter((game) => game.player === player);
      const mistakes = dueMistakes(rules, own, tried);
      isDaily ??= mistakes.length === 0;
      attempt ??= nextAttempt(mistakes, tried);

      setText(ownSet, t("Your mistakes ({count})", { count: mistakes.length }));
      ownSet.ariaPressed = String(!isDaily);
      daysSet.ariaPressed = String(isDaily);
      const todays = (askDaily().value ?? []).flatMap(({ key }) => (tried[key] ? [tried[key].streak > 0] : []));
      setText(tally, tallyText(isDaily ? todays : results, !attempt));
      dice.element.hidden = card.hidden = !attempt;
      solution.hidden = !attempt?.played;
      if (attempt) show(attempt);
      else showNothingLeft();
    },
  };
}

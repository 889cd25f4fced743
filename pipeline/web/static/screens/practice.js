// Practice: a position with its answer hidden, and then why the best play is best. Ten positions make a session.

import { positionIn } from "../engine/actions.js";
import { page } from "../io/page.js";
import { Read } from "../io/reads.js";
import { fetchOptions, marginOf, ownAdviceFor } from "../io/source.js";
import { afterATry, DAILY, dayAfter, dueMistakes, positionsOfTheDay, streakOf } from "../state/drills.js";
import { historyOf } from "../state/history.js";
import { practisedBy, savePractised } from "../state/practised.js";
import { rich, t } from "../text/messages.js";
import { inARow, percent } from "../text/words.js";
import { board, coachLine, foldout } from "../ui/board.js";
import { actionLabel } from "../ui/dice.js";
import { button, h, redraw, setText } from "../ui/dom.js";
import { hand, rerollsText } from "../ui/hand.js";
import { pointsText, ranking, showOptions } from "../ui/ranking.js";
import { resultPanel } from "../ui/result.js";
import { sheet } from "../ui/sheet.js";
import { moved } from "../ui/taps.js";
import { playerChooser } from "../ui/whose.js";
import { whyPanel } from "../ui/why.js";

/** @import { Context } from "../app.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Advice, Goal, Position, View } from "../engine/types.js" */
/** @import { Drill } from "../state/drills.js" */
/** @import { Practised } from "../state/practised.js" */

/** @typedef {{ drill: Drill, position: Position, title: string, held: number[], played?: string }} Attempt */

const AS_GOOD = 0.05; // points, or percent of a chance; a play that loses less is right
const OPTIONS = 3;

/** @param {Rules} rules @param {Goal | undefined} goal */
function goalText(rules, goal) {
  if (goal?.target) return t("Play for {target} or more.", { target: goal.target });
  if (!goal?.against) return "";
  const [leader] = goal.against.toSorted((one, other) => rules.total(other) - rules.total(one));
  const values = { score: rules.total(leader), count: rules.openCount(leader) };
  return t("Play to win. Your opponent has {score}, with {count, plural, one {# box} other {# boxes}} open.", values);
}

/** @param {Advice} advice @param {string} action */
const lossOf = ({ options }, action) => options.find((option) => option.action === action)?.loss;

/** @param {Rules} rules @param {Position} position @param {Advice} advice @param {number} loss */
function isRight(rules, { card }, advice, loss) {
  return advice.goal ? 100 * loss < AS_GOOD : loss < Math.max(AS_GOOD, marginOf(rules, card));
}

/** @param {Rules} rules @param {Position} position @param {Advice} advice @param {string} played */
function verdictOn(rules, position, advice, played) {
  const loss = lossOf(advice, played) ?? 0;
  const play = actionLabel(rules, played);
  const best = actionLabel(rules, advice.options[0].action);
  if (isRight(rules, position, advice, loss)) return rich("Right: {play}", { play });
  if (advice.goal) return rich("{play} gives away {chance}. Best: {best}", { play, chance: percent(loss), best });
  return rich("{play} loses {loss} points. Best: {best}", { play, loss: pointsText(rules, position.card, loss), best });
}

/** Say when the wrong ones return. @param {boolean[]} results */
function returningText(results) {
  const count = results.filter((wasRight) => !wasRight).length;
  if (count === 0) return "";
  return t("{count, plural, one {The wrong one comes back tomorrow.} other {The # wrong ones come back tomorrow.}}", {
    count,
  });
}

/** @param {boolean[]} results @param {number} count Of the session's positions. */
function dots(results, count) {
  const kinds = Array.from({ length: count }, (_, place) => ({ true: "right", false: "wrong" })[`${results[place]}`]);
  return kinds.map((kind) => h("i", { class: kind ?? false }));
}

/** @implements {View} */
export class Practice {
  /** @type {Read<Drill[]>} */
  #dailyRead = new Read();
  /** @type {Read<Advice>} */
  #answerRead = new Read();
  /** @type {Attempt | undefined} */
  #attempt;
  /** Which set is practised. Until one is chosen, it is the mistakes if any are due. @type {boolean | undefined} */
  #isDaily;
  /** Whether each mistake of this session was played right. @type {boolean[]} */
  #results = [];
  #player = "";

  /** @param {Context} context */
  constructor({ rules }) {
    this.rules = rules;
    this.history = historyOf(rules);
    this.games = this.history.games;
    this.chooser = playerChooser(rules);
    this.ownSet = button("", () => this.#start(false), { class: "tab tool" });
    this.daysSet = button(t("Today's ten"), () => this.#start(true), { class: "tab tool" });

    this.sheet = sheet(rules, { play: (action) => this.#play(action) });
    this.dice = hand(rules, { hold: (held) => this.#hold(held), play: (action) => this.#play(action) });
    this.tally = h("div", { class: "tally", role: "img" });
    this.list = ranking(OPTIONS);
    this.why = whyPanel(rules, { open: true });
    this.more = foldout(t("Options and reasons"), this.list.element, this.why.element);
    this.line = coachLine(() => {}, this.more.opener);
    this.line.element.id = "verdict";
    this.next = button(t("Next"), () => this.#goOn(), { class: "button main reroll" });
    this.dice.reroll.after(this.next);
    this.playing = h("div", { class: "contents" }, this.line.element, this.dice.element);

    this.again = button("", () => this.#start(!this.#mistakes().length), { class: "button main" });
    this.result = resultPanel(this.again);
    this.element = board({
      top: [this.ownSet, this.daysSet, this.chooser.element],
      sheet: this.sheet.element,
      foot: [this.tally, this.playing, this.result.element, this.more.element],
    });
    this.keys = { ...this.dice.keys, n: () => this.#goOn() };
  }

  heading() {
    return this.#attempt?.title ?? t("Practice");
  }

  refusal() {
    return this.#askDaily().problem ?? "";
  }

  update() {
    this.#followThePlayer();
    const mistakes = this.#mistakes();
    this.#isDaily ??= mistakes.length === 0;
    this.#attempt ??= this.#isDaily ? this.#nextOfTheDay() : this.#nextMistake(mistakes);
    const attempt = this.#attempt;

    setText(this.ownSet, t("Your mistakes ({count})", { count: mistakes.length }));
    this.ownSet.ariaPressed = String(!this.#isDaily);
    this.daysSet.ariaPressed = String(this.#isDaily);
    const results = this.#isDaily ? this.#resultsOfTheDay() : this.#results;
    const count = this.#isDaily ? this.#ofTheDay().length : Math.min(DAILY, results.length + mistakes.length);
    const score = { right: results.filter(Boolean).length, tried: results.length };
    redraw(this.tally, `${results} ${count}`, () => dots(results, count));
    this.tally.ariaLabel = t("Right so far: {right} of {tried}.", score);

    this.element.classList.toggle("bare", !attempt);
    this.sheet.element.hidden = !attempt;
    this.playing.hidden = !attempt;
    this.result.element.hidden = Boolean(attempt);
    this.more.update(Boolean(attempt?.played));
    if (attempt) this.#show(attempt);
    else this.#showResult(results, mistakes);
  }

  // The positions

  #practised() {
    return practisedBy(this.rules, this.#player);
  }

  #mistakes() {
    const own = this.games.filter((game) => game.player === this.#player);
    return dueMistakes(this.rules, own, this.#practised());
  }

  #askDaily() {
    return this.#dailyRead.get(dayAfter(), () => positionsOfTheDay(this.rules, dayAfter()));
  }

  #ofTheDay() {
    return this.#askDaily().value ?? [];
  }

  #resultsOfTheDay() {
    const practised = this.#practised();
    return this.#ofTheDay().flatMap(({ key }) => (practised[key] ? [practised[key].streak > 0] : []));
  }

  /** @param {Attempt} attempt */
  #askAnswer({ drill: { goal }, position }) {
    return this.#answerRead.get([position, goal], async () => {
      const forTheGoal = goal && (await ownAdviceFor(this.rules, position, goal).catch(() => null));
      return forTheGoal || { options: await fetchOptions(this.rules, position) };
    });
  }

  /** @returns {Attempt | undefined} */
  #nextOfTheDay() {
    const practised = this.#practised();
    const drills = this.#ofTheDay();
    const place = drills.findIndex(({ key }) => !practised[key]);
    if (place < 0) return undefined;
    const title = t("Today's position {number} of {count}", { number: place + 1, count: drills.length });
    return { drill: drills[place], position: positionIn(drills[place].position()), title, held: [] };
  }

  /** @param {Drill[]} mistakes @returns {Attempt | undefined} */
  #nextMistake(mistakes) {
    const [drill] = mistakes;
    if (!drill || this.#results.length >= DAILY) return undefined;
    const title = t("Your mistakes: {count} due", { count: mistakes.length });
    return { drill, position: positionIn(drill.position()), title, held: [] };
  }

  /** Another player, or another game in the history, begins a new session. */
  #followThePlayer() {
    const player = this.chooser.update();
    if (player === this.#player && this.games === this.history.games) return;
    this.#player = player;
    this.games = this.history.games;
    this.#results = [];
    this.#attempt = undefined;
    this.#isDaily = undefined;
  }

  // What the player does

  /** @param {boolean} isDaily */
  #start(isDaily) {
    this.#isDaily = isDaily;
    this.#attempt = undefined;
    this.#results = [];
    moved();
    page.update();
  }

  /** @param {number[]} held */
  #hold(held) {
    if (this.#attempt) this.#attempt.held = held;
    page.update();
  }

  /** @param {string} action */
  #play(action) {
    const attempt = this.#attempt;
    const advice = attempt && this.#askAnswer(attempt).value;
    const loss = advice && lossOf(advice, action);
    if (!attempt || attempt.played || !advice || loss === undefined) return;

    const { drill, position } = attempt;
    const wasRight = isRight(this.rules, position, advice, loss);
    const practised = this.#practised();
    practised[drill.key] = afterATry(practised[drill.key], wasRight);
    if (drill.isDaily) Object.assign(practised[drill.key], wasRight ? { due: null } : { position });
    else this.#results.push(wasRight);
    savePractised(this.rules, this.#player, practised);

    attempt.played = action;
    moved();
    page.update();
  }

  #goOn() {
    if (!this.#attempt?.played) return;
    this.#attempt = undefined;
    moved();
    page.update();
  }

  // What is shown

  /** @param {Attempt} attempt */
  #show(attempt) {
    const { rules } = this;
    const { drill, position, held, played } = attempt;
    const advice = this.#askAnswer(attempt).value;
    this.dice.update(position, held, { isLive: !played });
    this.dice.reroll.hidden = Boolean(played) || rules.sent.adversary;
    this.next.hidden = !played;
    this.sheet.element.ariaDisabled = String(Boolean(played) || !advice);

    const offers = { outcomes: rules.outcomes(position), announceable: rules.announcements(position) };
    const seat = { id: drill.key, name: t("You"), card: position.card, moves: true, announced: position.announced };
    this.sheet.update([{ ...seat, ...offers }], drill.key);

    const answer = played ? advice : undefined; // until then it is not even in the page
    showOptions(this.list, rules, position, answer);
    this.why.update(position, answer, played);
    if (answer && played) {
      const grade = isRight(rules, position, answer, lossOf(answer, played) ?? 0) ? "best" : "mistake";
      return this.line.say(`${drill.key} ${played}`, () => verdictOn(rules, position, answer, played), grade);
    }
    const question = advice
      ? inARow(rerollsText(rules, position), goalText(rules, advice.goal), t("What do you play?"))
      : t("Working it out…");
    this.line.say(question, () => question);
  }

  /** @param {boolean[]} results @param {Drill[]} mistakes */
  #showResult(results, mistakes) {
    const isDayDone = this.#resultsOfTheDay().length === this.#ofTheDay().length;
    this.again.hidden = mistakes.length === 0 && isDayDone;
    setText(this.again, mistakes.length > 0 ? t("Practise your mistakes") : t("Try today's ten"));

    const score = { right: results.filter(Boolean).length, tried: results.length };
    const result = t("You got {right} of {tried} right.", score);
    if (!this.#isDaily && results.length > 0) return this.result.update(result, returningText(results));
    if (!this.#isDaily) {
      const rule = t("Each comes back after a day, three days and a week, until you play it right three times.");
      return this.result.update(t("No mistake is due."), rule);
    }
    if (!this.#askDaily().value) return this.result.update(t("Finding today's positions…"), "");

    const count = streakOf(this.#practised(), this.#ofTheDay().length);
    const streak = t("{count, plural, one {Your streak: # day.} other {Your streak: # days in a row.}}", { count });
    this.result.update(result, inARow(streak, returningText(results), t("There are new positions tomorrow.")));
  }
}

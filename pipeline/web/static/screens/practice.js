// Practice: a position with its answer hidden, and then why the best play is best.

import { page } from "../io/page.js";
import { Read } from "../io/reads.js";
import { fetchOptions } from "../io/source.js";
import { load, save } from "../io/storage.js";
import { afterATry, dayAfter, dueMistakes, positionsOfTheDay } from "../state/drills.js";
import { historyOf } from "../state/history.js";
import { plural } from "../text/words.js";
import { actionLabel } from "../ui/dice.js";
import { bringIntoView, button, h, note, panel, redraw, setText } from "../ui/dom.js";
import { hand } from "../ui/hand.js";
import { ranking, showOptions } from "../ui/ranking.js";
import { sheet } from "../ui/sheet.js";
import { moved } from "../ui/taps.js";
import { playerChooser } from "../ui/whose.js";
import { whyPanel } from "../ui/why.js";

/** @import { Context } from "../app.js" */
/** @import { Drill, Tried } from "../state/drills.js" */
/** @import { Advice, Position, View } from "../engine/types.js" */

/** @typedef {{ drill: Drill, position: Position, player: string, title: string, held: number[], played?: string }} Attempt */

const AS_GOOD = 0.05; // points; a play that loses less is right
const OPTIONS = 3;
const DONE =
  "Nothing more is due today. Your mistakes come back after a day, three days and a week, until you play them right three times.";

/** @param {Context} context @returns {View} */
export function practice({ rules }) {
  const [history, chooser] = [historyOf(rules), playerChooser(rules)];
  /** @type {Read<Drill[]>} */
  const daily = new Read();
  /** @type {Read<Advice>} */
  const answer = new Read();
  /** @type {Attempt | undefined} */
  let attempt;

  /** What the browser would not store lasts until the page is closed. @type {Map<string, Record<string, Tried>>} */
  const unsaved = new Map();
  const keyOf = (/** @type {string} */ player) => `practice ${rules.key} #${player}`;
  /** @param {string} player @returns {Record<string, Tried>} */
  const triedBy = (player) => unsaved.get(player) ?? load(keyOf(player)) ?? {};

  const askDaily = () => daily.get(dayAfter(), () => positionsOfTheDay(rules, dayAfter()));
  /** @param {Position} position */
  const askAnswer = (position) => answer.get(position, async () => ({ options: await fetchOptions(rules, position) }));

  /** @param {string} player @returns {Attempt | undefined} */
  function nextAttempt(player) {
    const [tried, ofTheDay] = [triedBy(player), askDaily().value ?? []];
    const mistakes = dueMistakes(
      rules,
      history.games.filter((game) => game.player === player),
      tried,
    );
    const drill = mistakes[0] ?? ofTheDay.find(({ key }) => !tried[key]);
    if (!drill) return undefined;
    const title = drill.isDaily
      ? `Today's position ${ofTheDay.indexOf(drill) + 1} of ${ofTheDay.length}`
      : `Your mistakes: ${mistakes.length} due`;
    const { card, dice, rerolls } = drill.position();
    return { drill, position: { card, dice, rerolls }, player, title, held: [] };
  }

  /** @param {string} action */
  function play(action) {
    const loss = attempt && askAnswer(attempt.position).value?.options.find((option) => option.action === action)?.loss;
    if (!attempt || attempt.played || loss === undefined) return;
    const [{ drill, position, player }, isRight] = [attempt, loss < AS_GOOD];
    const tried = triedBy(player);
    tried[drill.key] = afterATry(tried[drill.key], isRight);
    if (drill.isDaily) Object.assign(tried[drill.key], isRight ? { due: null } : { position });
    page.canSave = save(keyOf(player), tried);
    if (page.canSave) unsaved.delete(player);
    else unsaved.set(player, tried);

    attempt.played = action;
    moved();
    page.update();
    bringIntoView(turn);
  }

  function goOn() {
    if (!attempt?.played) return;
    attempt = undefined;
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
  const scores = sheet(rules, { score: (box) => play(`score ${rules.boxes[box].name}`) });
  const [heading, question, verdict] = [h("h2"), note(), h("p", { id: "verdict", role: "status" })];
  const [list, why] = [ranking(OPTIONS), whyPanel(rules, { open: true })];
  const next = h("div", { class: "row middle" }, button("Next", goOn, { class: "button main" }));
  const solution = h("div", { class: "stack tight" }, verdict, next, list.element, why.element);
  const turn = panel(h("div", { class: "row apart" }, heading, chooser.element), question, dice.element, solution);
  const card = panel(scores.element);

  /** @param {Attempt} attempt */
  function show({ position, title, held, played }) {
    const [advice, open] = [askAnswer(position).value, rules.boxes.filter((box) => !(box.name in position.card))];
    setText(heading, title);
    const boxes =
      open.length === rules.boxes.length ? "Every box is open" : `Open: ${open.map((box) => box.title).join(", ")}`;
    const upper =
      rules.sent.upper_bonuses.length && open.length < rules.boxes.length
        ? ` Upper total ${rules.upperTotal(position.card)}.`
        : "";
    setText(question, `${plural(position.rerolls, "reroll")} left. ${boxes}.${upper} What do you play?`);
    dice.update(position, held, { isLive: !played });
    dice.element.ariaDisabled = scores.element.ariaDisabled = String(Boolean(played) || !advice);
    const outcomes = rules.outcomes(position.card, position.dice, position.rerolls);
    scores.update([{ name: "", card: position.card, moves: true, place: 1, outcomes }]);

    const shown = played ? advice : undefined; // until then the answer is not even in the page
    const loss = shown?.options.find((option) => option.action === played)?.loss ?? 0;
    showOptions(list, rules, position, shown);
    why.update(position, shown, played);
    verdict.className = `coach ${loss < AS_GOOD ? "best" : "mistake"}`;
    redraw(verdict, shown && played && `${title} ${played}`, () => {
      if (!shown || !played) return null;
      const right = [h("b", {}, "Right: "), actionLabel(rules, played)];
      const wrong = [actionLabel(rules, played), ` loses ${loss.toFixed(2)} points. `, h("b", {}, "Best: ")];
      return loss < AS_GOOD ? right.flat() : [...wrong, actionLabel(rules, shown.options[0].action)].flat();
    });
  }

  return {
    element: h("div", { class: "columns" }, turn, card),
    keys: { ...dice.keys, n: goOn },
    refusal: () => askDaily().problem ?? "",

    update() {
      const player = chooser.update();
      if (attempt?.player !== player) attempt = nextAttempt(player);
      dice.element.hidden = card.hidden = !attempt;
      solution.hidden = !attempt?.played;
      if (attempt) return show(attempt);
      setText(heading, "Practice");
      setText(question, askDaily().value ? DONE : "Finding today's positions…");
    },
  };
}

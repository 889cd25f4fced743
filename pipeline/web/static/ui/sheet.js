// The score sheet: a row for each box, and a column for each player.

import { BONUS_ROLLS, EXTRA_BONUS } from "../engine/rules.js";
import { listed, ordinal } from "../text/words.js";
import { button, h, pool, redraw, setText } from "./dom.js";
import { gainText } from "./ranking.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Card, Outcome } from "../engine/types.js" */

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {Card} card
 * @property {boolean} moves Whether it is this player's turn.
 * @property {number} place
 * @property {Map<number, Outcome>} outcomes The boxes that the dice may go in now.
 *
 * @typedef {object} SheetActions
 * @property {(box: number) => void} score
 * @property {(player: number, name: string, points: number | null) => void} [write] Without it, nothing can be corrected.
 *
 * @typedef {{ element: HTMLTableRowElement, update: (columns: Column[]) => void }} Line
 */

/**
 * Explain the dice if they are an extra Yahtzee, and else return nothing.
 * @param {Rules} rules @param {Card} card @param {number[]} dice @param {Map<number, Outcome>} outcomes
 */
export function jokerText(rules, card, dice, outcomes) {
  const { yahtzee_box, has_joker } = rules.sent;
  if (yahtzee_box === null || outcomes.size === 0 || !rules.isExtraYahtzee(card, dice)) return "";
  const name = rules.boxes[yahtzee_box].title;
  const extra = Math.max(...[...outcomes.values()].map((outcome) => outcome.extra));
  const sentences = [extra ? `Another ${name}: it earns a bonus of ${extra} wherever it goes.` : `Another ${name}.`];
  if (!extra && rules.sent.extra_bonus) sentences.push(`It earns no bonus, since the ${name} box holds 0.`);
  if (has_joker && outcomes.size < rules.boxes.length - rules.filled(card).length) {
    const boxes = [...outcomes.keys()].map((box) => rules.boxes[box].title);
    sentences.push(`As a joker it must go in ${listed(boxes, "disjunction")}.`);
  } else if (has_joker && [...outcomes.values()].some((outcome) => rules.isWild(outcome, dice))) {
    sentences.push("As a joker it may score in a box that it does not fit.");
  }
  return sentences.join(" ");
}

/**
 * @template {{ element: HTMLElement, update: (column: Column) => void }} Cell
 * @param {string} title @param {string} kind @param {(player: number) => Cell} makeCell @returns {Line}
 */
function line(title, kind, makeCell) {
  const element = h("tr", { class: kind }, h("th", { scope: "row" }, title));
  const cells = pool(element, makeCell);
  return {
    element,
    update(columns) {
      for (const [player, cell] of cells(columns.length).entries()) {
        cell.element.classList.toggle("moves", columns[player].moves && columns.length > 1);
        cell.update(columns[player]);
      }
    },
  };
}

/** @param {string} title @param {string} kind @param {(column: Column) => string | number} textOf */
const textLine = (title, kind, textOf, isHeading = false) =>
  line(title, kind, () => {
    const element = isHeading ? h("th", { scope: "col" }) : h("td");
    return { element, update: (column) => setText(element, textOf(column)) };
  });

/**
 * What is written in one place of the sheet, as a list to correct it from if it may be corrected.
 * @param {string} name @param {string} title @param {number} player @param {SheetActions["write"]} write
 */
function entry(name, title, player, write) {
  const [list, text] = [h("select"), h("span")];
  list.addEventListener("change", () => write?.(player, name, list.value === "" ? null : Number(list.value)));
  return {
    element: write ? list : text,
    /** @param {Column} column @param {number[]} possible */
    update(column, possible) {
      const points = Object.hasOwn(column.card, name) ? String(column.card[name]) : "";
      setText(text, points);
      redraw(list, possible.join(), () => [
        h("option", { value: "" }, "–"),
        ...possible.map((each) => h("option", {}, each)),
      ]);
      if (list.value !== points) list.value = possible.includes(Number(points)) ? points : "";
      list.ariaLabel = `${title} of ${column.name}`;
    },
  };
}

/** @param {Rules} rules @param {number} box @param {SheetActions} actions */
function boxLine(rules, box, { score, write }) {
  const { name, title, possible } = rules.boxes[box];
  return line(title, "", (player) => {
    const written = entry(name, title, player, write);
    const offer = button("", () => score(box));
    return {
      element: h("td", {}, offer, written.element),
      update(column) {
        const outcome = column.outcomes.get(box);
        written.update(column, possible);
        written.element.hidden = Boolean(outcome) && !write;
        written.element.classList.toggle("beside", Boolean(outcome));
        offer.hidden = !outcome;
        if (!outcome) return;
        setText(offer, `+${gainText(outcome)}`);
        offer.ariaLabel = `Write ${gainText(outcome)} in ${title}`;
        offer.classList.toggle("zero", outcome.points + outcome.extra === 0);
      },
    };
  });
}

/** @param {Rules} rules @param {SheetActions["write"]} write */
const extraLine = (rules, write) =>
  line(rules.extraBonusTitle, "sum", (player) => {
    const written = entry(EXTRA_BONUS, rules.extraBonusTitle, player, write);
    const element = h("td", {}, written.element);
    return { element, update: (column) => written.update(column, rules.possibleExtras(column.card).slice(1)) };
  });

/** @param {Rules} rules @param {SheetActions["write"]} write */
const bonusRollsLine = (rules, write) =>
  line("Bonus rolls left", "bonus-rolls", (player) => {
    const written = entry(BONUS_ROLLS, "Bonus rolls left", player, write);
    return {
      element: h("td", {}, written.element),
      update({ card, ...column }) {
        const counted = { [BONUS_ROLLS]: rules.bonusRollsLeft(card) };
        written.update({ ...column, card: counted }, rules.possibleBonusRolls(card));
      },
    };
  });

/** @param {Rules} rules @param {SheetActions} actions */
export function sheet(rules, actions) {
  const { upper_bonuses, extra_bonus } = rules.sent;
  /** @param {boolean} upper */
  const boxLines = (upper) =>
    rules.boxes.flatMap((box, i) => (box.upper === upper ? [boxLine(rules, i, actions)] : []));
  const thresholds = upper_bonuses.map((bonus) => bonus.threshold).join(", ");
  const bonusLines = [
    textLine("Upper total", "sum", ({ card }) => rules.upperTotal(card)),
    textLine(`Bonus at ${thresholds}`, "sum", ({ card }) => rules.upperBonus(card)),
  ];
  const names = textLine("", "names", ({ name }) => name, true);
  const standings = textLine("Place", "place", ({ place }) => ordinal(place));
  const lines = [
    ...boxLines(true),
    ...(upper_bonuses.length ? bonusLines : []),
    ...boxLines(false),
    ...(extra_bonus ? [extraLine(rules, actions.write)] : []),
    textLine("Total", "total", ({ card }) => rules.total(card)),
    ...(rules.bonusRolls ? [bonusRollsLine(rules, actions.write)] : []),
    standings,
  ];
  const body = h("tbody", {}, ...lines.map((each) => each.element));

  // The names are a table of their own, so that they stay on the screen while the page scrolls.
  const tables = [h("thead", {}, names.element), body].map((part) => h("table", { class: "scorecard" }, part));
  const [top, scroller] = [h("div", { class: "pinned" }, tables[0]), h("div", { class: "scrolls" }, tables[1])];
  scroller.addEventListener("scroll", () => {
    top.scrollLeft = scroller.scrollLeft;
  });
  const element = h("div", {}, top, scroller);

  function showMover() {
    const [title, cell] = [body.querySelector("th"), body.querySelector("td.moves")];
    if (!title || !cell) return;
    const [own, frame] = [cell.getBoundingClientRect(), scroller.getBoundingClientRect()];
    scroller.scrollLeft +=
      Math.max(0, own.right - frame.right) + Math.min(0, own.left - title.getBoundingClientRect().right);
  }
  new ResizeObserver(showMover).observe(scroller);
  let shownFor = "";

  return {
    element,

    /** @param {Column[]} columns */
    update(columns) {
      for (const each of [names, ...lines]) each.update(columns);
      standings.element.hidden = columns.length === 1;
      element.style.setProperty("--players", String(columns.length));
      const mover = columns.map((column) => column.moves).join();
      if (mover !== shownFor) showMover(); // and not otherwise, so that the others' columns can be looked at
      shownFor = mover;
    },
  };
}

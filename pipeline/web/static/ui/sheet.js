// The score sheet: a row for each box, and a column for each player. Each cell is one button.

import { BONUS_ROLLS, EXTRA_BONUS } from "../engine/rules.js";
import { t } from "../text/messages.js";
import { button, h, pool, setText, tell } from "./dom.js";
import { editor } from "./editor.js";
import { gainText } from "./ranking.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Card, Outcome } from "../engine/types.js" */
/** @import { Editing } from "./editor.js" */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {Card} card
 * @property {boolean} moves Whether it is this player's turn.
 * @property {Map<number, Outcome>} outcomes The boxes that the dice may go in now.
 *
 * @typedef {object} SheetActions
 * @property {(box: number) => void} score
 * @property {Editing} [editing] Without it, nothing can be corrected.
 * @property {(player: number) => void} [giveTurn]
 *
 * @typedef {Seat & { player: number }} Strip One column of the sheet.
 * @typedef {{ element: HTMLElement, update: (strip: Strip) => void }} Cell
 * @typedef {{ element: HTMLTableRowElement, update: (strips: Strip[]) => void }} Line
 */

const NARROWEST_STRIP = 2.75; // rem: four digits
const NARROWEST_TITLES = 5; // rem
const WIDEST_TITLES = 0.45; // of the sheet

/** @param {string} title @param {string} kind @param {() => Cell} makeCell @returns {Line} */
function line(title, kind, makeCell) {
  const element = h("tr", { class: kind }, h("th", { scope: "row" }, title));
  const cells = pool(element, makeCell);
  return {
    element,
    update(strips) {
      for (const [place, cell] of cells(strips.length).entries()) {
        cell.element.classList.toggle("moves", strips[place].moves && strips.length > 1);
        cell.update(strips[place]);
      }
    },
  };
}

/** @param {string} title @param {string} kind @param {(strip: Strip) => string | number} textOf */
const sumLine = (title, kind, textOf) =>
  line(title, kind, () => {
    const element = h("td");
    return { element, update: (strip) => setText(element, textOf(strip)) };
  });

/** A tap on a name gives that player the turn. @param {SheetActions["giveTurn"]} giveTurn */
const namesLine = (giveTurn) =>
  line("", "names", () => {
    let player = 0;
    const name = giveTurn ? button("", () => giveTurn(player), { class: false }) : h("span");
    return {
      element: h("th", { scope: "col" }, name),
      update(strip) {
        player = strip.player;
        setText(name, strip.name);
        if (giveTurn) name.ariaLabel = t("Give the turn to {name}", { name: strip.name });
      },
    };
  });

/**
 * A row of what is written. A box that the dice may go in offers their points; any other cell opens for editing.
 * @param {Rules} rules
 * @param {string} cell A box's name, EXTRA_BONUS or BONUS_ROLLS.
 * @param {SheetActions["score"]} score
 * @param {ReturnType<typeof editor> | undefined} edits
 */
function writtenLine(rules, cell, score, edits) {
  const [box, title] = [rules.boxOf(`score ${cell}`), rules.titleOf(cell)];
  return line(title, box < 0 ? "sum" : "", () => {
    let tap = () => {};
    const control = button("", () => tap(), { class: "cell" });
    return {
      element: h("td", {}, control),
      update({ player, name, card, outcomes }) {
        const [outcome, points] = [outcomes.get(box), cell === BONUS_ROLLS ? rules.bonusRollsLeft(card) : card[cell]];
        tap = () => (outcome ? score(box) : edits?.open({ player, name, card, cell }));
        setText(control, outcome ? `+${gainText(outcome)}` : (points ?? ""));
        control.disabled = !outcome && !edits;
        control.classList.toggle("offer", Boolean(outcome));
        control.classList.toggle("zero", outcome !== undefined && outcome.points + outcome.extra === 0);
        if (outcome) control.ariaLabel = t("Write {points} in {box}", { points: gainText(outcome), box: title });
        else control.ariaLabel = `${t("{box} of {name}", { box: title, name })}: ${points ?? "–"}`;
      },
    };
  });
}

/** @param {Rules} rules @param {(cell: string) => Line} written */
function linesOf(rules, written) {
  const { upper_bonuses, extra_bonus } = rules.sent;
  const boxes = (/** @type {boolean} */ upper) =>
    rules.boxes.filter((box) => box.upper === upper).map(({ name }) => written(name));
  const thresholds = upper_bonuses.map((bonus) => bonus.threshold).join(", ");
  const upperBonus = [
    sumLine(t("Upper total"), "sum", ({ card }) => rules.upperTotal(card)),
    sumLine(t("Bonus at {thresholds}", { thresholds }), "sum", ({ card }) => rules.upperBonus(card)),
  ];
  return [
    ...boxes(true),
    ...(upper_bonuses.length ? upperBonus : []),
    ...boxes(false),
    ...(extra_bonus ? [written(EXTRA_BONUS)] : []),
    sumLine(t("Total"), "total", ({ card }) => rules.total(card)),
    ...(rules.bonusRolls ? [written(BONUS_ROLLS)] : []),
  ];
}

/**
 * The sheet's frame. The names are a table of their own, so that they stay on the screen while the page scrolls.
 * It shows only whole columns, so no number is ever cut: any more are scrolled to, one at a time.
 * @param {HTMLElement} head @param {HTMLElement} body
 */
function frame(head, body) {
  const top = h("div", { class: "pinned" }, h("table", { class: "scorecard" }, head));
  const scroller = h("div", { class: "scrolls" }, h("table", { class: "scorecard" }, body));
  const element = h("div", { class: "sheet" }, top, scroller);
  let [count, shown, width] = [1, 1, 0];

  /** @param {number} place */
  function reveal(place) {
    const least = (place + 1 - shown) * width;
    scroller.scrollLeft = Math.max(least, Math.min(scroller.scrollLeft, place * width));
    top.scrollLeft = scroller.scrollLeft;
  }

  function fit() {
    const [room, rem] = [scroller.clientWidth, Number.parseFloat(getComputedStyle(document.documentElement).fontSize)];
    const leastTitles = Math.min(NARROWEST_TITLES * rem, WIDEST_TITLES * room);
    shown = Math.max(1, Math.min(count, Math.floor((room - leastTitles) / (NARROWEST_STRIP * rem))));
    const roomy = ((1 - WIDEST_TITLES) * room) / shown;
    width = Math.floor(Math.max(roomy, Math.min(NARROWEST_STRIP * rem + 8, (room - leastTitles) / shown)));
    element.style.setProperty("--titles", `${room - shown * width}px`);
    element.style.setProperty("--table", `${room + (count - shown) * width}px`);
    element.classList.toggle("has-more", shown < count);
  }

  let mover = 0;
  const refit = () => {
    fit();
    reveal(mover);
  };
  new ResizeObserver(() => requestAnimationFrame(refit)).observe(scroller);
  scroller.addEventListener("scroll", () => Object.assign(top, { scrollLeft: scroller.scrollLeft }));
  element.addEventListener("focusin", ({ target }) => {
    const cell = target instanceof HTMLElement && target.closest("td, th");
    if (cell instanceof HTMLTableCellElement) reveal(cell.cellIndex - 1);
  });
  return {
    element,
    /** It scrolls only when the turn has passed, so that the other columns can be looked at. @param {number} columns @param {number} toShow */
    update(columns, toShow) {
      if (columns === count && toShow === mover) return;
      [count, mover] = [columns, toShow];
      refit();
    },
  };
}

/** @param {Rules} rules @param {SheetActions} actions */
export function sheet(rules, { score, editing, giveTurn }) {
  const edits = editing && editor(rules, editing);
  /** @type {number[]} */
  let totals = [];
  const names = namesLine(giveTurn);
  const places = sumLine(
    t("Place"),
    "place",
    ({ player }) => 1 + totals.filter((each) => each > totals[player]).length,
  );
  const lines = [...linesOf(rules, (cell) => writtenLine(rules, cell, score, edits)), places];
  const framed = frame(h("thead", {}, names.element), h("tbody", {}, ...lines.map((each) => each.element)));
  const doubts = h("p", { class: "joker" });

  return {
    element: h("div", { class: "stack tight" }, framed.element, doubts, edits?.element),
    /** @param {Seat[]} seats */
    update(seats) {
      const strips = seats.map((seat, player) => ({ ...seat, player }));
      totals = seats.map(({ card }) => rules.total(card));
      for (const each of [names, ...lines]) each.update(strips);
      places.element.hidden = seats.length === 1;
      const mover = seats.findIndex((seat) => seat.moves);
      framed.update(strips.length, mover < 0 ? totals.indexOf(Math.max(...totals)) : mover);
      const doubtful = seats.flatMap(({ name, card }) =>
        rules
          .unearned(card)
          .map((cell) =>
            t("Check {box} of {name}: it does not fit the boxes that are filled.", { box: rules.titleOf(cell), name }),
          ),
      );
      tell(doubts, doubtful.join(" "));
    },
  };
}

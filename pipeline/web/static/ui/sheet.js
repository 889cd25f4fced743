// The score sheet: a row for each box, and a strip for each column of each player. Each cell is one button.
// Where a card has several columns, it shows one player at a time.

import { range } from "../engine/lists.js";
import { BONUS_ROLLS, EXTRA_BONUS } from "../engine/rules.js";
import { page } from "../io/page.js";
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
 * @property {number[]} [announceable] Those that may be announced now.
 *
 * @typedef {object} SheetActions
 * @property {(action: string) => void} play A score or an announcement.
 * @property {Editing} [editing] Without it, nothing can be corrected.
 * @property {(player: number) => void} [giveTurn]
 *
 * @typedef {Seat & { player: number, column: number, next: number[] }} Strip `next` has the boxes that an order allows.
 * @typedef {{ element: HTMLElement, update: (strip: Strip) => void }} Cell
 * @typedef {{ element: HTMLTableRowElement, update: (strips: Strip[]) => void }} Line
 */

/** @type {Record<string, string>} */
const ARROWS = { down: "↓", up: "↑" };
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
        const isAmongOthers = strips.some(({ player }) => player !== strips[place].player);
        cell.element.classList.toggle("moves", strips[place].moves && isAmongOthers);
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

/** @param {Rules} rules */
const columnsLine = ({ columns }) =>
  line("", "names", () => {
    const title = h("span");
    const rule = h("small");
    return {
      element: h("th", { scope: "col", class: "column" }, title, rule),
      update({ column }) {
        const { order, times } = columns[column];
        setText(title, columns[column].title);
        setText(rule, `${order ? ARROWS[order] : ""}${times > 1 ? `×${times}` : ""}`);
      },
    };
  });

/**
 * A row of what is written. A box offers the dice's points or an announcement if it can; any other opens for editing.
 * @param {Rules} rules
 * @param {number | string} row A box's place in its column, or EXTRA_BONUS or BONUS_ROLLS.
 * @param {SheetActions["play"]} play
 * @param {ReturnType<typeof editor> | undefined} edits
 */
function writtenLine(rules, row, play, edits) {
  const isBox = typeof row === "number";
  return line(isBox ? rules.rows[row].title : rules.titleOf(row), isBox ? "" : "sum", () => {
    let tap = () => {};
    const control = button("", () => tap(), { class: "cell" });
    return {
      element: h("td", {}, control),
      update({ player, name, card, column, outcomes, announceable = [], next }) {
        const box = isBox ? column * rules.rows.length + row : -1;
        const cell = isBox ? rules.boxes[box].name : row;
        const title = rules.titleOf(cell);
        const points = cell === BONUS_ROLLS ? rules.bonusRollsLeft(card) : card[cell];
        const announces = announceable.includes(box);
        const outcome = outcomes.get(box);

        let text = String(points ?? "");
        let label = `${t("{box} of {name}", { box: title, name })}: ${points ?? "–"}`;
        tap = () => edits?.open({ player, name, card, cell });
        if (outcome) {
          text = `+${gainText(outcome)}`;
          label = t("Write {points} in {box}", { points: gainText(outcome), box: title });
          tap = () => play(`score ${cell}`);
        }
        if (announces) {
          text = text || "!";
          label = t("Announce {box}", { box: title });
          tap = () => play(`announce ${cell}`);
        }
        setText(control, text);
        control.ariaLabel = label;
        control.hidden = !isBox && column > 0; // the card has one such cell
        control.disabled = !(outcome || announces || edits);
        control.classList.toggle("offer", Boolean(outcome) || announces);
        control.classList.toggle("announce", announces);
        control.classList.toggle("next", next.includes(box) && Boolean(rules.columns[column].order));
        control.classList.toggle("zero", outcome !== undefined && outcome.points + outcome.extra === 0);
      },
    };
  });
}

/** @param {Rules} rules @param {(row: number | string) => Line} written */
function linesOf(rules, written) {
  const { upper_bonuses, extra_bonus, spread } = rules.sent;
  /** @param {string} title @param {"upperTotal" | "bonus" | "spread" | "total"} which */
  const sums = (title, which, kind = "sum") =>
    sumLine(title, kind, ({ card, column }) => rules.sums(card, column)[which] ?? "");
  const thresholds = upper_bonuses.map((bonus) => bonus.threshold).join(", ");

  // An ordered column must show its boxes in their own order. Elsewhere the upper ones come first.
  const rows = [...rules.rows.keys()];
  if (rules.columns.length === 0)
    rows.sort((one, other) => Number(rules.rows[other].upper) - Number(rules.rows[one].upper));
  const lastUpper = upper_bonuses.length ? rows.findLast((row) => rules.rows[row].upper) : undefined;
  const boxes = rows.flatMap((row) => [
    written(row),
    ...(row === lastUpper
      ? [sums(t("Upper total"), "upperTotal"), sums(t("Bonus at {thresholds}", { thresholds }), "bonus")]
      : []),
    ...(spread && row === Math.max(...spread)
      ? [sums(t("Difference × {box}", { box: rules.rows[spread[2]].title }), "spread")]
      : []),
  ]);
  const extra = extra_bonus ? [written(EXTRA_BONUS)] : [];
  const total = sums(t("Total"), "total", "total");
  if (rules.columns.length) return [...boxes, total, ...extra];
  return [...boxes, ...extra, total, ...(rules.bonusRolls ? [written(BONUS_ROLLS)] : [])];
}

/** Everyone's totals, each a button that shows that player's card. It follows the turn. @param {Rules} rules @param {SheetActions["giveTurn"]} giveTurn */
function playerTabs(rules, giveTurn) {
  let shown = 0;
  let mover = 0;
  const row = h("div", { class: "row totals" });
  const tabs = pool(row, (player) => ({
    element: button("", () => {
      shown = player;
      page.update();
    }),
  }));
  const give = button("", () => giveTurn?.(shown));
  return {
    element: h("div", { class: "stack tight" }, row, give),
    /** Return the player to show. @param {Seat[]} seats */
    update(seats) {
      const moving = seats.findIndex((seat) => seat.moves);
      if (moving >= 0 && moving !== mover) {
        shown = moving;
        mover = moving;
      }
      shown = Math.min(shown, seats.length - 1);
      for (const [player, { element }] of tabs(seats.length).entries()) {
        setText(element, `${seats[player].name} ${rules.total(seats[player].card)}`);
        element.ariaPressed = String(player === shown);
      }
      give.hidden = !giveTurn || moving < 0 || shown === moving;
      setText(give, t("Give the turn to {name}", { name: seats[shown].name }));
      return shown;
    },
  };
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
  let count = 1;
  let shown = 1;
  let width = 0;

  /** @param {number} place */
  function reveal(place) {
    const least = (place + 1 - shown) * width;
    scroller.scrollLeft = Math.max(least, Math.min(scroller.scrollLeft, place * width));
    top.scrollLeft = scroller.scrollLeft;
  }

  function fit() {
    const room = scroller.clientWidth;
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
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
      count = columns;
      mover = toShow;
      refit();
    },
  };
}

/** @param {Rules} rules @param {SheetActions} actions */
export function sheet(rules, { play, editing, giveTurn }) {
  const edits = editing && editor(rules, editing);
  /** @type {number[]} */
  let totals = [];
  const tabs = rules.columns.length ? playerTabs(rules, giveTurn) : undefined;
  const names = tabs ? columnsLine(rules) : namesLine(giveTurn);
  const places = sumLine(
    t("Place"),
    "place",
    ({ player }) => 1 + totals.filter((each) => each > totals[player]).length,
  );
  const lines = [...linesOf(rules, (row) => writtenLine(rules, row, play, edits)), places];
  const framed = frame(h("thead", {}, names.element), h("tbody", {}, ...lines.map((each) => each.element)));
  const doubts = h("p", { class: "joker" });

  return {
    element: h("div", { class: "stack tight" }, tabs?.element, framed.element, doubts, edits?.element),
    /** @param {Seat[]} seats */
    update(seats) {
      const shown = tabs?.update(seats);
      const columns = range(rules.columns.length || 1);
      const strips = seats.flatMap((seat, player) => {
        const next = rules.fillable(seat.card);
        return player === (shown ?? player) ? columns.map((column) => ({ ...seat, player, column, next })) : [];
      });
      totals = seats.map(({ card }) => rules.total(card));
      for (const each of [names, ...lines]) each.update(strips);
      places.element.hidden = seats.length === 1 || Boolean(tabs);
      const mover = seats.findIndex((seat) => seat.moves);
      framed.update(strips.length, tabs ? 0 : mover < 0 ? totals.indexOf(Math.max(...totals)) : mover);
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

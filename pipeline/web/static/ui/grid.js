// A table of the score sheet: a line for each box or sum, and a strip for each column of each player that is shown.

import { announceAction, scoreAction } from "../engine/actions.js";
import { BONUS_ROLLS, EXTRA_BONUS } from "../engine/rules.js";
import { t } from "../text/messages.js";
import { button, h, pool, setText } from "./dom.js";
import { gainText } from "./ranking.js";

/** @import { Rules, Sums } from "../engine/rules.js" */
/** @import { Seat, SheetActions } from "./sheet.js" */

/**
 * @typedef {object} Place Where a strip is on the sheet, and what has been worked out for it.
 * @property {number} seat
 * @property {number} column
 * @property {Sums} sums
 * @property {number[]} next The boxes that their columns' orders allow.
 * @property {string[]} changed The cells that were last written in, or emptied.
 *
 * @typedef {Seat & Place} Strip
 * @typedef {{ element: HTMLTableCellElement, update: (strip: Strip) => void }} Cell
 * @typedef {{ title: string, kind: string, makeCell: () => Cell, spansTheCard?: boolean }} Line
 * @typedef {{ text: string, label: string, tap?: () => void }} Face What a box shows, and what a tap on it does.
 */

/** @type {Record<string, string>} */
const ARROWS = { down: "↓", up: "↑", outward: "↕", inward: "↓↑" };

/** @param {string} title @param {string} kind @param {(strip: Strip) => string | number} textOf @returns {Line} */
function sumLine(title, kind, textOf) {
  function makeCell() {
    const element = h("td");
    return { element, update: (/** @type {Strip} */ strip) => setText(element, textOf(strip)) };
  }
  return { title, kind, makeCell };
}

/** The upper total, with the bonus that it has earned or else what it needs. @param {Rules} rules @returns {Line} */
function upperLine(rules) {
  return sumLine(t("Bonus"), "sum upper", ({ sums: { upperTotal, bonus } }) => {
    const { threshold } = rules.sent.upper_bonuses[0];
    return bonus ? `${upperTotal} +${bonus}` : `${upperTotal}/${threshold}`;
  });
}

/** A cell offers an announcement or the dice's points if it can. Any other opens for editing. @param {Rules} rules @param {SheetActions} actions @param {Strip} strip @param {string} cell @returns {Face} */
function faceOf(rules, { play, edit }, { seat, name, card, outcomes, announceable }, cell) {
  const box = rules.boxNamed(cell);
  const title = rules.titleOf(cell);
  const outcome = outcomes?.get(box);
  const offered = outcome && `+${outcome.points}`;

  if (announceable?.includes(box)) {
    const tap = () => play(announceAction(rules.boxes[box]));
    return { text: offered ?? "!", label: t("Announce {box}", { box: title }), tap };
  }
  if (offered) {
    const tap = () => play(scoreAction(rules.boxes[box]));
    return { text: offered, label: t("Write {points} in {box}", { points: gainText(outcome), box: title }), tap };
  }
  const points = cell === BONUS_ROLLS ? rules.bonusRollsLeft(card) : card[cell];
  const named = name === t("You") ? title : t("{box} of {name}", { box: title, name });
  const label = `${named}: ${points ?? "–"}`;
  return { text: String(points ?? ""), label, tap: edit && (() => edit(seat, cell)) };
}

/** @param {Rules} rules @param {SheetActions} actions @param {(strip: Strip) => string} cellOf @returns {Cell} */
function writtenCell(rules, actions, cellOf) {
  /** @type {Face} */
  let face = { text: "", label: "" };
  let edit = () => {};
  const number = h("span");
  const marks = h("sup");
  const control = button([number, marks], () => face.tap?.(), { class: "cell" });
  control.addEventListener("contextmenu", (event) => {
    if (!actions.edit) return;
    event.preventDefault(); // a long press writes by hand, even where the dice are on offer
    edit();
  });

  /** @param {Strip} strip */
  function update(strip) {
    const cell = cellOf(strip);
    const box = rules.boxNamed(cell);
    const outcome = strip.outcomes?.get(box);
    const announces = Boolean(strip.announceable?.includes(box));
    const { isExtra, spendsBonusRoll } = strip.scores?.find((score) => score.box === cell) ?? {};
    face = faceOf(rules, actions, strip, cell);
    edit = () => actions.edit?.(strip.seat, cell);

    setText(number, face.text);
    setText(marks, `${isExtra || outcome?.extra ? "★" : ""}${spendsBonusRoll ? "↻" : ""}`);
    const notes = [isExtra && rules.titleOf(EXTRA_BONUS), spendsBonusRoll && t("Bonus roll spent")];
    control.ariaLabel = [face.label, ...notes].filter(Boolean).join(", ");
    control.ariaDisabled = face.tap ? null : "true"; // `disabled` would drop the focus
    control.tabIndex = face.tap ? 0 : -1;

    const classes = {
      filled: cell in strip.card,
      offer: Boolean(outcome) || announces,
      zero: outcome !== undefined && outcome.points + outcome.extra === 0,
      announce: announces,
      announced: strip.announced === cell,
      advised: strip.advised === cell,
      next: strip.next.includes(box) && Boolean(rules.columns[strip.column].order),
      changed: strip.changed.includes(cell) && cell in strip.card,
    };
    for (const [name, applies] of Object.entries(classes)) control.classList.toggle(name, applies);
  }

  return { element: h("td", {}, control), update };
}

/**
 * Return the sheet's lines in three parts: the upper section, the lower one, and the bonuses of the whole card.
 * @param {Rules} rules @param {SheetActions} actions
 */
export function linesOf(rules, actions) {
  const { upper_bonuses, extra_bonus } = rules.sent;

  /** @param {number} row @returns {Line[]} */
  function linesAt(row) {
    const cellOf = (/** @type {Strip} */ { column }) => rules.boxes[rules.boxAt(column, row)].name;
    const own = { title: rules.rows[row].title, kind: "box", makeCell: () => writtenCell(rules, actions, cellOf) };
    const endsTheSpread = rules.spreadTitle && row === Math.max(...(rules.sent.spread ?? []));
    return endsTheSpread ? [own, sumLine(rules.spreadTitle, "sum", ({ sums }) => sums.spread ?? "")] : [own];
  }

  /** @param {string} cell @returns {Line} */
  function bonusLine(cell) {
    const makeCell = () => writtenCell(rules, actions, () => cell);
    return { title: rules.titleOf(cell), kind: "sum", makeCell, spansTheCard: true };
  }

  // An ordered column must show its boxes in their own order. Elsewhere the upper ones come first.
  const rows = [...rules.rows.keys()];
  const isUpper = (/** @type {number} */ row) => rules.rows[row].upper;
  if (!rules.columns.some(({ order }) => order)) rows.sort((one, other) => +isUpper(other) - +isUpper(one));
  const cut = rows.findLastIndex(isUpper) + 1;
  const upper = rows.slice(0, cut).flatMap(linesAt);
  if (upper_bonuses.length > 0) upper.push(upperLine(rules));
  const lower = rows.slice(cut).flatMap(linesAt);

  const bonuses = [];
  if (extra_bonus) bonuses.push(bonusLine(EXTRA_BONUS));
  if (rules.bonusRolls) bonuses.push(bonusLine(BONUS_ROLLS));

  const totalOf = (/** @type {Strip} */ { card, sums }) => (rules.hasColumns ? sums.total : rules.total(card));
  return { upper, lower, bonuses, total: sumLine(t("Total"), "total", totalOf) };
}

/** @param {Rules} rules @param {Line} line */
function tableRow(rules, { title, kind, makeCell, spansTheCard }) {
  const heading = h("th", { scope: "row" }, title);
  const element = h("tr", { class: kind }, heading);
  const cells = pool(element, makeCell);

  // Where a line has one cell, its title is a part of it for a finger.
  heading.addEventListener("click", () => {
    const controls = element.querySelectorAll("td:not([hidden]) button");
    if (controls.length === 1 && controls[0] instanceof HTMLElement) controls[0].click();
  });

  return {
    element,
    /** @param {Strip[]} strips */
    update(strips) {
      const own = spansTheCard ? strips.filter(({ column }) => column === 0) : strips;
      for (const [place, cell] of cells(own.length).entries()) {
        cell.element.colSpan = spansTheCard ? rules.columns.length : 1;
        cell.element.classList.toggle("first", own[place].column === 0);
        cell.update(own[place]);
      }
    },
  };
}

/** @param {Rules} rules @returns {Line} */
function columnsLine({ columns }) {
  function makeCell() {
    const title = h("span");
    const rule = h("b");
    return {
      element: h("th", { scope: "col" }, title, " ", rule),
      /** @param {Strip} strip */
      update({ column }) {
        const { order, times } = columns[column];
        setText(title, columns[column].title);
        setText(rule, `${ARROWS[order ?? ""] ?? ""}${times > 1 ? `×${times}` : ""}`);
      },
    };
  }
  return { title: "", kind: "columns", makeCell };
}

/** @returns {Line} */
function namesLine() {
  function makeCell() {
    const element = h("th", { scope: "colgroup" });
    return {
      element,
      /** @param {Strip} strip */
      update({ name, moves }) {
        setText(element, name);
        element.classList.toggle("moves", moves);
      },
    };
  }
  return { title: "", kind: "names", makeCell, spansTheCard: true };
}

/** @param {Rules} rules @param {Line[]} lines */
export function grid(rules, lines) {
  const names = tableRow(rules, namesLine());
  const columns = tableRow(rules, columnsLine(rules));
  const rows = lines.map((line) => tableRow(rules, line));
  const head = h("thead", {}, names.element, rules.hasColumns && columns.element);
  const body = h("tbody", {}, ...rows.map((row) => row.element));

  return {
    element: h("table", { class: "scorecard" }, head, body),
    /** @param {Strip[]} strips @param {boolean} showsNames */
    update(strips, showsNames) {
      names.element.hidden = !showsNames;
      for (const row of [names, columns, ...rows]) row.update(strips);
    },
  };
}

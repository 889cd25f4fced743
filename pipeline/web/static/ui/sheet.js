// The score sheet, with a tab for each player. A phone shows one card, and follows the turn. A wide screen shows them all.

import { page } from "../io/page.js";
import { t } from "../text/messages.js";
import { signed } from "../text/words.js";
import { isWide } from "./board.js";
import { button, h, pool, redraw, setText } from "./dom.js";
import { grid, linesOf } from "./grid.js";
import { iconButton } from "./icons.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Card, Outcome } from "../engine/types.js" */
/** @import { Score } from "../state/card.js" */
/** @import { Line, Strip } from "./grid.js" */

/**
 * @typedef {object} Seat
 * @property {string} id It is another in each game.
 * @property {string} name
 * @property {Card} card
 * @property {boolean} moves Whether it is this player's turn.
 * @property {Score[]} [scores] For their marks.
 * @property {Map<number, Outcome>} [outcomes] The boxes that a tap puts the dice in.
 * @property {number[]} [announceable] Those that a tap announces.
 * @property {string} [announced]
 * @property {string} [advised] The box of the best play.
 * @property {string} [chance] Of winning.
 *
 * @typedef {object} SheetActions
 * @property {(action: string) => void} play A score or an announcement of the mover's.
 * @property {(seat: number, cell: string) => void} [edit] Without it, nothing can be written by hand.
 * @property {(seat: number) => void} [pick] Hears of a tap on a player's tab.
 *
 * @typedef {{ cells: string[], gain: number }} Change What was last written on one card.
 */

const MOST_UNEVEN = 9; // lines by which one half of a card may be longer than the other

/** Return the halves that stand side by side: the upper and the lower section, if those are about as long. @param {ReturnType<typeof linesOf>} lines */
function halvesOf({ upper, lower, bonuses, total }) {
  const left = upper.length <= lower.length ? [...upper, ...bonuses] : upper;
  const right = upper.length <= lower.length ? [...lower, total] : [...lower, ...bonuses, total];
  if (upper.length > 0 && lower.length > 0 && Math.abs(left.length - right.length) < MOST_UNEVEN) return [left, right];
  const all = [...upper, ...lower, ...bonuses, total];
  const middle = Math.ceil(all.length / 2);
  return [all.slice(0, middle), all.slice(middle)];
}

/** Return a function that is told the seats at each update, and says what last changed on each card. @param {Rules} rules */
function changeWatcher(rules) {
  /** @type {Map<string, Card>} */
  let cards = new Map();
  /** @type {Map<string, Change>} */
  const changes = new Map();

  return (/** @type {Seat[]} */ seats) => {
    for (const { id, card } of seats) {
      const before = cards.get(id) ?? card;
      const cells = Object.keys({ ...before, ...card }).filter((cell) => before[cell] !== card[cell]);
      if (cells.length > 0) changes.set(id, { cells, gain: rules.total(card) - rules.total(before) });
    }
    cards = new Map(seats.map(({ id, card }) => [id, card]));
    return seats.map(({ id }) => changes.get(id));
  };
}

/** @param {Rules} rules @param {() => void} pick */
function playerTab(rules, pick) {
  const name = h("span", { class: "name" });
  const total = h("b");
  const chance = h("small");
  const gain = h("span", { "aria-hidden": "true" });
  const element = button([name, " ", h("span", {}, total, " ", chance), gain], pick, { class: "tab" });

  return {
    element,
    /** @param {Seat} seat @param {boolean} isShown @param {Change} [change] */
    update(seat, isShown, change) {
      setText(name, seat.name);
      setText(total, rules.total(seat.card));
      setText(chance, seat.chance ?? "");
      redraw(
        gain,
        change,
        () => change && h("i", { class: change.gain < 0 ? "gain lost" : "gain" }, signed(change.gain, 0)),
      );
      element.ariaPressed = String(isShown);
      element.ariaCurrent = seat.moves ? "true" : null;
    },
  };
}

/** Scroll the sheet, and nothing else, so that a cell is in sight. @param {HTMLElement} scroller @param {Element | null} cell */
function reveal(scroller, cell) {
  const titles = cell?.closest("tr")?.firstElementChild;
  if (!cell || !titles) return;
  const { left, right } = cell.getBoundingClientRect();
  const start = titles.getBoundingClientRect().right;
  const end = scroller.getBoundingClientRect().right;
  if (left < start - 1 || right > end + 1) scroller.scrollLeft += left - start;
}

/** @param {Rules} rules @param {SheetActions} actions */
export function sheet(rules, actions) {
  const lines = linesOf(rules, actions);
  const { upper, lower, bonuses, total } = lines;
  const inOne = rules.hasColumns ? [...upper, ...lower, total, ...bonuses] : [...upper, ...lower, ...bonuses, total];
  const inHalves = rules.hasColumns ? [] : halvesOf(lines);
  const whole = grid(rules, inOne);
  const halves = inHalves.map((half) => grid(rules, half));
  const element = h("div", { class: "sheet" }, whole.element, ...halves.map((half) => half.element));
  element.addEventListener("focusin", ({ target }) => reveal(element, target instanceof Element ? target : null));

  const watch = changeWatcher(rules);
  let shown = 0;
  /** Until the player says, all the cards are shown on a wide screen and at the end. @type {boolean | undefined} */
  let wantsAll;
  let showsAll = false;
  let moment = "";
  let inSight = "";

  const tabRow = h("div", { class: "contents" });
  const tabs = pool(tabRow, (seat) =>
    playerTab(rules, () => {
      shown = seat;
      if (!isWide()) wantsAll = false;
      actions.pick?.(seat);
      page.update();
    }),
  );
  const allCards = iconButton("cards", t("All cards"), () => {
    wantsAll = !showsAll;
    page.update();
  });

  /** Whatever happens in the turn brings the mover's card back. @param {Seat[]} seats @param {unknown} turn */
  function follow(seats, turn) {
    const mover = seats.findIndex((seat) => seat.moves);
    const now = JSON.stringify([mover, seats[mover]?.id, turn]);
    if (now !== moment && mover >= 0) shown = mover;
    if (now !== moment && (mover < 0 || !showsAll || !wantsAll)) wantsAll = undefined;
    moment = now;
    shown = Math.min(shown, seats.length - 1);
    showsAll = seats.length > 1 && (isWide() || (wantsAll ?? (mover < 0 && !rules.hasColumns)));
  }

  /** @param {Seat} seat @param {number} place @param {Change} [change] @returns {Strip[]} */
  function stripsOf(seat, place, change) {
    const next = rules.fillable(seat.card);
    const changed = change?.cells ?? [];
    return rules.sums(seat.card).map((sums, column) => ({ ...seat, seat: place, column, sums, next, changed }));
  }

  /** @param {Strip[]} strips @param {boolean} showsNames */
  function draw(strips, showsNames) {
    const isHalved = halves.length > 0 && strips.length === 1;
    whole.element.hidden = isHalved;
    for (const half of halves) half.element.hidden = !isHalved;
    for (const each of isHalved ? halves : [whole]) each.update(strips, showsNames && !isHalved);

    const lengths = (isHalved ? inHalves : [inOne]).map((/** @type {Line[]} */ own) => own.length);
    element.classList.toggle("halves", isHalved);
    element.classList.toggle("has-names", showsNames && !isHalved);
    element.classList.toggle("has-columns", rules.hasColumns);
    element.style.setProperty("--lines", String(Math.max(...lengths)));
  }

  /** It scrolls only when there is something new to see, so that the other columns can be looked at. @param {Strip[]} strips */
  function bringIntoSight(strips) {
    const { advised, announced } = strips.find(({ moves }) => moves) ?? {};
    const now = JSON.stringify([shown, showsAll, advised, announced]);
    if (now === inSight) return;
    inSight = now;
    const name = whole.element.querySelectorAll(".names th[scope=colgroup]")[showsAll ? shown : 0];
    reveal(element, whole.element.querySelector(".advised, .announced") ?? (showsAll ? name : null));
  }

  return {
    element,
    tabs: h("div", { class: "contents" }, tabRow, allCards),

    /** @param {Seat[]} seats @param {unknown} turn It is another whenever something happens in the mover's turn. */
    update(seats, turn) {
      const changes = watch(seats);
      follow(seats, turn);
      for (const [place, tab] of tabs(seats.length).entries()) {
        tab.update(seats[place], !showsAll && place === shown, changes[place]);
      }
      allCards.hidden = seats.length === 1 || isWide();
      allCards.ariaPressed = String(showsAll);

      const strips = seats.flatMap((seat, place) =>
        showsAll || place === shown ? stripsOf(seat, place, changes[place]) : [],
      );
      draw(strips, seats.length > 1);
      bringIntoSight(strips);
    },
  };
}

// Writing in a cell of the sheet by hand: choosing its number, emptying it, or moving its score to another box.

import { BONUS_ROLLS } from "../engine/rules.js";
import { t } from "../text/messages.js";
import { button, h, note, row } from "./dom.js";
import { moved } from "./taps.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Card } from "../engine/types.js" */

/**
 * @typedef {object} Editing
 * @property {(player: number, cell: string, points: number | null) => void} write
 * @property {(player: number, from: string, to: string, points: number) => void} move
 * @property {(player: number, from: string, to: string) => number | undefined} pointsIfMoved
 *
 * @typedef {{ player: number, name: string, card: Card, cell: string }} Subject
 */

/** @param {Rules} rules @param {Editing} editing */
export function editor(rules, { write, move, pointsIfMoved }) {
  const body = h("div", { class: "panel" });
  const element = h("dialog", { class: "editor", "aria-labelledby": "editing" }, body);
  element.addEventListener("click", ({ target }) => target === element && element.close());

  /** @param {string} title @param {HTMLElement[]} content */
  function show(title, ...content) {
    const cancel = button(t("Cancel"), () => element.close());
    body.replaceChildren(h("div", { class: "row apart" }, h("h2", { id: "editing" }, title), cancel), ...content);
    if (!element.open) element.showModal();
    cancel.focus(); // so that no key writes anything by accident
    moved();
  }

  /** @param {() => void} action */
  function finish(action) {
    element.close();
    action();
    moved();
  }

  /** @param {number[]} choices @param {number | undefined} current @param {(points: number) => void} choose */
  function numbers(choices, current, choose) {
    const buttons = choices.map((points) =>
      button(points, () => finish(() => choose(points)), { "aria-pressed": String(points === current) }),
    );
    return h("div", { class: "numbers" }, buttons);
  }

  /** @param {Subject} subject */
  function askWhere({ player, name, card, cell }) {
    const empty = rules.boxes.filter((box) => !Object.hasOwn(card, box.name));
    // With columns, a score has most often gone to the right row of the wrong column.
    const isInItsRow = (/** @type {string} */ box) => Number(box.split(".").at(-1) === cell.split(".").at(-1));
    empty.sort((one, other) => isInItsRow(other.name) - isInItsRow(one.name));
    const buttons = empty.map(({ name: to, title, possible }) => {
      const points = pointsIfMoved(player, cell, to);
      const moveFor = (/** @type {number} */ chosen) => move(player, cell, to, chosen);
      if (points !== undefined) return button(`${title}: ${points}`, () => finish(() => moveFor(points)));
      return button(title, () =>
        show(t("{box} of {name}", { box: title, name }), numbers(possible, undefined, moveFor)),
      );
    });
    show(t("Move {box} to", { box: rules.titleOf(cell) }), h("div", { class: "places" }, buttons));
  }

  return {
    element,
    /** @param {Subject} subject */
    open(subject) {
      const { player, name, card, cell } = subject;
      const isBox = rules.boxNamed(cell) >= 0;
      const current = cell === BONUS_ROLLS ? rules.bonusRollsLeft(card) : card[cell];
      const isFilled = cell !== BONUS_ROLLS && Object.hasOwn(card, cell);
      const others = row(
        isFilled && isBox && !rules.isFull(card) && button(t("Move to"), () => askWhere(subject)),
        isFilled && button(t("Empty"), () => finish(() => write(player, cell, null))),
      );
      show(
        t("{box} of {name}", { box: rules.titleOf(cell), name }),
        numbers(rules.choicesFor(cell), current, (points) => write(player, cell, points)),
        isFilled ? others : note(isBox && t("This is a new score, so the turn passes on.")),
      );
    },
  };
}

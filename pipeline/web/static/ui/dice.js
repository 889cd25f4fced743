// Dice: as pictures, as a row to tap, and as a pad to type them on.

import { announcedBy, keptBy, scoredBy } from "../engine/actions.js";
import { range } from "../engine/lists.js";
import { rich, t } from "../text/messages.js";
import { button, h, redraw, setText, svg } from "./dom.js";
import { iconButton } from "./icons.js";

/** @import { Rules } from "../engine/rules.js" */

/** @typedef {keyof typeof CAPTIONS | ""} Caption */

const CAPTIONS = { keep: t("keep"), reroll: t("reroll"), held: t("held"), left: t("left"), rerolled: t("rerolled") };

// For each face, its pips in a grid of three by three. Face 0 is a die that is still to come.
const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face */
function drawDie(face) {
  const pips = PIPS[face].map((pip) =>
    svg("circle", { cx: 10 + 8 * (pip % 3), cy: 10 + 8 * Math.floor(pip / 3), r: 2.9 }),
  );
  const outline = svg("rect", { x: 1.5, y: 1.5, width: 33, height: 33, rx: 6 });
  return svg("svg", { class: face ? "die" : "die blank", viewBox: "0 0 36 36", "aria-hidden": "true" }, outline, pips);
}

const PICTURES = range(PIPS.length).map(drawDie);

/** @param {number} face */
const die = (face) => PICTURES[face].cloneNode(true);

/** @param {number[]} faces @param {number[]} [kept] The places of those that stand out. */
export function smallDice(faces, kept = []) {
  const element = h("span", { class: "small-dice", role: "img", "aria-label": faces.join(" ") }, faces.map(die));
  for (const place of kept) element.children[place].classList.add("kept");
  return element;
}

/** Return an action as people read it. @param {Rules} rules @param {string} action */
export function actionLabel(rules, action) {
  const kept = keptBy(action);
  return kept?.length ? rich("Keep {dice}", { dice: smallDice(kept) }) : [actionText(rules, action)];
}

/** The same with no pictures. @param {Rules} rules @param {string} action */
export function actionText(rules, action) {
  const kept = keptBy(action);
  const announced = announcedBy(action);
  if (announced) return t("Announce {box}", { box: rules.titleOf(announced) });
  if (kept === null) return t("Score {box}", { box: rules.titleOf(scoredBy(action) ?? "") });
  return kept.length ? t("Keep {dice}", { dice: kept.join(" ") }) : t("Reroll all");
}

/** What the button says that throws the dice again. @param {boolean} spendsBonusRoll @param {number} held */
export function rerollText(spendsBonusRoll, held) {
  if (spendsBonusRoll) return held ? t("Bonus roll: the rest") : t("Bonus roll: all");
  return held ? t("Reroll the rest") : t("Reroll all");
}

/** The dice on the table. Their captions are read out, and shown as a mark or, in the puzzle, as words. @param {number} count @param {(place: number) => void} ontap */
export function diceRow(count, ontap) {
  const dice = range(count).map((place) => {
    const picture = h("span", { class: "picture" });
    const caption = h("span", { class: "caption" });
    return { picture, caption, element: button([picture, caption], () => ontap(place), { class: false }) };
  });
  const buttons = dice.map((each) => each.element);
  return {
    element: h("div", { class: "dice thrown" }, buttons),
    /**
     * @param {{ faces: number[], tappable: boolean, held?: number[], captions?: Caption[] }} shown
     * `held` has places, and `captions` a word for each die.
     */
    update({ faces, tappable, held, captions = [] }) {
      for (const [place, { element, picture, caption }] of dice.entries()) {
        const face = faces[place] ?? 0;
        redraw(picture, face, () => die(face));
        const word = captions[place] ? CAPTIONS[captions[place]] : "";
        setText(caption, word);
        element.className = captions[place] ?? "";
        element.disabled = !(tappable && face);
        element.ariaLabel =
          `${t("Die {number}: {face}", { number: place + 1, face: face || t("empty") })} ${word}`.trim();
        element.ariaPressed = held ? String(held.includes(place)) : null;
      }
    },
  };
}

/** The six faces, and a key to take one back. @param {(face: number) => void} add @param {() => void} remove */
export function dicePad(add, remove) {
  const faces = [1, 2, 3, 4, 5, 6];
  const buttons = faces.map((face) =>
    button(die(face), () => add(face), { class: false, "aria-label": t("Add a {face}", { face }) }),
  );
  const back = iconButton("back", t("Remove the last die"), remove);
  return {
    element: h("div", { class: "dice pad" }, buttons, back),
    keys: { ...Object.fromEntries(faces.map((face) => [face, () => add(face)])), backspace: remove },
    /** @param {{ canAdd: boolean, canRemove: boolean }} allowed */
    update({ canAdd, canRemove }) {
      for (const each of buttons) each.disabled = !canAdd;
      back.disabled = !canRemove;
    },
  };
}

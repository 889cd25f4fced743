// What several views draw: dice, ranked options and the scorecard.

import { button, h, label, range, svg } from "./dom.js";
import { go, params } from "./state.js";

const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const die = (face) =>
  svg("svg", { class: face ? "die" : "die blank", viewBox: "0 0 36 36", "aria-hidden": "true" },
    svg("rect", { x: 1.5, y: 1.5, width: 33, height: 33, rx: 6 }),
    PIPS[face ?? 0].map((pip) => svg("circle", { cx: 10 + 8 * (pip % 3), cy: 10 + 8 * Math.floor(pip / 3), r: 2.9 })));

export const smallDice = (faces) =>
  h("span", { class: "small-dice", role: "img", "aria-label": faces.join(" ") }, faces.map(die));

// `marks` has a word for each die, which is both its caption and its class.
export const diceRow = (faces, count, marks, ontap) =>
  h("div", { class: "dice", id: "dice" }, range(count).map((i) =>
    h("button", {
      type: "button",
      class: marks[i],
      "data-key": `die ${i}`,
      "aria-label": `Die ${i + 1}: ${faces[i] ?? "empty"} ${marks[i] ?? ""}`.trim(),
      disabled: !faces[i] || !ontap,
      onclick: () => ontap(i),
    }, die(faces[i]), h("span", {}, marks[i]))));

export const playMarks = (play, count) =>
  range(count).map((i) => (play >= 0 && (play >> i) & 1 ? "reroll" : "keep"));

export const typedDice = (count) => [...(params().get("dice") ?? "").replace(/[^1-6]/g, "")].slice(0, count).map(Number);

// Dice that are tapped in, kept in the URL. A key works on the URL as it is then, so fast typing loses nothing.
export function diceEntry(count, marks) {
  const faces = typedDice(count);
  const edit = (change) => go({ dice: change(typedDice(count)).slice(0, count).join("") || null }, { replace: true });
  const add = (face) => () => edit((now) => [...now, face]);
  const pad = range(6).map((i) =>
    h("button", {
      type: "button", "data-key": `face ${i + 1}`, "aria-label": `Add a ${i + 1}`,
      "data-next": faces.length < count && i === 0, disabled: faces.length === count, onclick: add(i + 1),
    }, die(i + 1)));
  return {
    elements: [
      diceRow(faces, count, marks, (i) => edit((now) => now.filter((_, j) => j !== i))),
      h("div", { class: "dice pad" }, pad),
    ],
    clear: button("Clear", () => edit(() => []), { disabled: !faces.length }),
    keys: {
      ...Object.fromEntries(range(6).map((i) => [i + 1, add(i + 1)])),
      Backspace: () => edit((now) => now.slice(0, -1)),
    },
  };
}

export function actionLabel(action) {
  const [verb, ...rest] = action.split(" ");
  if (verb === "score") return `Score ${rest[0].replaceAll("_", " ")}`;
  return rest[0] === "none" ? "Reroll all" : ["Keep ", smallDice(rest.map(Number))];
}

// Each row has a `name`, a `value` and a `loss`, and `choose` if it can be tapped.
export function rankedList(rows, headings, format) {
  const most = Math.max(...rows.map((row) => row.loss)) || 1;
  return h("ol", { class: "options" },
    h("li", { class: "option head", "aria-hidden": "true" }, headings.map((text) => h("span", {}, text))),
    rows.map((row, i) => h("li", {},
      h(row.choose ? "button" : "div", {
        class: i ? "option" : "option top", "data-key": row.key, "data-next": !i && !!row.choose, onclick: row.choose,
      },
      h("span", {}, row.name),
      h("span", {}, format(row.value)),
      h("span", { class: "gap" }, h("i", { "width%": (100 * row.loss) / most }), i ? format(row.loss) : "best")))));
}

// `cell(box)` draws a box's points, and `extra` is the cell of the extra bonuses.
export function scorecard(card, cell, extra = card.extra) {
  const { threshold, bonus, extra_bonus } = card.rules;
  const row = (name, content, kind) =>
    h("tr", { class: kind }, h("th", { scope: "row" }, name), h("td", { class: "figure" }, content));
  const rows = (upper) => card.boxes.filter((box) => box.upper === upper).map((box) => row(label(box.box), cell(box)));
  const earned = card.upper_total >= threshold ? bonus : 0;
  return h("table", { class: "scorecard" }, h("tbody", {},
    rows(true),
    bonus > 0 && row(`Bonus (${card.upper_total} of ${threshold})`, earned, "sum"),
    rows(false),
    extra_bonus > 0 && row("Extra bonuses", extra, "sum"),
    row("Total", h("span", { id: "total" }, card.score + (card.over ? 0 : earned)), "total")));
}

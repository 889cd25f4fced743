// The adversary puzzle: which dice should be rerolled to hurt the most?

import { h, note, panel } from "./dom.js";
import { diceEntry, rankedList, smallDice, typedDice } from "./parts.js";
import { announce, api, go, params } from "./state.js";

const DICE = 5;
const FORMATIONS = ["Yahtzee", "Large straight", "Small straight", "Full house"];

export async function puzzle() {
  const scores = () => (params().get("scores") ?? "50,40,30,25").split(",");
  const dice = typedDice(DICE);
  let answer, error;
  if (dice.length === DICE) {
    answer = await api("adversary", { dice: dice.join(""), scores: scores().join(",") }).catch((problem) => void (error = problem));
  }
  if (answer) announce(`Reroll ${answer.options[0].faces.join(" ")}`);
  const entry = diceEntry(DICE, answer ? dice.map((_, i) => (answer.reroll.includes(i) ? "reroll" : "keep")) : []);
  const inputs = FORMATIONS.map((name, i) =>
    h("label", { class: "field" }, name, h("input", {
      type: "number", min: 0, max: 10000, value: scores()[i], "data-key": name,
      onchange: (event) => go({ scores: FORMATIONS.map((_, j) => (j === i ? event.target.value : scores()[j]) || 0).join(",") }),
    })));
  const rows = answer?.options.map((option) => ({
    name: [smallDice(option.faces), h("span", { class: "soft" }, ` no. ${option.reroll.map((i) => i + 1).join(", ")}`)],
    value: option.expected,
    loss: option.expected - answer.expected,
  }));
  return {
    element: h("div", { class: "columns" },
      h("div", { class: "stack" },
        panel(h("div", { class: "row apart" }, h("h2", {}, "The adversary puzzle"), entry.clear), entry.elements),
        answer && panel(
          h("h2", {}, `The adversary holds you to ${answer.exact}`),
          rankedList(rows, ["Dice to reroll", "Expected", "Gives away"], (x) => x.toFixed(2)))),
      panel(
        h("h2", {}, "What each formation scores"),
        note("An adversary picks two or more dice to reroll once. You then get the best formation that they make, or 0."),
        h("div", { class: "row" }, inputs))),
    keys: entry.keys,
    error,
  };
}

// The adversary puzzle: which dice should be rerolled to hurt the most?

import { api } from "../io/network.js";
import { Read } from "../io/reads.js";
import { linkedDice } from "../state/links.js";
import { Store } from "../state/store.js";
import { t } from "../text/messages.js";
import { fixed, listed } from "../text/words.js";
import { dicePad, diceRow, smallDice } from "../ui/dice.js";
import { button, h, note, panel, row, setField, setText } from "../ui/dom.js";
import { ranking } from "../ui/ranking.js";

/** @import { Context } from "../app.js" */
/** @import { View } from "../engine/types.js" */

/**
 * @typedef {{ dice: number[], scores: string[] }} Puzzle The scores are as they were typed.
 * @typedef {{ reroll: number[], faces: number[], expected: number }} Reroll
 * @typedef {Reroll & { exact: string, options: Reroll[] }} Solution
 */

const DICE = 5;
const SHOWN = 5;
const FORMATIONS = [t("Yahtzee"), t("Large straight"), t("Small straight"), t("Full house")];
const RULES = t(
  "An adversary picks two or more dice to reroll once. You then get the best formation that they make, or 0.",
);

/** @type {Store<Puzzle>} */
const store = new Store("puzzle", { dice: /** @type {number[]} */ ([]), scores: ["50", "40", "30", "25"] });

/** @param {(puzzle: Puzzle) => Partial<Puzzle>} changes */
const change = (changes) => store.act((now) => Object.assign(now, changes(now)) && { text: "" }, { quiet: true });

/** @param {string} typed An empty field is 0. */
const isScore = (typed) => /^\d*$/.test(typed) && Number(typed) <= 10_000;

/** @param {URLSearchParams} link */
function openLink(link) {
  if (!link.has("dice") && !link.has("scores")) return;
  const scores = (link.get("scores") ?? "50,40,30,25").split(",");
  change(() => ({
    dice: linkedDice(link, DICE),
    scores: FORMATIONS.map((_, index) => scores[index] ?? "0"),
  }));
}

/** @param {Context} context @returns {View} */
export function puzzle({ link }) {
  openLink(link);
  /** @type {Read<Solution>} */
  const read = new Read();

  const dice = diceRow(DICE, (place) => change((now) => ({ dice: now.dice.toSpliced(place, 1) })));
  const pad = dicePad(
    (face) => change((now) => ({ dice: [...now.dice, face].slice(0, DICE) })),
    () => change((now) => ({ dice: now.dice.slice(0, -1) })),
  );
  const clear = button(t("Clear"), () => change(() => ({ dice: [] })));
  const fields = FORMATIONS.map((_, index) => {
    const field = h("input", { type: "number", min: 0, max: 10_000 });
    field.addEventListener("input", () => change((now) => ({ scores: now.scores.with(index, field.value) })));
    return field;
  });
  const verdict = h("h2", { role: "status" });
  const list = ranking(SHOWN);
  const answer = panel(verdict, list.element);

  const faults = FORMATIONS.map(() => h("small", { class: "blunder" }));
  const labels = FORMATIONS.map((name, index) => h("label", { class: "field" }, name, fields[index], faults[index]));
  const top = h("div", { class: "row apart" }, h("h2", {}, t("The adversary puzzle")), clear);
  const question = panel(top, note(RULES), row(labels), dice.element, pad.element);

  const isComplete = () => store.now.dice.length === DICE && store.now.scores.every(isScore);

  /** @returns {import("../io/reads.js").Answer<Solution>} */
  function ask() {
    const asked = { dice: store.now.dice.join(""), scores: store.now.scores.map((score) => score || 0).join(",") };
    return isComplete() ? read.get(asked, () => api("adversary", asked)) : {};
  }

  return {
    element: h("div", { class: "sides puzzle" }, question, answer),
    keys: { ...pad.keys, u: () => store.undo() },
    refusal: () => ask().problem ?? "",
    update() {
      const faces = store.now.dice;
      const best = ask().value;
      const captions = best ? faces.map((_, place) => (best.reroll.includes(place) ? "reroll" : "keep")) : [];
      dice.update({ faces, tappable: true, captions });
      pad.update({ canAdd: faces.length < DICE, canRemove: faces.length > 0 });
      clear.disabled = faces.length === 0;
      for (const [index, field] of fields.entries()) {
        const typed = store.now.scores[index];
        setField(field, typed);
        field.ariaInvalid = String(!isScore(typed));
        setText(faults[index], isScore(typed) ? "" : t("A whole number from 0 to 10,000"));
      }

      answer.hidden = !isComplete() || Boolean(ask().problem);
      setText(verdict, best ? t("The adversary holds you to {points}", { points: best.exact }) : t("Working it out…"));
      const rows = (best?.options ?? []).map(({ reroll, faces: rerolled, expected }) => ({
        key: `${rerolled} ${reroll}`,
        label: () => [
          smallDice(rerolled),
          h(
            "span",
            { class: "soft" },
            " ",
            t("(in places {places})", { places: listed(reroll.map((i) => String(i + 1))) }),
          ),
        ],
        value: expected,
        loss: expected - (best?.expected ?? 0),
      }));
      list.update(rows, [t("Dice to reroll"), t("Expected"), t("Gives away")], (figure) => fixed(figure, 2));
    },
  };
}

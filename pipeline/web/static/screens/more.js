// The views that need a server, which a phone has no room to list among the others.

import { t } from "../text/messages.js";
import { h, note, panel } from "../ui/dom.js";

/** @import { Context } from "../app.js" */
/** @import { View } from "../engine/types.js" */

const OTHERS = [
  ["review", t("Review"), t("Grade a log that you have as a file.")],
  ["puzzle", t("Puzzle"), t("Which dice should an adversary make you reroll?")],
  ["scores", t("Scores"), t("How often the best play gets each score.")],
];

/** @param {Context} context @returns {View} */
export function more({ linkToView }) {
  const panels = OTHERS.map(([view, title, purpose]) => panel(h("h2", {}, linkToView(view, title)), note(purpose)));
  return { element: h("div", { class: "stack" }, panels), update() {} };
}

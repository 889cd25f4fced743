// What was last done to a game, in words.

import { t } from "../text/messages.js";
import { shownName } from "../text/words.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Said } from "../state/store.js" */

/** @param {Rules} rules @param {Said} said @returns {string} */
export function saidText(rules, said) {
  if (typeof said === "string") return said; // an earlier release saved the words themselves
  if ("undone" in said) return t("Undone: {what}", { what: saidText(rules, said.undone) });
  const { name = "", other = "", box = "", to = "", ...figures } = said.values ?? {};
  const names = { name: shownName(name), other: shownName(other) };
  const boxes = { box: rules.titleOf(box), to: rules.titleOf(to) };
  return t(said.text, { ...figures, ...names, ...boxes });
}

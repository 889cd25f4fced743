// What the advice is for: points, a target, winning, or nothing at all.

import { nameOf, setAim, setTarget } from "../../state/table.js";
import { rich, t } from "../../text/messages.js";
import { button, h, note, setField } from "../../ui/dom.js";
import { hasChances, playsToWin } from "./standings.js";

/** @import { Rules } from "../../engine/rules.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { Aim, Table } from "../../state/table.js" */

const NO_CHANCES = t(
  "Advice is only for points: a game with columns has too many cards for a target or a chance of winning.",
);

/** @type {[Aim, string][]} */
const AIMS = [
  ["points", t("For points")],
  ["win", t("To win")],
  ["off", t("Off")],
];

/** @param {Store<Table>} store @param {Rules} rules */
export function aimsPanel(store, rules) {
  const buttons = AIMS.map(([aim, text]) => button(text, () => store.act((table) => setAim(table, aim))));
  const target = h("input", { type: "number", min: 1, step: 1, placeholder: "–" });
  let owner = ""; // the id of the player whose target is being typed, since the turn may pass before it is read
  target.addEventListener("focus", () => {
    owner = store.now.players[store.now.turn].id;
  });
  target.addEventListener("change", () => {
    const points = target.valueAsNumber >= 1 ? Math.round(target.valueAsNumber) : null;
    const index = store.now.players.findIndex((player) => player.id === owner);
    store.act((table) => setTarget(table, index < 0 ? table.turn : index, points));
  });
  const aiming = h(
    "label",
    { class: "row middle soft" },
    rich("Aim for a score of {score} or more", { score: target }),
  );
  const aims = h("div", { class: "row middle", role: "group", "aria-label": t("Advice") }, note(t("Advice")), buttons);

  return {
    element: h("div", { class: "stack tight" }, aims, aiming, rules.columns.length > 0 && note(NO_CHANCES)),

    /** @param {Table} table */
    update(table) {
      const shown = table.aim === "win" && !playsToWin(rules, table) ? "points" : table.aim;
      for (const [index, [aim]] of AIMS.entries()) {
        buttons[index].ariaPressed = String(aim === shown && !(aim === "points" && table.players[table.turn].target));
        buttons[index].hidden = aim === "win" && !hasChances(rules, table);
      }
      aiming.hidden = shown !== "points" || !rules.hasChances;
      setField(target, String(table.players[table.turn].target ?? ""));
      target.ariaLabel = t("Target of {name}", { name: nameOf(table, table.turn) });
    },
  };
}

// What the advice is for: points, a target, winning, or nothing at all.

import { nameOf, setAim, setTarget, turnOf } from "../../state/table.js";
import { rich, t } from "../../text/messages.js";
import { button, h, setField } from "../../ui/dom.js";
import { hasChances, playsToWin } from "./standings.js";

/** @import { Rules } from "../../engine/rules.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { Aim, Table } from "../../state/table.js" */

/** @type {[Aim, string][]} */
const AIMS = [
  ["points", t("For points")],
  ["win", t("To win")],
  ["off", t("Off")],
];

/** @param {Store<Table>} store */
function targetField(store) {
  const field = h("input", { type: "number", min: 1, step: 1, placeholder: "–" });
  let owner = ""; // the id of the player whose target is being typed, since the turn may pass before it is read
  field.addEventListener("focus", () => {
    owner = store.now.players[turnOf(store.now)].id;
  });
  field.addEventListener("change", () => {
    const points = field.valueAsNumber >= 1 ? Math.round(field.valueAsNumber) : null;
    const seat = store.now.players.findIndex((player) => player.id === owner);
    store.act((table) => setTarget(table, seat < 0 ? turnOf(table) : seat, points));
  });
  return field;
}

/** @param {Store<Table>} store @param {Rules} rules */
export function aimsPanel(store, rules) {
  const buttons = AIMS.map(([aim, text]) => button(text, () => store.act((table) => setAim(table, aim))));
  const aims = h("div", { class: "row evenly", role: "group", "aria-label": t("Advice") }, buttons);
  const target = targetField(store);
  const aiming = h("label", { class: "row soft" }, rich("Aim for a score of {score} or more", { score: target }));

  return {
    element: h("div", { class: "stack tight" }, aims, aiming),

    /** @param {Table} table */
    update(table) {
      const mover = table.players[turnOf(table)];
      const shown = table.aim === "win" && !playsToWin(rules, table) ? "points" : table.aim;
      for (const [place, [aim]] of AIMS.entries()) {
        const hasGivenWay = aim === "points" && mover.target;
        buttons[place].ariaPressed = String(aim === shown && !hasGivenWay);
        buttons[place].hidden = aim === "win" && !hasChances(rules, table);
      }
      aiming.hidden = shown !== "points" || !rules.hasChances;
      setField(target, String(mover.target ?? ""));
      target.ariaLabel = t("Target of {name}", { name: nameOf(table, turnOf(table)) });
    },
  };
}

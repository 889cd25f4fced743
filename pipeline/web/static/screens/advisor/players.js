// Who is playing.

import { addPlayer, isOver, nameOf, passTurn, removePlayer, renamePlayer } from "../../state/table.js";
import { button, h, pool, setField } from "../../ui/dom.js";
import { moved } from "../../ui/taps.js";

/** @import { Rules } from "../../engine/rules.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { Table } from "../../state/table.js" */

const LONGEST_NAME = 24;

/** @param {Store<Table>} store @param {Rules} rules @param {number} index */
function playerLine(store, rules, index) {
  const name = h("input", { class: "name", maxlength: LONGEST_NAME, "aria-label": `Name of player ${index + 1}` });
  name.addEventListener("change", () => {
    store.act((table) => renamePlayer(table, index, name.value));
    name.value = nameOf(store.now, index); // the old one, if the new one was refused
  });
  const remove = button("Remove", () => store.act((table) => removePlayer(rules, table, index)) && moved());
  return {
    element: h("div", { class: "row" }, name, remove),
    /** @param {Table} table */
    update(table) {
      setField(name, nameOf(table, index));
      remove.hidden = table.players.length === 1;
      remove.ariaLabel = `Remove ${nameOf(table, index)}`;
    },
  };
}

/** @param {Store<Table>} store @param {Rules} rules */
export function playersPanel(store, rules) {
  const list = h("div", { class: "stack tight" });
  const lines = pool(list, (index) => playerLine(store, rules, index));

  const name = h("input", { class: "name", maxlength: LONGEST_NAME, placeholder: "Name", "aria-label": "New player" });
  const form = h("form", { class: "row" }, name, h("button", { class: "button" }, "Add"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!store.act((table) => addPlayer(rules, table, name.value))) return;
    name.value = "";
    moved();
  });
  const pass = button("Pass the turn", () => store.act((table) => passTurn(rules, table)) && moved());

  return {
    element: h("section", { class: "panel" }, h("h2", {}, "Players"), form, list, h("div", { class: "row" }, pass)),
    /** @param {Table} table */
    update(table) {
      for (const line of lines(table.players.length)) line.update(table);
      pass.hidden = table.players.length === 1 || isOver(rules, table);
    },
  };
}

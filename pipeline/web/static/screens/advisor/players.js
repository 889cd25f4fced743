// Who is playing.

import { addPlayer, nameOf, removePlayer, renamePlayer } from "../../state/table.js";
import { t } from "../../text/messages.js";
import { button, h, pool, setField } from "../../ui/dom.js";
import { moved } from "../../ui/taps.js";

/** @import { Rules } from "../../engine/rules.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { Table } from "../../state/table.js" */

const LONGEST_NAME = 24;

/** @param {Store<Table>} store @param {Rules} rules @param {number} index */
function playerLine(store, rules, index) {
  const name = h("input", {
    class: "name",
    maxlength: LONGEST_NAME,
    "aria-label": t("Name of player {seat}", { seat: index + 1 }),
  });
  name.addEventListener("change", () => {
    store.act((table) => renamePlayer(table, index, name.value));
    name.value = nameOf(store.now, index); // the old one, if the new one was refused
  });
  const remove = button(t("Remove"), () => store.act((table) => removePlayer(rules, table, index)) && moved());
  return {
    element: h("div", { class: "row" }, name, remove),
    /** @param {Table} table */
    update(table) {
      setField(name, nameOf(table, index));
      remove.hidden = table.players.length === 1;
      remove.ariaLabel = t("Remove {name}", { name: nameOf(table, index) });
    },
  };
}

/** @param {Store<Table>} store @param {Rules} rules */
export function playersPanel(store, rules) {
  const list = h("div", { class: "stack tight" });
  const lines = pool(list, (index) => playerLine(store, rules, index));

  const name = h("input", {
    class: "name",
    maxlength: LONGEST_NAME,
    placeholder: t("Name"),
    "aria-label": t("New player"),
  });
  const form = h("form", { class: "row" }, name, h("button", { class: "button" }, t("Add")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!store.act((table) => addPlayer(rules, table, name.value))) return;
    name.value = "";
    moved();
  });

  return {
    element: h("section", { class: "panel" }, h("h2", {}, t("Players")), form, list),
    /** @param {Table} table */
    update(table) {
      for (const line of lines(table.players.length)) line.update(table);
    },
  };
}

// Who is playing, and whether they want advice. The names of the last table are offered again.

import { load, save } from "../../io/storage.js";
import * as game from "../../state/table.js";
import { t } from "../../text/messages.js";
import { listed } from "../../text/words.js";
import { button, h, pool, setField, setText, tell } from "../../ui/dom.js";
import { iconButton } from "../../ui/icons.js";
import { modal } from "../../ui/modal.js";
import { moved } from "../../ui/taps.js";

/** @import { Rules } from "../../engine/rules.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { Table } from "../../state/table.js" */
/** @import { Saying } from "../../text/messages.js" */

const LONGEST_NAME = 24;

/** The names of the last table at which anything was scored, in any game. @returns {string[]} */
const lastNames = () => load("names") ?? [];

/** @param {Table} table */
function rememberNames(table) {
  const names = table.players.filter(({ name, isLinked }) => name && !isLinked).map(({ name }) => name);
  if (names.length > 0 && !game.isBlank(table) && String(names) !== String(lastNames())) save("names", names);
}

/** @param {string} label */
const nameField = (label) =>
  h("input", { class: "name", maxlength: LONGEST_NAME, autocapitalize: "words", "aria-label": label });

/** @param {Store<Table>} store @param {number} seat */
function playerLine(store, seat) {
  const name = nameField(t("Name of player {seat}", { seat: seat + 1 }));
  name.addEventListener("change", () => {
    store.act((table) => game.renamePlayer(table, seat, name.value));
    name.value = game.nameOf(store.now, seat); // the old one, if the new one was refused
  });
  const remove = iconButton("close", "", () => store.act((table) => game.removePlayer(table, seat)) && moved());

  return {
    element: h("div", { class: "row unbroken" }, name, remove),
    /** @param {Table} table */
    update(table) {
      setField(name, game.nameOf(table, seat));
      remove.hidden = table.players.length === 1;
      remove.ariaLabel = t("Remove {name}", { name: game.nameOf(table, seat) });
    },
  };
}

/** A button for each of the last table's names that is not here yet, and one for them all. @param {Store<Table>} store @param {Rules} rules */
function nameOffers(store, rules) {
  /** @type {string[][]} */
  let offers = [];
  const element = h("div", { class: "row" });
  const buttons = pool(element, (place) => ({ element: button("", () => add(offers[place])) }));

  /** @param {string[]} names */
  function add(names) {
    store.act((table) => names.map((name) => game.addPlayer(rules, table, name)).at(-1) ?? null);
    moved();
  }

  return {
    element,
    /** @param {Table} table */
    update({ players }) {
      const absent = lastNames().filter((name) => !players.some((player) => player.name === name));
      offers = absent.map((name) => [name]);
      if (absent.length > 1) offers.unshift(absent);
      for (const [place, each] of buttons(offers.length).entries()) setText(each.element, `+ ${listed(offers[place])}`);
      element.hidden = offers.length === 0;
    },
  };
}

/** @param {Store<Table>} store @param {Rules} rules */
export function playersDialog(store, rules) {
  const list = h("div", { class: "stack tight" });
  const lines = pool(list, (seat) => playerLine(store, seat));
  const offers = nameOffers(store, rules);
  const problem = h("p", { class: "blunder", role: "alert" });

  const name = nameField(t("New player"));
  name.placeholder = t("Name");
  const form = h("form", { class: "row unbroken" }, name, h("button", { class: "button" }, t("Add")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    addTyped();
    name.focus();
  });

  function addTyped() {
    const wasAdded = store.act((table) => game.addPlayer(rules, table, name.value));
    if (wasAdded) name.value = "";
    return wasAdded;
  }

  /** A name that is still in its field joins too. @param {(table: Table) => Saying | null} action */
  function start(action) {
    if (name.value.trim() && !addTyped()) return;
    dialog.close();
    store.act(action);
  }

  const withAdvice = (/** @type {Table} */ table) => (game.showsAdvice(table) ? null : game.setAim(table, "points"));
  const starts = h(
    "div",
    { class: "row unbroken evenly" },
    button(t("Just keep score"), () => start(game.fold), { class: "button main" }),
    button(t("With advice"), () => start(withAdvice), { class: "button main" }),
  );
  const dialog = modal(t("Players"), list, offers.element, form, problem, starts);

  return {
    element: dialog.element,

    open() {
      offers.update(store.now);
      dialog.open();
      if (offers.element.hidden) name.focus();
    },

    /** @param {Table} table */
    update(table) {
      rememberNames(table);
      const [first, ...others] = table.players;
      list.hidden = others.length === 0 && !first.name && game.isBlank(table);
      for (const line of lines(table.players.length)) line.update(table);
      offers.update(table);
      tell(problem, dialog.element.open ? store.refusal : "");
    },
  };
}

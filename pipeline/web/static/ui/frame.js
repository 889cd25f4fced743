// What is round every view: the header, the menu, and the notes that lie over the view.

import { CODES, chooseLanguage } from "../io/language.js";
import { page } from "../io/page.js";
import { hasUnsavedGames } from "../state/history.js";
import { language, t } from "../text/messages.js";
import { button, h, setText } from "./dom.js";
import { iconButton } from "./icons.js";
import { modal } from "./modal.js";
import { usesKeys } from "./taps.js";

/** @import { View } from "../engine/types.js" */
/** @import { Content } from "./dom.js" */

/** Each language is named in itself. @param {(problem: string) => void} refuse */
function languageChooser(refuse) {
  const names = CODES.map((code) => {
    const name = new Intl.DisplayNames(code, { type: "language" }).of(code);
    return h("option", { value: code, lang: code }, name);
  });
  const element = h("select", { id: "language", "aria-label": t("Language") }, names);
  element.value = language.code;

  element.addEventListener("change", async () => {
    history.replaceState({ isChoosingLanguage: usesKeys() }, ""); // which outlasts the reload
    const failure = hasUnsavedGames() || !page.canSave ? "unsaved" : await chooseLanguage(element.value);
    if (!failure) return;
    element.value = language.code;
    if (failure === "missing") refuse(t("That language is not on this device yet. It needs a network once."));
    else refuse(t("This browser does not let the page save your game."));
  });
  return element;
}

/**
 * @param {object} parts
 * @param {() => Content} parts.links To the views. A wide screen has them in the header, and a phone in the menu.
 * @param {HTMLElement} parts.chooser Of the game.
 * @param {Content} parts.status
 * @param {(problem: string) => void} parts.refuse
 */
export function header({ links, chooser, status, refuse }) {
  /** @type {View | undefined} */
  let shown;
  const nav = () => h("nav", { "aria-label": t("Views") }, links());

  const ownItems = h("div");
  const languages = languageChooser(refuse);
  const menu = modal("rollbook", nav(), chooser, ownItems, languages, status);
  menu.element.id = "menu";

  const heading = h("h1");
  const game = button("", menu.open, { class: "game", tabindex: -1 });
  const undo = iconButton("undo", t("Undo"), () => shown?.store?.undo());
  undo.hidden = true;
  const opener = iconButton("menu", t("Menu"), menu.open);
  const titles = h("div", { class: "titles" }, heading, game);

  return {
    element: h("header", {}, opener, titles, nav(), undo, menu.element),

    /** Somebody who goes through the languages by the arrow keys stays in the list, though the page starts anew. */
    resume() {
      if (!history.state?.isChoosingLanguage) return;
      history.replaceState(null, "");
      opener.focus();
      menu.open();
      languages.focus();
    },

    /** @param {View | undefined} view @param {string} viewTitle @param {string} gameTitle */
    update(view, viewTitle, gameTitle) {
      if (view !== shown) ownItems.replaceChildren(view?.menu ?? "");
      shown = view;
      ownItems.hidden = !view?.menu;
      setText(heading, view?.heading?.() ?? viewTitle);
      setText(game, gameTitle);
      undo.hidden = !view?.store;
      undo.disabled = !view?.store?.past.length;
    },
  };
}

/** The note of what has gone wrong. Once closed, it stays so until something else has. @param {() => void} onclose */
export function errorBanner(onclose) {
  let dismissed = "";
  const problem = h("span");
  const closer = button(t("Close"), () => {
    dismissed = problem.textContent ?? "";
    onclose();
    page.update();
  });
  const element = h("div", { id: "error", role: "alert", hidden: true }, problem, closer);

  return {
    element,
    /** @param {string} wrong */
    update(wrong) {
      if (!wrong) dismissed = "";
      setText(problem, wrong);
      element.hidden = wrong === dismissed;
    },
  };
}

/** If a control that had the focus has gone, give that to the view's foremost one. @param {Element | null} before */
export function keepTheFocus(before) {
  const isThere = (/** @type {Element} */ control) =>
    control.getClientRects().length > 0 && !control.matches(":disabled");
  const now = document.activeElement;
  const isLost = before && before !== document.body && (!now || now === document.body || !isThere(now));
  if (!isLost || !usesKeys()) return;

  const scope = document.querySelector("dialog[open]") ?? document.querySelector("main");
  for (const selector of [".best-play", ".main", ".pad button", ".thrown button", "button"]) {
    const control = [...(scope?.querySelectorAll(selector) ?? [])].find(isThere);
    if (control instanceof HTMLElement) return control.focus();
  }
}

// The frame that the Advisor, Play and Practice share. A whole turn is on one screen: the sheet takes what room the
// players above it and the dice below it leave. A wide screen has the dice beside the sheet.

import { page } from "../io/page.js";
import { h, redraw, setText } from "./dom.js";
import { iconButton } from "./icons.js";
import { modal } from "./modal.js";

/** @import { Content } from "./dom.js" */

const WIDE = matchMedia("(min-width: 52rem), (min-width: 36rem) and (orientation: landscape)"); // as in style.css
WIDE.addEventListener("change", () => page.update());

export const isWide = () => WIDE.matches;

/** @param {{ top: Content, sheet: Content, foot: Content, hidden?: Content }} parts The last are its dialogs. */
export function board({ top, sheet, foot, hidden }) {
  const above = h("div", { class: "top" }, top);
  const below = h("div", { class: "foot" }, foot);
  return h("div", { class: "board" }, above, sheet, below, hidden);
}

/**
 * What there is room for only on a wide screen. On a phone it opens over the sheet.
 * @param {string} title @param {Content[]} content
 */
export function foldout(title, ...content) {
  const body = h("div", { class: "stack tight" }, ...content);
  const dialog = modal(title);
  const inline = h("div", { class: "foldout" });

  function open() {
    if (isWide()) return;
    dialog.open();
    page.update();
  }

  const opener = iconButton("more", title, open);
  return {
    opener,
    element: h("div", { class: "contents" }, inline, dialog.element),
    open,
    close: () => dialog.element.close(),

    /** @param {boolean} [isWanted] */
    update(isWanted = true) {
      const parent = isWide() ? inline : dialog.body;
      if (body.parentElement !== parent) parent.append(body);
      if (isWide() || !isWanted) dialog.element.close();
      inline.hidden = !isWide() || !isWanted;
      opener.hidden = isWide() || !isWanted;
    },
  };
}

/**
 * The line above the dice. It has either some words, or the best play as a button.
 * @param {() => void} playBest @param {Content} [opener] That of the foldout which says more.
 */
export function coachLine(playBest, opener) {
  const words = h("p", { class: "words", role: "status" });
  const play = h("span");
  const reason = h("small");
  const best = h("button", { type: "button", class: "best-play" }, play, " ", reason);
  best.addEventListener("click", playBest);

  return {
    element: h("div", { class: "line" }, words, best, opener),
    best,

    /** @param {unknown} key It changes when the content does. @param {() => Content} draw @param {string} [grade] */
    say(key, draw, grade = "") {
      redraw(words, key, draw);
      words.className = `words ${grade}`;
      words.hidden = false;
      best.hidden = true;
    },

    /** @param {string} key @param {() => Content} draw @param {string} why */
    offer(key, draw, why) {
      redraw(play, key, draw);
      setText(reason, why);
      words.hidden = true;
      best.hidden = false;
    },
  };
}

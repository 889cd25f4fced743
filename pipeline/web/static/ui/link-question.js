// What is said of a link that cannot be opened, or that would replace a game in progress.

import { Refusal } from "../engine/refusal.js";
import { page } from "../io/page.js";
import { t } from "../text/messages.js";
import { button, h, row } from "./dom.js";

/** Return why a link cannot be opened, in the words for that. @param {unknown} error */
export function linkRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  return `${t("The link cannot be opened, so your own game is shown.")} ${error.message}`;
}

/** Return a panel that asks before a link replaces a game. It shows once `ask` is called. */
export function linkQuestion() {
  let open = () => {};

  /** @param {boolean} yes */
  function answer(yes) {
    element.hidden = true;
    if (yes) open();
    page.update();
  }

  const buttons = row(
    button(t("Keep my game"), () => answer(false), { class: "button main" }),
    button(t("Open the link"), () => answer(true)),
  );
  const question = h("p", {}, t("This link has another game. Should it replace the one that you are playing?"));
  const element = h("section", { class: "panel question", hidden: true }, question, buttons);
  return {
    element,
    /** @param {() => void} opening */
    ask(opening) {
      open = opening;
      element.hidden = false;
    },
  };
}

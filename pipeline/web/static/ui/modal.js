// What opens over a view: at the foot of a phone, under the thumb, and in the middle of a wide screen.

import { t } from "../text/messages.js";
import { h, setText } from "./dom.js";
import { iconButton } from "./icons.js";
import { moved } from "./taps.js";

/** @import { Content } from "./dom.js" */

export function closeModals() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {string} title @param {Content[]} content */
export function modal(title, ...content) {
  const heading = h("h2", {}, title);
  const body = h("div", { class: "stack tight" }, ...content);
  const closer = iconButton("close", t("Close"), close);
  const top = h("div", { class: "row apart unbroken" }, heading, closer);
  const element = h("dialog", { "aria-label": title }, h("div", { class: "panel" }, top, body));
  element.addEventListener("click", ({ target }) => target === element && close());

  function close() {
    element.close();
    moved();
  }

  function open() {
    if (!element.open) {
      closeModals();
      element.showModal();
    }
    closer.focus(); // so that no key writes anything by accident
    moved();
  }

  return {
    element,
    body,
    open,
    close,

    /** Open it with other content. @param {string} newTitle @param {Content[]} newContent */
    show(newTitle, ...newContent) {
      setText(heading, newTitle);
      element.ariaLabel = newTitle;
      body.replaceChildren(...h("div", {}, ...newContent).childNodes);
      open();
    },
  };
}

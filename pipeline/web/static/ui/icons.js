// The page's few icons. They are drawn, since a phone's fonts may lack such signs or show them as emoji.

import { button, svg } from "./dom.js";

const PATHS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  undo: "M9 14 4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
  more: "m9 6 6 6-6 6",
  fold: "m6 9 6 6 6-6",
  close: "M6 6l12 12M18 6 6 18",
  add: "M12 5v14M5 12h14",
  cards: "M4 5h16v14H4zM4 10h16M9.5 5v14M14.5 5v14",
  back: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
};

/** @param {keyof typeof PATHS} name @param {string} label @param {() => void} onclick */
export function iconButton(name, label, onclick) {
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
  return button(icon, onclick, { class: "icon", "aria-label": label, title: label });
}

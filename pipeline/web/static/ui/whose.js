// Whose history Progress and Practice are about.

import { page } from "../io/page.js";
import { load, save } from "../io/storage.js";
import { historyOf, SOMEBODY } from "../state/history.js";
import { h, redraw } from "./dom.js";

/** @import { Rules } from "../engine/rules.js" */

/** @type {string | null} */
let chosen = load("player");

/** @param {Rules} rules */
export function playerChooser(rules) {
  const element = h("select", { "aria-label": "Player" });
  element.addEventListener("change", () => {
    chosen = element.value;
    save("player", chosen);
    page.update();
  });

  return {
    element,

    /** Return the player: the one who was chosen, or else the one who played last. */
    update() {
      const { players } = historyOf(rules);
      redraw(element, JSON.stringify(players), () => players.map((name) => h("option", { value: name }, name)));
      const player = players.find((name) => name === chosen) ?? players[0] ?? SOMEBODY;
      element.value = player;
      element.hidden = players.length < 2;
      return player;
    },
  };
}

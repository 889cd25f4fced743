// Whose history Progress and Practice are about.

import { page } from "../io/page.js";
import { load, save } from "../io/storage.js";
import { historyOf } from "../state/history.js";
import { t } from "../text/messages.js";
import { SOMEBODY, shownName } from "../text/words.js";
import { h, redraw } from "./dom.js";

/** @import { Rules } from "../engine/rules.js" */

/** @type {string | null} */
let chosen = load("player");

/** @param {string} player */
export function choosePlayer(player) {
  chosen = player;
  save("player", player);
}

/** It always shows, so that nobody takes another's figures for their own. @param {Rules} rules */
export function playerChooser(rules) {
  const element = h("select", { "aria-label": t("Player") });
  element.addEventListener("change", () => {
    choosePlayer(element.value);
    page.update();
  });
  return {
    element,
    /** Return the player: the one who was chosen, or else the one who played last. */
    update() {
      const { players } = historyOf(rules);
      const player = players.find((name) => name === chosen) ?? players[0] ?? SOMEBODY;
      const names = players.length ? players : [player];
      redraw(element, JSON.stringify(names), () => names.map((name) => h("option", { value: name }, shownName(name))));
      element.value = player;
      return player;
    },
  };
}

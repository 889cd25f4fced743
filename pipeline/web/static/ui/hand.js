// Dice that have been thrown for the player, who holds some and rerolls the others. Play and Practice share this.

import { range } from "../engine/lists.js";
import { keepAction } from "../engine/rules.js";
import { diceRow, rerollText } from "./dice.js";
import { button, h, setText, tell } from "./dom.js";
import { jokerText } from "./sheet.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Position } from "../engine/types.js" */

/** @param {Rules} rules @param {{ hold: (places: number[], what: string) => void, play: (action: string) => void }} actions */
export function hand(rules, { hold, play }) {
  /** What is shown, while a keep can be made from it. @type {{ faces: number[], held: number[] } | null} */
  let live = null;

  /** @param {number} place */
  function toggle(place) {
    if (!live) return;
    const wasHeld = live.held.includes(place);
    const places = wasHeld ? live.held.filter((other) => other !== place) : [...live.held, place];
    hold(places, `a ${live.faces[place]} was ${wasHeld ? "let go" : "held"}`);
  }

  function rerollOthers() {
    const { faces, held } = live ?? {};
    if (faces && held && held.length < rules.dice) play(keepAction(held.map((place) => faces[place])));
  }

  const [dice, joker] = [diceRow(rules.dice, toggle), h("p", { class: "joker" })];
  const reroll = button("Reroll all", rerollOthers, { class: "button main", hidden: rules.sent.adversary });

  return {
    element: h("div", { class: "stack tight" }, dice.element, h("div", { class: "row middle" }, reroll), joker),
    keys: {
      ...Object.fromEntries(range(rules.dice).map((place) => [place + 1, () => toggle(place)])),
      r: rerollOthers,
    },

    /** @param {Position} position @param {number[]} places Those that are held. @param {{ isLive: boolean, captions?: string[] }} how */
    update({ card, dice: faces, rerolls }, places, { isLive, captions }) {
      const held = rerolls ? places : [];
      live = isLive && rerolls > 0 && faces.length > 0 ? { faces, held } : null;
      const words = captions ?? faces.map((_, place) => (held.includes(place) ? "held" : ""));
      dice.update({ faces, tappable: rerolls > 0, held, captions: words });
      reroll.disabled = rerolls === 0 || held.length >= rules.dice;
      setText(reroll, rerollText(rules.keepSpendsBonusRoll(card, rerolls), held.length));
      tell(joker, jokerText(rules, card, faces, rules.outcomes(card, faces, rerolls)));
    },
  };
}

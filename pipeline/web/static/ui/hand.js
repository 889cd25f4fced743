// Dice that have been thrown for the player, who holds some and rerolls the others. Play and Practice share this.

import { keepAction } from "../engine/actions.js";
import { range } from "../engine/lists.js";
import { saying, t } from "../text/messages.js";
import { diceRow, rerollText } from "./dice.js";
import { button, h, setText, tell } from "./dom.js";
import { noticeText } from "./ranking.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Position } from "../engine/types.js" */
/** @import { Saying } from "../text/messages.js" */
/** @import { Caption } from "./dice.js" */

const MOST_LISTED = 20; // open boxes; the sheet shows them all

/** Count the rerolls that are left, without a bonus roll. @param {Rules} rules @param {Pick<Position, "card" | "rerolls">} position */
export function ownRerolls(rules, { card, rerolls }) {
  return rules.bonusRollsLeft(card) ? Math.max(0, rerolls - 1) : rerolls;
}

/** @param {Rules} rules @param {Pick<Position, "card" | "rerolls">} position */
export function rerollsLeftText(rules, position) {
  if (position.rerolls === 0 && rules.bonusRollsLeft(position.card) > 0) return t("Bonus roll spent");
  return t("{count, plural, one {# reroll left} other {# rerolls left}}", { count: ownRerolls(rules, position) });
}

/** @param {Rules} rules @param {Position} position */
export const rerollsText = (rules, position) => `${rerollsLeftText(rules, position)}.`;

/** @param {Rules} rules @param {Position["card"]} card */
export function openText(rules, card) {
  const open = rules.boxes.filter((box) => !(box.name in card)).map((box) => box.title);
  if (open.length === rules.boxes.length) return t("Every box is open.");
  return open.length <= MOST_LISTED ? t("Open: {boxes}.", { boxes: open.join(", ") }) : "";
}

/** @param {Rules} rules @param {{ hold: (places: number[], what: Saying) => void, play: (action: string) => void }} actions */
export function hand(rules, { hold, play }) {
  /** What is shown, while a keep can be made from it. @type {{ faces: number[], held: number[] } | null} */
  let live = null;

  /** @param {number} place */
  function toggle(place) {
    if (!live) return;
    const { held, faces } = live;
    const face = faces[place];
    if (!held.includes(place)) return hold([...held, place], saying("A {face} was held.", { face }));
    hold(
      held.filter((other) => other !== place),
      saying("A {face} was let go.", { face }),
    );
  }

  function rerollOthers() {
    const { faces, held } = live ?? {};
    if (faces && held && held.length < rules.dice) play(keepAction(held.map((place) => faces[place])));
  }

  const dice = diceRow(rules.dice, toggle);
  const notice = h("p", { class: "notice" });
  const reroll = button("", rerollOthers, { class: "button reroll", hidden: rules.sent.adversary });
  return {
    element: h("div", { class: "tray" }, notice, h("div", { class: "row unbroken" }, dice.element, reroll)),
    reroll,
    keys: {
      ...Object.fromEntries(range(rules.dice).map((place) => [place + 1, () => toggle(place)])),
      r: rerollOthers,
    },
    /** @param {Position} position @param {number[]} places Those that are held. @param {{ isLive: boolean, captions?: Caption[] }} how */
    update(position, places, { isLive, captions }) {
      const { card, dice: faces, rerolls } = position;
      const held = rerolls ? places : [];
      const spends = rules.keepSpendsBonusRoll(card, rerolls);
      live = isLive && rules.mayReroll(position) && faces.length > 0 ? { faces, held } : null;
      const words = captions ?? faces.map((_, place) => (held.includes(place) ? "held" : ""));
      dice.update({ faces, tappable: rerolls > 0, held, captions: words });
      reroll.disabled = rerolls === 0 || held.length >= rules.dice || rules.mustAnnounce(position);
      reroll.classList.toggle("main", !spends);
      setText(reroll, rerollText(spends, held.length));
      tell(notice, noticeText(rules, position));
    },
  };
}

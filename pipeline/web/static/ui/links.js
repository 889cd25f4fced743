// A table as a link, and the question of whether a link may replace a game in progress.

import { cardText, readCells } from "../engine/card-text.js";
import { range } from "../engine/lists.js";
import { Refusal } from "../engine/refusal.js";
import { query } from "../io/network.js";
import { page } from "../io/page.js";
import { newPlayer, newTable, startTurn } from "../state/table.js";
import { t } from "../text/messages.js";
import { button, h, row } from "./dom.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Table } from "../state/table.js" */

const TABLE_PARAMETERS = ["name", "card", "start", "player", "dice", "rerolls", "target"];

/** @param {Rules} rules @param {Table} table */
export function linkTo(rules, table) {
  const { players, turn, dice, rerolls } = table;
  return `?${query({
    game: rules.game,
    name: players.map((player) => player.name),
    card: players.map((player) => cardText(player.card)),
    start: rules.sent.save_rerolls ? players.map((player) => String(rules.rerolls + player.saved)) : null,
    player: turn,
    dice: dice.join(""),
    rerolls,
    announced: table.announced ?? null,
    hand: table.hand === undefined ? null : String(table.hand),
    target: players[turn].target,
    aim: table.aim === "win" ? "win" : null,
  })}`;
}

/** Return the faces in an address. @param {URLSearchParams} link @param {number} most */
export const linkedDice = (link, most) => ((link.get("dice") ?? "").match(/[1-6]/g) ?? []).slice(0, most).map(Number);

/** Return a whole number from an address, or else the nearest allowed. @param {string | null} text @param {number} most */
const within = (text, most) => Math.max(0, Math.min(Number.parseInt(text ?? "", 10) || 0, most));

/** Return the table that a link describes, if it describes one. @param {Rules} rules @param {URLSearchParams} link */
export function linkedTable(rules, link) {
  if (!TABLE_PARAMETERS.some((name) => link.has(name))) return null;
  const [names, cards, starts] = ["name", "card", "start"].map((name) => link.getAll(name));
  const players = range(Math.max(1, names.length, cards.length)).map((index) => {
    const card = readCells(rules, cards[index] ?? "");
    const saved = within(String(Number(starts[index]) - rules.rerolls), rules.mostSaved(card));
    const name = names[index] === `Player ${index + 1}` ? "" : (names[index] ?? ""); // older links spell that out
    return { ...newPlayer(rules, name, card), saved, isLinked: rules.filled(card).length > 0 };
  });
  const turn = within(link.get("player"), players.length - 1);
  players[turn].target = within(link.get("target"), Number.MAX_SAFE_INTEGER) || null;

  const table = newTable(rules, players, turn);
  if (link.get("aim") === "win") table.aim = "win";
  if (rules.isFull(players[turn].card)) {
    startTurn(rules, table, turn);
  } else {
    table.dice = linkedDice(link, rules.dice);
    const most = rules.turnRerolls(players[turn].card) + rules.mostSaved(players[turn].card);
    if (link.has("rerolls")) table.rerolls = within(link.get("rerolls"), most);
    if (link.has("hand")) table.hand = link.get("hand") === "true";
    table.announced = linkedAnnouncement(rules, players[turn].card, link.get("announced"));
  }
  return table;
}

/** @param {Rules} rules @param {Table["players"][number]["card"]} card @param {string | null} box */
function linkedAnnouncement(rules, card, box) {
  if (!box) return undefined;
  if (rules.announceable(card).includes(rules.boxNamed(box))) return box;
  throw new Refusal(t("{box} cannot be announced.", { box }));
}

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

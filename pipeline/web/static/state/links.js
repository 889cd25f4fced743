// A table as a link. It holds the cards and the dice, but not how the scores came about.

import { cardText, readCard, readCells } from "../engine/card-text.js";
import { range, sum } from "../engine/lists.js";
import { Refusal } from "../engine/refusal.js";
import { query } from "../io/network.js";
import { t } from "../text/messages.js";
import { cardOf } from "./card.js";
import { cardAt, firstGiven, isOver, newPlayer, newTable, turnOf } from "./table.js";
import { positionOf, wholeTurn } from "./tray.js";

/** @import { Rules } from "../engine/rules.js" */
/** @import { Player, Table } from "./table.js" */

const TABLE_PARAMETERS = ["name", "card", "start", "player", "dice", "rerolls", "target"];

/** @param {Rules} rules @param {Table} table */
export function linkTo(rules, table) {
  const { players, tray } = table;
  const announcer = players.findIndex(({ id }) => id === tray.announcement?.player);
  const seat = announcer < 0 ? turnOf(table) : announcer;
  const { rerolls, announced } = positionOf(rules, table, seat);
  return `?${query({
    game: rules.game,
    name: players.map((player) => player.name),
    card: players.map((player) => cardText(cardOf(rules, player))),
    start: rules.sent.save_rerolls ? players.map((player) => String(rules.rerolls + player.saved)) : null,
    target: players.some(({ target }) => target) ? players.map(({ target }) => String(target ?? "")) : null,
    player: seat,
    first: table.first === firstGiven(table, seat) ? null : table.first,
    dice: tray.dice.join(""),
    kept: tray.kept || null,
    held: sum(tray.held.map((place) => 1 << place)) || null,
    rerolls,
    announced: announced ?? null,
    hand: tray.hand === undefined ? null : String(tray.hand),
    aim: table.aim === "points" ? null : table.aim,
    tray: table.isFolded ? "folded" : null,
  })}`;
}

/** Return the faces in an address. @param {URLSearchParams} link @param {number} most */
export function linkedDice(link, most) {
  const faces = (link.get("dice") ?? "").match(/[1-6]/g) ?? [];
  return faces.slice(0, most).map(Number);
}

/** Return the places of the dice that an address holds, which it has as bits. @param {URLSearchParams} link @param {number} count */
export const linkedHolds = (link, count) => range(count).filter((place) => Number(link.get("held")) & (1 << place));

/** Return a whole number from an address, or else the nearest allowed. @param {string | null | undefined} text @param {number} most */
const within = (text, most) => Math.max(0, Math.min(Number.parseInt(text ?? "", 10) || 0, most));

/** Return the table that a link describes, if it describes one. @param {Rules} rules @param {URLSearchParams} link */
export function linkedTable(rules, link) {
  if (!TABLE_PARAMETERS.some((name) => link.has(name))) return null;
  const count = Math.max(1, link.getAll("name").length, link.getAll("card").length);
  const players = range(count).map((seat) => linkedPlayer(rules, link, seat));
  const table = newTable(rules, players);
  const mover = link.has("player") ? within(link.get("player"), count - 1) : turnOf(table);
  table.first = link.has("first") ? within(link.get("first"), count - 1) : firstGiven(table, mover);

  const targets = link.getAll("target");
  for (const [place, target] of targets.entries()) {
    const player = players[targets.length === 1 ? mover : place];
    if (player) player.target = within(target, Number.MAX_SAFE_INTEGER) || null;
  }

  const aim = link.get("aim");
  if (aim === "win" || aim === "off") table.aim = aim;
  table.isFolded = link.get("tray") === "folded";
  if (!isOver(rules, table)) fillTray(rules, link, table, mover);
  return table;
}

/** @param {Rules} rules @param {URLSearchParams} link @param {number} seat @returns {Player} */
function linkedPlayer(rules, link, seat) {
  // The page's own links name the mover. Their cards may be in the middle of a correction, and the sheet then says so.
  const read = link.has("player") ? readCells : readCard;
  const card = read(rules, link.getAll("card")[seat] ?? "");
  const start = Number(link.getAll("start")[seat]);
  const name = link.getAll("name")[seat] ?? "";
  const isUnnamed = name === `Player ${seat + 1}`; // older links spell that out
  return {
    ...newPlayer(rules, isUnnamed ? "" : name, card),
    saved: within(String(start - rules.rerolls), rules.mostSaved(card)),
    isLinked: rules.filled(card).length > 0,
  };
}

/** @param {Rules} rules @param {URLSearchParams} link @param {Table} table @param {number} mover */
function fillTray(rules, link, table, mover) {
  const { tray } = table;
  const card = cardAt(rules, table, mover);
  tray.dice = linkedDice(link, rules.dice);
  tray.kept = within(link.get("kept"), tray.dice.length);
  tray.held = linkedHolds(link, tray.dice.length);
  if (link.has("hand")) tray.hand = link.get("hand") === "true";
  if (link.has("rerolls")) {
    const most = rules.turnRerolls(card) + rules.mostSaved(card);
    tray.made = wholeTurn(rules, table, mover) - within(link.get("rerolls"), most);
  }

  const box = link.get("announced");
  if (!box) return;
  if (!rules.announceable(card).includes(rules.boxNamed(box))) {
    throw new Refusal(t("{box} cannot be announced.", { box }));
  }
  tray.announcement = { player: table.players[mover].id, box, help: { aided: true } };
}

// Numbers, lists, dates and names, as the reader's language writes them.

import { language, t } from "./messages.js";

export const SOMEBODY = "You"; // what is stored for a player who has given no name

/** @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/** @param {number} number @param {number} digits @param {"decimal" | "percent"} style */
function formatted(number, digits, style) {
  const key = `${language.locale} ${digits} ${style}`;
  const options = { style, minimumFractionDigits: digits, maximumFractionDigits: digits, useGrouping: false };
  const format = formats.get(key) ?? new Intl.NumberFormat(language.locale, options);
  formats.set(key, format);
  return format.format(number);
}

/** @param {number} number @param {number} digits */
export const fixed = (number, digits) => formatted(number, digits, "decimal");

/** With a plus or a minus. @param {number} number @param {number} digits */
export const signed = (number, digits) => `${number < 0 ? "−" : "+"}${fixed(Math.abs(number), digits)}`;

/** Join sentences, and leave out what is none. @param {unknown[]} sentences */
export const inARow = (...sentences) => sentences.filter(Boolean).join(" ");

/** Never 0 or 100 for what is still open. @param {number} chance @param {number} [digits] */
export function percent(chance, digits = 2) {
  const least = 10 ** -(digits + 2);
  if (chance > 0 && chance < least / 2) return `<${formatted(least, digits, "percent")}`;
  if (chance < 1 && chance >= 1 - least / 2) return `>${formatted(1 - least, digits, "percent")}`;
  return formatted(chance, digits, "percent");
}

/** @param {number} chance */
export const roughly = (chance) => percent(chance, 0);

/** @param {string[]} items @param {"conjunction" | "disjunction"} [type] */
export const listed = (items, type = "conjunction") =>
  new Intl.ListFormat(language.code === "en" ? "en-GB" : language.code, { type }).format(items);

/** @param {string | number} date */
export const dateText = (date) =>
  new Intl.DateTimeFormat(language.locale, { dateStyle: "medium" }).format(new Date(date));

/** Return the title of a game, a column or a box. @param {{ title: string, titles?: Record<string, string>, game?: string }} thing */
export function localTitle({ title, titles, game }) {
  const isUntitled = game && ["House rules", `House rules: ${game}`].includes(title);
  return titles?.[language.code] ?? (isUntitled ? t("House rules: {game}", { game }) : title);
}

/** Return a player's name. One who has given none is known by their seat, from 1. @param {string | number} name */
export function shownName(name) {
  const seat = typeof name === "number" ? name : name.match(/^Player (\d+)$/)?.[1];
  return seat ? t("Player {seat}", { seat }) : name === SOMEBODY ? t("You") : String(name);
}

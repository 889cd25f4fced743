// Numbers and lists as words.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.00005) return "<0.01%";
  return chance < 1 && chance >= 0.99995 ? ">99.99%" : `${(100 * chance).toFixed(2)}%`;
}

/** Whole percents, but never 0 or 100 for what is still open. @param {number} chance */
export function roughly(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(100 * chance)}%`;
}

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} items @param {"conjunction" | "disjunction"} [type] */
export const listed = (items, type = "conjunction") => new Intl.ListFormat("en-GB", { type }).format(items);

/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} place */
export const ordinal = (place) => place + ENDINGS[ORDINALS.select(place)];

/** How a chance was found. */
export const METHODS = { exact: "exact", estimate: "an estimate", rough: "a rough estimate" };

// Numbers and lists as words.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} chance */
export const percent = (chance) => `${(100 * chance).toFixed(2)}%`;

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} count */
export const range = (count) => [...Array(count).keys()];

/** @param {string[]} items @param {"conjunction" | "disjunction"} [type] */
export const listed = (items, type = "conjunction") => new Intl.ListFormat("en-GB", { type }).format(items);

/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} place */
export const ordinal = (place) => place + ENDINGS[new Intl.PluralRules("en", { type: "ordinal" }).select(place)];

/** How a chance of winning was found. */
export const METHODS = { exact: "exact", estimate: "an estimate" };

// What the page says. A message is a whole sentence, written in English where it is used, in ICU's MessageFormat.

import { IntlMessageFormat } from "../vendor/intl-messageformat.js";

/** @typedef {string | number | Node | (string | Node)[]} Value */
/** @typedef {{ text: string, values?: Record<string, any> }} Saying A message that is put into words when it is shown. */

/**
 * The language in use.
 * @type {{ code: string, locale: string, messages: Record<string, string> }}
 * `locale` says how numbers and dates are written, and `messages` has each translation by its English.
 */
export const language = { code: "en", locale: "en", messages: {} };

/** Parse a message. The lint of the catalogues does so with this too. @param {string} message @param {string} code @returns {any} */
export const parsed = (message, code) => new IntlMessageFormat(message, code, undefined, { ignoreTag: true });

/** @type {Map<string, any>} */
const formats = new Map();

/** Return a message that has elements among its values. @param {string} text @param {Record<string, Value>} [values] @returns {(string | Node)[]} */
export function rich(text, values = {}) {
  const message = Object.hasOwn(language.messages, text) ? language.messages[text] : text;
  if (!formats.has(message)) formats.set(message, parsed(message, language.code));
  return [formats.get(message).format(values)].flat(2);
}

/** Return a message as text. @param {string} text @param {Record<string, string | number>} [values] */
export const t = (text, values) => rich(text, values).join("");

/** Return a message to be saved, or sent from the worker. @param {string} text @param {Saying["values"]} [values] @returns {Saying} */
export const saying = (text, values) => ({ text, values });

// Which language the page is in: the one that was chosen, or else the browser's.

import { LANGUAGES } from "../config.js";
import { language } from "../text/messages.js";
import { asJson, fileOf } from "./network.js";
import { load, save } from "./storage.js";

const ENGLISH = "en"; // it is in the code, and has no catalogue
const READS_CROATIAN = /^(bs|cnr|sr-Latn)\b/i;

export const CODES = [ENGLISH, ...LANGUAGES];

/** @param {string} code @returns {Promise<Record<string, string>>} */
const messagesOf = async (code) => (code === ENGLISH ? {} : fileOf(`languages/${code}.json`, asJson));

/** Return the catalogue for a browser's language, such as `de-CH`, if there is one. @param {string} tag */
function codeFor(tag) {
  const wanted = [tag, tag.split("-")[0], READS_CROATIAN.test(tag) ? "hr" : ""];
  return wanted.find((code) => CODES.includes(code));
}

/** Where a catalogue cannot be had, the page is in English. Numbers and dates are those of the reader's own country. */
export async function startLanguage() {
  const wanted = [load("language") ?? "", ...navigator.languages];
  const code = wanted.map(codeFor).find(Boolean);
  const messages = code && (await messagesOf(code).catch(() => null));
  if (messages) Object.assign(language, { code, messages });
  const isOfItsLanguage = (/** @type {string} */ tag) => tag.split("-")[0] === language.code.split("-")[0];
  language.locale = navigator.languages.find(isOfItsLanguage) ?? language.code;
  document.documentElement.lang = language.code;
}

/** Start the page anew in another language, or say what stops that. Its games are saved, so they go on. @param {string} code */
export async function chooseLanguage(code) {
  if (!(await messagesOf(code).catch(() => null))) return "missing";
  if (!save("language", code)) return "unsaved";
  location.reload();
  return null;
}

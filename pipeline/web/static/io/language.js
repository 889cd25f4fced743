// Which language the page is in: the one that was chosen, or else the browser's.

import { LANGUAGES } from "../config.js";
import { language } from "../text/messages.js";
import { asJson, fileOf } from "./network.js";
import { load, save } from "./storage.js";

const ENGLISH = "en"; // it is in the code, and has no catalogue

export const CODES = [ENGLISH, ...LANGUAGES];

/** Return the files that a language needs. @param {string} code */
export const filesOf = (code) => (code === ENGLISH ? [] : [`languages/${code}.json`]);

/** @param {string} code @returns {Promise<Record<string, string>>} */
const messagesOf = async (code) => (code === ENGLISH ? {} : fileOf(filesOf(code)[0], asJson));

/** Where a catalogue cannot be had, the page is in English. */
export async function startLanguage() {
  const wanted = [load("language"), ...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]])];
  const code = wanted.find((each) => CODES.includes(each));
  const messages = code && (await messagesOf(code).catch(() => null));
  if (messages) Object.assign(language, { code, messages });
  document.documentElement.lang = language.code;
}

/** Start the page anew in another language, or say what stops that. Its games are saved, so they go on. @param {string} code */
export async function chooseLanguage(code) {
  if (!(await messagesOf(code).catch(() => null))) return "missing";
  if (!save("language", code)) return "unsaved";
  location.reload();
  return null;
}

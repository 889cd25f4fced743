// Every catalogue must have just the messages that the page uses, in valid ICU, each with the same placeholders.

import { readdirSync, readFileSync } from "node:fs";
import { parsed } from "../../pipeline/web/static/text/messages.js";

const page = process.argv[2] ?? "pipeline/web/static";
const CALL = /\b(?:t|rich|saying)\(\s*("(?:[^"\\]|\\.)*")/g;
const LITERAL = 0; // the type of an element that is plain text
const read = (path) => readFileSync(`${page}/${path}`, "utf8");

function placeholdersIn(elements) {
  const named = elements.filter(({ type, value }) => type !== LITERAL && value);
  return named.flatMap(({ value, options = {} }) => {
    const nested = Object.values(options).flatMap((option) => placeholdersIn(option.value));
    return [value, ...nested];
  });
}

function placeholdersOf(message) {
  const placeholders = new Set(placeholdersIn(parsed(message, "en").getAst()));
  return String([...placeholders].sort());
}

function problemWith(english, translated) {
  if (translated === undefined) return "is missing";
  try {
    return placeholdersOf(english) === placeholdersOf(translated) ? null : "has other placeholders";
  } catch (error) {
    return `is not valid (${error.message})`;
  }
}

const sources = readdirSync(page, { recursive: true }).filter((path) => path.endsWith(".js"));
const used = new Set(sources.flatMap((path) => [...read(path).matchAll(CALL)].map(([, text]) => JSON.parse(text))));

for (const file of readdirSync(`${page}/languages`)) {
  const messages = JSON.parse(read(`languages/${file}`));
  for (const english of new Set([...used, ...Object.keys(messages)])) {
    const problem = used.has(english) ? problemWith(english, messages[english]) : "is not used";
    if (!problem) continue;
    console.error(`languages/${file}: “${english}” ${problem}.`);
    process.exitCode = 1;
  }
}

// Every catalogue must have just the messages that the page uses, in valid ICU, each with the same placeholders.

import { readdirSync, readFileSync } from "node:fs";
import {
  isArgumentElement,
  isLiteralElement,
  isPluralElement,
  isPoundElement,
  parse,
} from "@formatjs/icu-messageformat-parser";

const page = process.argv[2] ?? "pipeline/web/static";
const CALL = /\b(?:t|rich|saying)\(\s*("(?:[^"\\]|\\.)*")/g;
const read = (path) => readFileSync(`${page}/${path}`, "utf8");

/** The page's own formatter knows only arguments and plurals. */
function placeholdersIn(elements) {
  return elements.flatMap((element) => {
    if (isLiteralElement(element) || isPoundElement(element)) return [];
    if (isArgumentElement(element)) return [element.value];
    if (!isPluralElement(element)) throw new Error("only {name} and plural are supported");
    return [element.value, ...Object.values(element.options).flatMap(({ value }) => placeholdersIn(value))];
  });
}

const placeholdersOf = (message) => String([...new Set(placeholdersIn(parse(message, { ignoreTag: true })))].sort());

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

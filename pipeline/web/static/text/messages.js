// What the page says. A message is a whole sentence, written in English where it is used, in ICU's MessageFormat.
//
// Only two of that format's forms are needed: `{name}`, and `{count, plural, one {# box} other {# boxes}}`.

/** @typedef {string | number | Node | (string | Node)[]} Value */
/** @typedef {{ text: string, values?: Record<string, any> }} Saying A message that is put into words when it is shown. */

/** The language in use, and its messages by their English. @type {{ code: string, messages: Record<string, string> }} */
export const language = { code: "en", messages: {} };

const PLACEHOLDER = /\{(\w+)(?:, plural,((?: \S+ \{(?:[^{}]|\{\w+\})*\})+))?\}/g;
const PLURAL_FORM = /(\S+) \{((?:[^{}]|\{\w+\})*)\}/g;

/** @param {string} forms @param {number} count */
function pluralForm(forms, count) {
  const byKind = Object.fromEntries([...forms.matchAll(PLURAL_FORM)].map(([, kind, form]) => [kind, form]));
  const form = byKind[`=${count}`] ?? byKind[new Intl.PluralRules(language.code).select(count)] ?? byKind.other;
  return form.replaceAll("#", String(count));
}

/** @param {string} message @param {Record<string, Value>} values @returns {(string | Node)[]} */
function filledIn(message, values) {
  const parts = [];
  let end = 0;
  for (const { 0: whole, 1: name, 2: forms, index } of message.matchAll(PLACEHOLDER)) {
    const value = values[name];
    const filling = forms ? filledIn(pluralForm(forms, Number(value)), values) : [value].flat();
    parts.push(message.slice(end, index), ...filling.map((each) => (typeof each === "number" ? String(each) : each)));
    end = index + whole.length;
  }
  return [...parts, message.slice(end)];
}

/** Return a message that has elements among its values. @param {string} text @param {Record<string, Value>} [values] */
export const rich = (text, values = {}) =>
  filledIn(Object.hasOwn(language.messages, text) ? language.messages[text] : text, values);

/** Return a message as text. @param {string} text @param {Record<string, string | number>} [values] */
export const t = (text, values) => rich(text, values).join("");

/** Return a message to be saved, or sent from the worker. @param {string} text @param {Saying["values"]} [values] @returns {Saying} */
export const saying = (text, values) => ({ text, values });

// Make elements, and keep them up to date. Text only ever becomes text nodes, so nothing needs escaping.
//
// A control is made once and never replaced, since it may have the focus or a finger on it.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Content */
/** @typedef {Record<string, string | number | boolean>} Attributes */

/** @param {Content[]} content */
function nodes(content) {
  const leaves = content.flat(2).filter((leaf) => leaf != null && leaf !== false);
  return leaves.map((leaf) => (leaf instanceof Node ? leaf : String(leaf)));
}

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Content[]} content
 */
function dress(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(content));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Content[]} content
 */
export const h = (tag, attributes = {}, ...content) => dress(document.createElement(tag), attributes, content);

/** @param {string} tag @param {Attributes} [attributes] @param {Content[]} content */
export const svg = (tag, attributes = {}, ...content) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);

/** @param {Content} content @param {() => void} onclick @param {Attributes} [attributes] */
export function button(content, onclick, attributes = {}) {
  const element = h("button", { type: "button", class: "button", ...attributes }, content);
  element.addEventListener("click", onclick);
  return element;
}

/** @param {Content[]} content */
export const panel = (...content) => h("section", { class: "panel" }, ...content);

/** @param {Content[]} content */
export const note = (...content) => h("p", { class: "soft" }, ...content);

/** @param {Content[]} content */
export const row = (...content) => h("div", { class: "row" }, ...content);

/** @param {Element} element @param {string | number} text */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/** Set an element's text, and hide it while it has none. @param {HTMLElement} element @param {string} text */
export function tell(element, text) {
  setText(element, text);
  element.hidden = !text;
}

/** Set a field's value, unless somebody is typing in it. @param {HTMLInputElement} input @param {string} value */
export function setField(input, value) {
  if (document.activeElement !== input) input.value = value;
}

/** @type {WeakMap<Element, unknown>} */
const drawnFor = new WeakMap();

/**
 * Draw content that holds no control, but only when `key` has changed.
 * @param {Element} element @param {unknown} key @param {() => Content} draw
 */
export function redraw(element, key, draw) {
  if (drawnFor.has(element) && drawnFor.get(element) === key) return;
  drawnFor.set(element, key);
  element.replaceChildren(...nodes([draw()]));
}

/**
 * Children of one kind whose number varies. Those that are not needed are hidden, and used again later.
 * @template {{ element: HTMLElement }} Item
 * @param {Element} parent @param {(index: number) => Item} make
 * @returns {(count: number) => Item[]}
 */
export function pool(parent, make) {
  /** @type {Item[]} */
  const items = [];
  return (count) => {
    while (items.length < count) {
      const item = make(items.length);
      items.push(item);
      parent.append(item.element);
    }
    for (const [index, item] of items.entries()) item.element.hidden = index >= count;
    return items.slice(0, count);
  };
}

/** @param {Record<string, string | number>} entries */
export const figures = (entries) =>
  h(
    "dl",
    { class: "figures" },
    Object.entries(entries).map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );

/** @param {string[]} columns @param {Content[][]} rows */
export function table(columns, rows) {
  const head = columns.map((column) => h("th", { scope: "col" }, column));
  const body = rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))));
  return h("div", { class: "scrolls" }, h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)));
}

/**
 * A button that asks for a file. The browser's own would be in the browser's language.
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => Promise<void>} onPick
 */
export function filePicker(label, accept, onPick) {
  const input = h("input", { type: "file", accept });
  input.addEventListener("change", async () => {
    const picked = input.files?.[0];
    if (picked) await onPick(picked);
    input.value = ""; // so that the same file can be picked again once it is mended
  });
  return h("label", { class: "button picker" }, label, input);
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const mark = /\P{ASCII}/u.test(text) ? "\ufeff" : ""; // without which Excel garbles a name such as Zoë
  const href = URL.createObjectURL(new Blob([mark, text], { type: "text/csv" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

// Build elements. Text only ever becomes text nodes, so nothing needs escaping.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "width%") element.style.width = `${value}%`;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const panel = (...children) => h("section", { class: "panel" }, children);
export const note = (...children) => h("p", { class: "soft" }, children);

// data-key names a control, so that it has the focus again after the view is redrawn.
export const button = (text, onclick, attributes = {}) =>
  h("button", { type: "button", class: "button", "data-key": text, onclick, ...attributes }, text);

export const figures = (entries) =>
  h("dl", { class: "figures" }, Object.entries(entries).map(([name, value]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, value))));

export const table = (columns, rows) =>
  h("div", { class: "wide" }, h("table", {},
    h("thead", {}, h("tr", {}, columns.map((column) => h("th", { scope: "col" }, column)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, row.map((cell) => h("td", {}, cell)))))));

export const label = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
export const percent = (chance) => `${(100 * chance).toFixed(2)}%`;
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const range = (count) => [...Array(count).keys()];

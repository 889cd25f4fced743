// Lets the page's modules run with no browser, in the site that tests/web/test_node.py writes and names in SITE.

import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";

const site = pathToFileURL(`${process.env.SITE}/`);

/** As in a browser, what is stored are its own properties. */
class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

Object.assign(globalThis, {
  location: new URL("https://example.test/"),
  addEventListener() {},
  fetch: async (path) => new Response(await readFile(new URL(path, site))),
});
Object.defineProperty(globalThis, "localStorage", { value: new Storage() });

/** Import one of the page's modules, such as `engine/rules`. */
export const use = (name) => import(new URL(`${name}.js`, site));

export const source = await use("io/source");

/** The known answers, and what Python says of some positions. */
export const known = JSON.parse(await readFile(new URL("known.json", site), "utf8"));

export const isNear = (found, expected, tolerance = 1e-3) => Math.abs(found - expected) <= tolerance;

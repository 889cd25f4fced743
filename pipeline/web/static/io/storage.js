// The browser's storage, which may be full or switched off.

const PREFIX = `rollbook ${new URL(".", location.href).pathname} `; // two sites on one host keep their own games

/** @param {string} key @returns {any} */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null; // storage is switched off, or what it holds is damaged
  }
}

/** @param {string} key @param {unknown} value */
export function save(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function forget(key) {
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Storage is switched off, so it holds nothing.
  }
}

/** @param {string} start */
export function keysUnder(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/**
 * Hear of what another tab stores. The key is null if it has cleared everything.
 * @param {(key: string | null) => void} listener
 */
export function watchStorage(listener) {
  addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(PREFIX)) listener(key?.slice(PREFIX.length) ?? null);
  });
}

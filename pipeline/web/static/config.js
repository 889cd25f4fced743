// The server and `rollbook site` each write their own copy of this file; see pipeline/page.py.

/** Whether the page is a static site, with no server behind it. @type {boolean} */
export const OFFLINE = false;

/** The codes of the catalogues in languages/. @type {string[]} */
export const LANGUAGES = [];

/** That of a static site. Its service worker has the same, until an update arrives. @type {string} */
export const VERSION = "";

// `rollbook site` writes its own copy of this file.

/** Whether the page is a static site, with no server behind it. @type {boolean} */
export const OFFLINE = false;

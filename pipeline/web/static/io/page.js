/** The one function that draws the page. Whatever changes anything calls it. */
export const page = { update() {}, canSave: true };

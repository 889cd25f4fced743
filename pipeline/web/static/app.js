// The frame of the page: which view and which game are shown, the keys, and what has gone wrong.

import { OFFLINE } from "./config.js";
import { query } from "./io/network.js";
import { page } from "./io/page.js";
import { Read } from "./io/reads.js";
import { fetchGames, fetchRules } from "./io/source.js";
import { load, save } from "./io/storage.js";
import { advisor } from "./screens/advisor/advisor.js";
import { more } from "./screens/more.js";
import { play } from "./screens/play/play.js";
import { practice } from "./screens/practice.js";
import { progress } from "./screens/progress/progress.js";
import { puzzle } from "./screens/puzzle.js";
import { review, setSubject } from "./screens/review.js";
import { scores } from "./screens/scores.js";
import { hasUnsavedGames, NOT_SAVED } from "./state/history.js";
import { capital } from "./text/words.js";
import { h, redraw, tell } from "./ui/dom.js";
import { offlineStatus } from "./ui/install.js";
import { watchTaps } from "./ui/taps.js";

/** @import { Rules } from "./engine/rules.js" */
/** @import { Games, View } from "./engine/types.js" */

/**
 * @typedef {object} Context What a view is made with.
 * @property {Rules} rules
 * @property {URLSearchParams} link The address that the page was opened with, for the first view; else empty.
 * @property {(name: string, played: import("./coach/logs.js").Logged[]) => void} showReview
 * @property {(view: string, title: string) => HTMLAnchorElement} linkToView
 */

/** @type {Record<string, (context: Context) => View>} */
const VIEWS = { advisor, play, practice, progress, review, ...(OFFLINE ? {} : { more, puzzle, scores }) };
const TABS = ["advisor", "play", "practice", "progress", ...(OFFLINE ? [] : ["more"])];

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const banner = /** @type {HTMLElement} */ (document.getElementById("error"));
const chooser = /** @type {HTMLSelectElement} */ (document.getElementById("game"));
const status = OFFLINE ? offlineStatus() : undefined;

/** @type {Read<Games>} */
const gamesRead = new Read();
/** @type {Read<Rules>} */
const rulesRead = new Read();
/** Each view of each game is made once. @type {Map<string, View>} */
const views = new Map();
/** @type {View | undefined} */
let shown;
let link = new URLSearchParams(location.search);
let notice = "";
let isDrawing = false;

/** Where the player is. The bare address is wherever they were last. @type {{ view: string, game: string | null }} */
let place = link.size ? placeOf(link) : (load("place") ?? placeOf(link));

/** @param {URLSearchParams} address */
function placeOf(address) {
  return { view: address.get("view") ?? "advisor", game: address.get("game") };
}

/** @param {Partial<typeof place>} change */
function go(change) {
  place = { ...place, ...change };
  notice = "";
  link = new URLSearchParams(); // it was for the place that is left
  history.pushState(null, "", `?${query(place)}`);
  page.update();
}

/** @type {Context["showReview"]} */
function showReview(name, played) {
  setSubject({ name, game: place.game ?? undefined, played });
  go({ view: "review" });
  scrollTo(0, 0);
}

/** @type {Context["linkToView"]} */
function linkToView(view, title) {
  const element = h("a", { href: `?${query({ ...place, view })}` }, title);
  element.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go({ view });
  });
  return element;
}

const tabs = TABS.map((name) => ({ name, element: linkToView(name, capital(name)) }));

/** Move to a view and a game that there are, and return that game. @param {Games} listing */
function settle(listing) {
  const built = listing.games.filter((each) => each.built);
  let info = built.find((each) => each.game === (place.game ?? listing.default));
  if (!info) {
    info = built.find((each) => each.game === listing.default) ?? built[0];
    notice = `The game ${place.game} is not here, so this is ${info.title}.`;
    link = new URLSearchParams();
  }
  if (!Object.hasOwn(VIEWS, place.view)) {
    if (OFFLINE) notice = `${capital(place.view)} needs rollbook serve, so this is the advisor.`;
    place.view = "advisor";
    link = new URLSearchParams();
  }
  place.game = info.game;
  redraw(chooser, listing, () =>
    built.map(({ game, title }) => h("option", { value: game }, title === "House rules" ? `${title}: ${game}` : title)),
  );
  chooser.value = info.game;
  return info;
}

/** @param {Rules} rules */
function viewFor(rules) {
  const key = `${place.view} ${rules.game}`;
  const view = views.get(key) ?? VIEWS[place.view]({ rules, link, showReview, linkToView });
  if (view !== shown) {
    views.set(key, view);
    main.replaceChildren(view.element);
    // A link's position is now the saved game, and a reload must not go back to it.
    link = new URLSearchParams();
    history.replaceState(null, "", `?${query(place)}`);
    save("place", place);
  }
  return view;
}

/** Bring the page up to date, and return what is wrong, if anything. */
function draw() {
  const listing = gamesRead.get("games", fetchGames);
  if (!listing.value) return listing.problem;
  const info = settle(listing.value);
  for (const { name, element } of tabs) {
    element.href = `?${query({ ...place, view: name })}`;
    element.ariaCurrent = name === place.view ? "page" : null;
  }
  status?.update(info.game);
  const rules = rulesRead.get(info.game, () => fetchRules(info.game));
  main.inert = !rules.value; // until the rules are here, what shows is the game before
  if (!rules.value) return rules.problem;
  shown = viewFor(rules.value);
  shown.update();
  const storage = hasUnsavedGames()
    ? NOT_SAVED
    : page.canSave
      ? ""
      : "This browser does not let the page save your game.";
  return shown.refusal?.() || notice || storage;
}

page.update = () => {
  if (isDrawing) return; // a view that is being made may open a link
  isDrawing = true;
  try {
    tell(banner, draw() ?? "");
  } finally {
    isDrawing = false;
  }
};

/** Keys work everywhere but in a field. In a closed list of points they are still dice. @param {KeyboardEvent} event */
function press(event) {
  const isTyping = event.target instanceof Element && event.target.matches("input:not([type=file]), #game");
  const [keys, key] = [shown?.keys ?? {}, event.key.toLowerCase()];
  if (isTyping || main.inert || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, key)) return;
  event.preventDefault();
  // Enter is next meant for the best play, and not for the button that was last clicked.
  if (/\d/.test(key) && event.target instanceof HTMLElement && event.target.matches(".button, a, summary, select")) {
    event.target.blur();
  }
  if (!event.repeat) keys[key]();
}

document.querySelector("nav")?.append(...tabs.map((tab) => tab.element));
if (status) main.after(status.element);
chooser.addEventListener("change", () => {
  chooser.blur(); // so that the next key is a die
  go({ game: chooser.value });
});
addEventListener("popstate", () => {
  place = placeOf(new URLSearchParams(location.search));
  page.update();
});
watchTaps();
addEventListener("keydown", press);
addEventListener("beforeunload", (event) => hasUnsavedGames() && event.preventDefault());

page.update();

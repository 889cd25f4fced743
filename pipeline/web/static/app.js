// Which view and which game are shown, the keys, and what has gone wrong. start.js loads this once it has the language.
//
// Every view keeps these rules:
// - An answer is a read (io/reads.js). It arrives later and may fail, and it is shown only if the position on screen
//   is still the one that it is for.
// - The sheet is a function of what is written on it. Neither the turn nor a bonus is stored.
//   tests/page/paper.test.js holds it to a model of paper and pencil.
// - Only the actions of table.js, tray.js, scoring.js and games.js in state/ change a game, and each can be undone.
// - Every word goes through `t`, as a whole English sentence, which is also its key in languages/.
// - What is saved must keep opening. tests/formats has a browser's storage from each release. Upgrade an old game
//   where its `Store` is made.
// - Elements persist. A view makes its controls once, and `update` changes only their text and attributes.
//
// offline.js, the service worker, must stay beside this file, since it can serve only what lies below it.

import { OFFLINE } from "./config.js";
import { query } from "./io/network.js";
import { page } from "./io/page.js";
import { Read } from "./io/reads.js";
import { fetchGames, fetchRules, isLoading } from "./io/source.js";
import { load, save } from "./io/storage.js";
import { Advisor } from "./screens/advisor/advisor.js";
import { more } from "./screens/more.js";
import { Play } from "./screens/play/play.js";
import { Practice } from "./screens/practice.js";
import { progress } from "./screens/progress/progress.js";
import { puzzle } from "./screens/puzzle.js";
import { review, setSubject } from "./screens/review.js";
import { scores } from "./screens/scores.js";
import { hasUnsavedGames } from "./state/history.js";
import { t } from "./text/messages.js";
import { localTitle } from "./text/words.js";
import { h, redraw } from "./ui/dom.js";
import { errorBanner, header, keepTheFocus } from "./ui/frame.js";
import { offlineStatus } from "./ui/install.js";
import { closeModals } from "./ui/modal.js";
import { moved, usesKeys, watchTaps } from "./ui/taps.js";

/** @import { Logged } from "./coach/logs.js" */
/** @import { Rules } from "./engine/rules.js" */
/** @import { Games, View } from "./engine/types.js" */

/**
 * @typedef {object} Context What a view is made with.
 * @property {Rules} rules
 * @property {URLSearchParams} link The address that the page was opened with, for the first view; else empty.
 * @property {(date: string | null, played: Logged[]) => void} showReview With no date, it is the game at the table.
 * @property {(view: string, title: string) => HTMLAnchorElement} linkToView
 */

/** @type {Record<string, { title: string, make: (context: Context) => View, needsAServer?: boolean }>} */
const VIEWS = {
  advisor: { title: t("Advisor"), make: (context) => new Advisor(context) },
  play: { title: t("Play"), make: (context) => new Play(context) },
  practice: { title: t("Practice"), make: (context) => new Practice(context) },
  progress: { title: t("Progress"), make: progress },
  review: { title: t("Review"), make: review },
  more: { title: t("More"), make: more, needsAServer: true },
  puzzle: { title: t("Puzzle"), make: puzzle, needsAServer: true },
  scores: { title: t("Scores"), make: scores, needsAServer: true },
};
const LISTED = ["advisor", "play", "practice", "progress", "more"].filter(isAView);
const IS_TOO_OLD = !(
  "DecompressionStream" in globalThis &&
  "toSorted" in Array.prototype &&
  "ariaPressed" in Element.prototype
);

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
let place = String(link) ? placeOf(link) : (load("place") ?? placeOf(link));

/** @param {string} name */
function isAView(name) {
  return Object.hasOwn(VIEWS, name) && !(OFFLINE && VIEWS[name].needsAServer);
}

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

/** @param {string} view */
function goToView(view) {
  closeModals();
  moved();
  go({ view });
  scrollTo(0, 0);
}

/** @type {Context["showReview"]} */
function showReview(date, played) {
  setSubject({ date, game: place.game ?? undefined, played });
  goToView("review");
}

/** @type {Context["linkToView"]} */
function linkToView(view, title) {
  const element = h("a", { href: `?${query({ ...place, view })}`, "data-view": view }, title);
  element.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    goToView(view);
  });
  return element;
}

/** @param {string} problem */
function refuse(problem) {
  notice = problem;
  closeModals();
  page.update();
}

const main = h("main");
const chooser = h("select", { id: "game", "aria-label": t("Game") });
const loading = h("progress", { class: "loading", "aria-label": t("Loading the game…"), hidden: true });
const banner = errorBanner(() => shown?.dismiss?.());
const status = OFFLINE ? offlineStatus() : undefined;
const links = () => LISTED.map((view) => linkToView(view, VIEWS[view].title));
const top = header({ links, chooser, status: status?.element, refuse });

/** Move to a view and a game that there are, and return that game. @param {Games} listing */
function settle(listing) {
  const built = listing.games.filter((each) => each.built);
  let info = built.find((each) => each.game === (place.game ?? listing.default));
  if (!info) {
    info = built.find((each) => each.game === listing.default) ?? built[0];
    const values = { game: String(place.game), title: localTitle(info) };
    notice = t("The game {game} is not here, so this is {title}.", values);
    link = new URLSearchParams();
  }
  if (!isAView(place.view)) {
    if (OFFLINE) notice = t("That view needs rollbook serve, so this is the Advisor.");
    place.view = "advisor";
    link = new URLSearchParams();
  }
  place.game = info.game;
  redraw(chooser, listing, () => built.map((each) => h("option", { value: each.game }, localTitle(each))));
  chooser.value = info.game;
  return info;
}

/** @param {Rules} rules */
function viewFor(rules) {
  const key = `${place.view} ${rules.game}`;
  const view = views.get(key) ?? VIEWS[place.view].make({ rules, link, showReview, linkToView });
  if (view !== shown) {
    views.set(key, view);
    main.replaceChildren(view.element);
    document.body.classList.toggle("one-screen", Boolean(view.heading));
    // A link's position is now the saved game, and a reload must not go back to it.
    link = new URLSearchParams();
    history.replaceState(history.state, "", `?${query(place)}`);
    save("place", place);
  }
  return view;
}

function storageProblem() {
  if (hasUnsavedGames()) {
    return t(
      "This browser's storage is full or blocked, so some games will go when you close the page. Download your history under Progress.",
    );
  }
  return page.canSave ? "" : t("This browser does not let the page save your game.");
}

function updateLinks() {
  for (const element of top.element.querySelectorAll("a")) {
    const { view } = element.dataset;
    if (!view) continue;
    element.href = `?${query({ ...place, view })}`;
    element.ariaCurrent = view === place.view ? "page" : null;
  }
}

/** Bring the page up to date, and return what is wrong, if anything. */
function draw() {
  if (IS_TOO_OLD) return t("This browser is too old. The page needs Safari 16.4, Chrome 110 or Firefox 119.");
  const listing = gamesRead.get("games", fetchGames);
  if (!listing.value) return listing.problem;
  const info = settle(listing.value);
  const { game } = info;
  updateLinks();
  status?.update([`games/${game}.json`, `games/${game}.bin`]);

  const { value: rules, problem } = rulesRead.get(game, () => fetchRules(game));
  main.hidden = !rules; // it still holds the game before
  if (rules) {
    shown = viewFor(rules);
    shown.update();
  }
  top.update(rules && shown, VIEWS[place.view].title, localTitle(info));
  loading.hidden = rules ? !isLoading(game) : Boolean(problem);
  return rules ? shown?.refusal?.() || notice || storageProblem() : problem;
}

page.update = () => {
  if (isDrawing) return; // a view that is being made may open a link
  isDrawing = true;
  const focused = document.activeElement;
  try {
    banner.update(draw() ?? "");
    keepTheFocus(focused);
  } finally {
    isDrawing = false;
  }
};

/** Keys work everywhere but in a field or a dialog. Enter is left to any control but the pad. @param {KeyboardEvent} event */
function press(event) {
  const keys = shown?.keys ?? {};
  const key = event.key.toLowerCase();
  const target = event.target instanceof HTMLElement ? event.target : document.body;
  const isBusy = target.matches("input:not([type=file])") || document.querySelector("dialog[open]") || main.hidden;
  const isForTheControl = key === "enter" && target.matches("a, summary, input, select, button:not(.pad *)");
  if (isBusy || isForTheControl || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, key)) return;
  event.preventDefault();
  if (/\d/.test(key)) target.blur(); // Enter is next meant for the best play, and not for what was last clicked
  if (!event.repeat) keys[key]();
}

const notes = h("div", { class: "notes" }, status?.news, banner.element);
document.body.replaceChildren(top.element, loading, notes, main);
chooser.addEventListener("change", () => {
  if (!usesKeys()) closeModals(); // an arrow key goes through the games one by one
  go({ game: chooser.value });
});
addEventListener("popstate", () => {
  closeModals();
  place = placeOf(new URLSearchParams(location.search));
  page.update();
});
watchTaps();
addEventListener("keydown", press);
addEventListener("beforeunload", (event) => hasUnsavedGames() && event.preventDefault());
page.update();
top.resume();

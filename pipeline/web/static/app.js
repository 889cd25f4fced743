// The frame of the page: which view and which game are shown, the keys, and what has gone wrong.

import { OFFLINE } from "./config.js";
import { CODES, chooseLanguage, filesOf } from "./io/language.js";
import { query } from "./io/network.js";
import { page } from "./io/page.js";
import { Read } from "./io/reads.js";
import { fetchGames, fetchRules, isLoading } from "./io/source.js";
import { load, save } from "./io/storage.js";
import { advisor } from "./screens/advisor/advisor.js";
import { more } from "./screens/more.js";
import { play } from "./screens/play/play.js";
import { practice } from "./screens/practice.js";
import { progress } from "./screens/progress/progress.js";
import { puzzle } from "./screens/puzzle.js";
import { review, setSubject } from "./screens/review.js";
import { scores } from "./screens/scores.js";
import { hasUnsavedGames } from "./state/history.js";
import { language, t } from "./text/messages.js";
import { localTitle } from "./text/words.js";
import { button, h, redraw, setText } from "./ui/dom.js";
import { offlineStatus } from "./ui/install.js";
import { watchTaps } from "./ui/taps.js";

/** @import { Rules } from "./engine/rules.js" */
/** @import { Games, View } from "./engine/types.js" */

/**
 * @typedef {object} Context What a view is made with.
 * @property {Rules} rules
 * @property {URLSearchParams} link The address that the page was opened with, for the first view; else empty.
 * @property {(date: string | null, played: import("./coach/logs.js").Logged[]) => void} showReview With no date, it is the game at the table.
 * @property {(view: string, title: string) => HTMLAnchorElement} linkToView
 */

/** @type {Record<string, (context: Context) => View>} */
const VIEWS = { advisor, play, practice, progress, review, ...(OFFLINE ? {} : { more, puzzle, scores }) };
const TABS = {
  advisor: t("Advisor"),
  play: t("Play"),
  practice: t("Practice"),
  progress: t("Progress"),
  ...(OFFLINE ? {} : { more: t("More") }),
};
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
let dismissed = "";
let isDrawing = false;

/** Where the player is. The bare address is wherever they were last. @type {{ view: string, game: string | null }} */
let place = String(link) ? placeOf(link) : (load("place") ?? placeOf(link));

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
function showReview(date, played) {
  setSubject({ date, game: place.game ?? undefined, played });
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

const tabs = Object.entries(TABS).map(([name, title]) => ({ name, element: linkToView(name, title) }));
const main = h("main");
const chooser = h("select", { id: "game", "aria-label": t("Game") });
const problem = h("span");
const loading = h("p", { class: "row middle soft loading", hidden: true }, t("Loading the game…"), h("progress"));
const dismiss = button(t("Close"), () => {
  dismissed = problem.textContent ?? "";
  shown?.dismiss?.();
  page.update();
});
const banner = h("div", { id: "error", role: "alert", hidden: true }, problem, dismiss);
const status = OFFLINE ? offlineStatus() : undefined;

/** Each language is named in itself. */
function languageChooser() {
  const names = CODES.map((code) =>
    h("option", { value: code, lang: code }, new Intl.DisplayNames(code, { type: "language" }).of(code)),
  );
  const element = h("select", { id: "language", "aria-label": t("Language") }, names);
  element.value = language.code;
  element.addEventListener("change", async () => {
    const failure = hasUnsavedGames() || !page.canSave ? "unsaved" : await chooseLanguage(element.value);
    if (!failure) return;
    element.value = language.code;
    if (failure === "missing") notice = t("That language is not on this device yet. It needs a network once.");
    else notice = t("This browser does not let the page save your game.");
    page.update();
  });
  return element;
}

/** Move to a view and a game that there are, and return that game. @param {Games} listing */
function settle(listing) {
  const built = listing.games.filter((each) => each.built);
  let info = built.find((each) => each.game === (place.game ?? listing.default));
  if (!info) {
    info = built.find((each) => each.game === listing.default) ?? built[0];
    notice = t("The game {game} is not here, so this is {title}.", {
      game: String(place.game),
      title: localTitle(info),
    });
    link = new URLSearchParams();
  }
  if (!Object.hasOwn(VIEWS, place.view)) {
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

function storageProblem() {
  if (hasUnsavedGames()) {
    return t(
      "This browser's storage is full or blocked, so some games will go when you close the page. Download your history under Progress.",
    );
  }
  return page.canSave ? "" : t("This browser does not let the page save your game.");
}

/** Bring the page up to date, and return what is wrong, if anything. */
function draw() {
  if (IS_TOO_OLD) return t("This browser is too old. The page needs Safari 16.4, Chrome 110 or Firefox 119.");
  const listing = gamesRead.get("games", fetchGames);
  if (!listing.value) return listing.problem;
  const { game } = settle(listing.value);
  for (const { name, element } of tabs) {
    element.href = `?${query({ ...place, view: name })}`;
    element.ariaCurrent = name === place.view ? "page" : null;
  }
  status?.update([`games/${game}.json`, `games/${game}.bin`, ...filesOf(language.code)]);

  const rules = rulesRead.get(game, () => fetchRules(game));
  main.hidden = !rules.value; // it still holds the game before
  if (rules.value) {
    shown = viewFor(rules.value);
    shown.update();
  }
  loading.hidden = rules.value ? !isLoading(game) : Boolean(rules.problem);
  return rules.value ? shown?.refusal?.() || notice || storageProblem() : rules.problem;
}

page.update = () => {
  if (isDrawing) return; // a view that is being made may open a link
  isDrawing = true;
  try {
    const wrong = draw() ?? "";
    if (!wrong) dismissed = "";
    setText(problem, wrong);
    banner.hidden = wrong === dismissed;
  } finally {
    isDrawing = false;
  }
};

/** Keys work everywhere but in a field or a dialog. Enter is left to any control but the pad. @param {KeyboardEvent} event */
function press(event) {
  const keys = shown?.keys ?? {};
  const key = event.key.toLowerCase();
  const target = event.target instanceof HTMLElement ? event.target : document.body;
  const isBusy = target.matches("input:not([type=file]), select, dialog *") || main.hidden;
  const isForTheControl = key === "enter" && target.matches("a, summary, input, button:not(.pad *)");
  if (isBusy || isForTheControl || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, key)) return;
  event.preventDefault();
  if (/\d/.test(key)) target.blur(); // Enter is next meant for the best play, and not for what was last clicked
  if (!event.repeat) keys[key]();
}

const nav = h("nav", { "aria-label": t("Views") }, ...tabs.map((tab) => tab.element));
document.querySelector("header")?.append(nav, chooser);
document.body.append(
  ...[
    banner,
    status?.news ?? [],
    main,
    loading,
    h("footer", { class: "row middle soft" }, languageChooser(), status?.element),
  ].flat(),
);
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

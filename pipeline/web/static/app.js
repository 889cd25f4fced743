// Draw the view that the URL names.

import { advisor } from "./advisor.js";
import { h, panel } from "./dom.js";
import { play } from "./play.js";
import { puzzle } from "./puzzle.js";
import { review } from "./review.js";
import { scores } from "./scores.js";
import { api, params, showError } from "./state.js";

const VIEWS = { advisor, play, review, puzzle, scores };
const main = document.querySelector("main");
const chooser = document.getElementById("game");
let keys = {};
let latest = 0;

function open(search) {
  history.pushState({ depth: 0 }, "", `?${search}`);
  draw();
}

// Each view's last position, so that a look at another one does not lose the game.
function addressOf(view, game) {
  return sessionStorage.getItem(`${view}/${game}`) ?? new URLSearchParams({ view, game });
}

function drawHeader(games, view, game) {
  document.querySelector("nav").replaceChildren(...Object.keys(VIEWS).map((name) =>
    h("a", {
      href: `?${addressOf(name, game)}`,
      "data-key": `view ${name}`,
      "aria-current": name === view && "page",
      onclick: (event) => {
        if (event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        open(addressOf(name, game));
      },
    }, name[0].toUpperCase() + name.slice(1))));
  chooser.replaceChildren(...games.map((each) => h("option", { selected: each.game === game }, each.game)));
  chooser.onchange = () => open(addressOf(view, chooser.value));
}

async function draw() {
  const turn = ++latest;
  const view = Object.hasOwn(VIEWS, params().get("view")) ? params().get("view") : "advisor";
  main.setAttribute("aria-busy", "true");
  let drawn, failure, header;
  try {
    const listing = await api("games");
    const built = listing.games.filter((each) => each.built);
    header = () => drawHeader(built, view, listing.default);
    drawn = await VIEWS[view](built.find((each) => each.game === listing.default) ?? {});
    sessionStorage.setItem(`${view}/${listing.default}`, params());
  } catch (error) {
    failure = error;
    drawn = { element: panel(h("p", {}, "This cannot be shown. ", h("a", { href: `?view=${view}` }, "Start again"))) };
  }
  if (turn !== latest) return;
  const focused = document.activeElement?.dataset.key;
  header?.();
  showError(failure ?? drawn.error);
  main.replaceChildren(drawn.element);
  main.removeAttribute("aria-busy");
  keys = drawn.keys ?? {};
  const controls = [...document.querySelectorAll("[data-key]:not(:disabled)")];
  const again = controls.find((control) => control.dataset.key === focused) ?? main.querySelector("[data-next]");
  if (focused) again?.focus({ preventScroll: true });
}

addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey;
  if (typing || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});
addEventListener("redraw", draw);
addEventListener("popstate", draw);
draw();

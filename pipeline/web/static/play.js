// A game against seeded dice, with the coach. The URL holds the seed and the actions; the server replays them.

import { button, h, label, note, panel, plural, range } from "./dom.js";
import { actionLabel, diceRow, rankedList, scorecard, smallDice } from "./parts.js";
import { gameReview } from "./review.js";
import { announce, api, go, params } from "./state.js";

const HINTS = 5;
const newSeed = () => Math.floor(Math.random() * 1e6);

export async function play() {
  if (!params().has("seed")) history.replaceState(history.state, "", `?${params()}&seed=${newSeed()}`);
  const actions = params().getAll("action");
  const game = await api("play", { seed: params().get("seed"), action: actions });
  const moveTo = (list, more) => go({ action: list, held: null, hint: null, ...more });
  const act = (action) => moveTo([...actions, action]);
  const back = () => actions.length && moveTo(actions.slice(0, -1));
  const hint = () => go({ hint: params().has("hint") ? null : 1 }, { replace: true });

  // Which dice are held, as a mask. Those that were kept stay held until they are tapped.
  const unspent = [...game.kept];
  const keptMask = game.dice.reduce((mask, face, i) =>
    (unspent.includes(face) && unspent.splice(unspent.indexOf(face), 1) ? mask | (1 << i) : mask), 0);
  const held = () => Number(params().get("held") ?? keptMask);
  const heldDice = () => game.dice.filter((_, i) => (held() >> i) & 1);
  const toggle = (i) => game.rerolls > 0 && go({ held: held() ^ (1 << i) }, { replace: true });
  const canReroll = () => game.rerolls > 0 && heldDice().length < game.dice.length;
  const reroll = () => canReroll() && act(`keep ${heldDice().join(" ") || "none"}`);

  const hints = game.options.slice(0, HINTS).map((option) => ({
    key: option.action, name: actionLabel(option.action), value: game.score + option.value, loss: option.loss,
    choose: () => act(option.action),
  }));
  const turnPanel = panel(
    h("div", { class: "row apart" },
      h("h2", {}, game.over ? `Game over: ${game.score} points` : `Turn ${game.turn}, ${plural(game.rerolls, "reroll")} left`),
      h("div", { class: "row" },
        !game.over && button("Hint", hint, { "aria-pressed": String(params().has("hint")) }),
        button("Undo", back, { disabled: !actions.length }))),
    !game.over && [
      diceRow(game.dice, game.dice.length, game.dice.map((_, i) => (game.rerolls && (held() >> i) & 1 ? "held" : null)),
        game.rerolls ? toggle : null),
      h("div", { class: "row middle" },
        button("Reroll the rest", reroll, { class: "button main", disabled: !canReroll() })),
    ],
    adversaryNote(game.review.decisions.at(-1)),
    coach(game.review.decisions.findLast((decision) => decision.by === "player")),
    params().has("hint") && !game.over && rankedList(hints, ["Play", "Final", "Loss"], (x) => x.toFixed(2)));

  const cardPanel = panel(
    scorecard(game, (box) => (box.now == null ? box.points : button(`+${box.now}`, () => act(`score ${box.box}`), {
      "aria-label": `Score ${box.now} in ${label(box.box)}`, "data-key": `box ${box.box}`, "data-next": true,
    }))),
    h("div", { class: "row apart" },
      button("New game", () => moveTo([], { seed: newSeed() })),
      button("Download log", () => download(game.log), { disabled: !actions.length })));

  return {
    element: h("div", { class: "stack" },
      h("div", { class: "columns" }, h("div", { class: "stack" }, turnPanel, game.over && gameReview(game.review)), cardPanel),
      !game.over && actions.length > 0 && gameReview(game.review)),
    keys: { ...Object.fromEntries(range(game.dice.length).map((i) => [i + 1, () => toggle(i)])), r: reroll, h: hint, u: back },
  };
}

const adversaryNote = (last) =>
  last?.by === "adversary" && note("You threw ", smallDice(last.dice), ". The adversary chose: ", actionLabel(last.action));

function coach(last) {
  if (!last) return note("Tap dice to hold them, then reroll or pick a box. Keys: 1 to 6 hold, R rerolls, H hints, U undoes.");
  announce(last.loss ? `${last.grade}: best was ${last.best}` : "Best play");
  return h("p", { class: `coach ${last.grade}`, id: "coach" },
    last.loss ? [h("b", {}, `${label(last.grade)}. `), `That lost ${last.loss.toFixed(2)}. Best: `, actionLabel(last.best)]
      : [h("b", {}, "Best play. "), actionLabel(last.action)]);
}

function download(log) {
  const href = URL.createObjectURL(new Blob([log], { type: "text/csv" }));
  h("a", { href, download: "game.csv" }).click();
  URL.revokeObjectURL(href);
}

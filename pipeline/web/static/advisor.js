// At the table: tap in the dice, see the best play, and tap what was played to move the game on.

import { button, h, label, note, panel, percent, plural, range } from "./dom.js";
import { actionLabel, diceEntry, playMarks, rankedList, scorecard, typedDice } from "./parts.js";
import { announce, api, canUndo, go, params, showError, undo } from "./state.js";

const SHOWN = 8; // options, until all are asked for
const cardText = (entries) => Object.entries(entries).map(([box, points]) => `${box}=${points}`).join(",");

// The URL has a name and a card for each player, and in games that save rolls the rerolls they start a turn with.
function readPlayers() {
  const [names, cards, starts] = ["name", "card", "start"].map((key) => params().getAll(key));
  return range(Math.max(1, names.length, cards.length)).map((i) =>
    ({ name: names[i] || `Player ${i + 1}`, card: cards[i] ?? "", start: starts[i] ?? "" }));
}

const playerParams = (players) => ({
  name: players.map((player) => player.name),
  card: players.map((player) => player.card),
  start: players.some((player) => player.start) ? players.map((player) => player.start) : null,
});

export async function advisor(game) {
  const players = readPlayers();
  const who = Math.min(Math.max(parseInt(params().get("player")) || 0, 0), players.length - 1);
  const player = players[who];
  const card = await api("card", { card: player.card });
  const rerolls = Number(params().get("rerolls") ?? (player.start || card.rules.rerolls));
  const dice = typedDice(card.rules.dice);
  const position = { card: player.card, dice: dice.join(""), rerolls };
  const target = (game.max_target && params().get("target")) || null;
  const change = (changes) => playerParams(players.with(who, { ...player, ...changes }));
  const turnOf = (index) => ({ player: index || null, dice: null, rerolls: null, all: null });

  let advice, outlook, error;
  try {
    if (card.over) announce(`${player.name} finished with ${card.score}`);
    else if (dice.length === card.rules.dice) advice = await api("advise", { ...position, target });
    else outlook = await api("value", { card: player.card, target, saved: player.start ? player.start - card.rules.rerolls : 0 });
  } catch (problem) {
    error = problem;
  }

  async function choose(action) {
    const next = await api("card", { ...position, action });
    if (next.turn === card.turn) return go({ dice: next.kept.join("") || null, rerolls: next.rerolls, all: null });
    const start = card.rules.save_rerolls ? String(next.rerolls) : "";
    go({ ...change({ card: cardText(next.card), start }), ...turnOf((who + 1) % players.length) });
    scrollTo({ top: 0 });
  }

  async function setBox(box, points) {
    const { [box]: _, ...others } = card.card;
    const text = cardText(points === "" ? others : { ...others, [box]: points });
    await api("card", { card: text }); // an impossible card stays out of the URL
    go(change({ card: text }));
  }

  const entry = diceEntry(card.rules.dice, advice ? playMarks(advice.options[0].play, dice.length) : []);
  const turnPanel = panel(
    h("div", { class: "row apart" },
      h("h2", {}, card.over ? `${player.name} finished with ${card.score}` : `${player.name}, turn ${card.turn}`),
      h("div", { class: "row" }, entry.clear, button("Undo", undo, { disabled: !canUndo() }))),
    !card.over && [entry.elements, rerollChooser(card, rerolls)],
    outlook && note(
      "Tap in the dice, or type them. ",
      !dice.length && (target ? `The best chance of ${target} is ${percent(outlook.value)}.`
        : `The expected final score is ${outlook.final.toFixed(2)}.`)));

  const cardPanel = panel(
    playerChooser(players, who, turnOf),
    scorecard(card, (box) => pointsChooser(box.box, box.possible, box.points, setBox), extraChooser(card, setBox)),
    game.max_target && h("label", { class: "row apart" }, "Play for a final score of",
      h("input", {
        type: "number", min: 1, value: target, placeholder: "none", "data-key": "target",
        onchange: (event) => go({ target: event.target.value || null }),
      })),
    button("New game", () =>
      go({ ...playerParams(players.map(({ name }) => ({ name, card: "", start: "" }))), ...turnOf(0) })));

  return {
    element: h("div", { class: "columns" },
      h("div", { class: "stack" }, turnPanel, advice && optionsPanel(advice, card, target, choose)), cardPanel),
    keys: { ...entry.keys, u: undo },
    error,
  };
}

function rerollChooser(card, rerolls) {
  const set = (count) => go({ rerolls: count }, { replace: true });
  const counts = range(card.rules.rerolls * (card.rules.save_rerolls ? card.turn : 1) + 1).reverse();
  return h("div", { class: "row middle", role: "group", "aria-label": "Rerolls left" },
    h("span", { class: "soft" }, "Rerolls left"),
    counts.map((count) => button(String(count), () => set(count), { "aria-pressed": String(count === rerolls) })));
}

function optionsPanel(advice, card, target, choose) {
  const best = advice.options[0].action;
  const rows = advice.options.map((option) => ({
    key: option.action,
    name: actionLabel(option.action),
    value: option.final ?? option.value,
    loss: option.loss,
    choose: () => choose(option.action).catch(showError),
  }));
  const list = rankedList(rows, ["Play", target ? "Chance" : "Final", "Loss"], target ? percent : (x) => x.toFixed(2));
  // On a phone the card comes after the list, so the list starts short there.
  const folded = matchMedia("(max-width: 50rem)").matches && !params().has("all") && rows.length > SHOWN;
  if (folded) [...list.children].slice(SHOWN + 1).forEach((item) => item.remove());
  announce(`Best: ${best}`);
  return panel(
    h("h2", {}, card.adversary_moves && advice.rerolls ? "Tap what the adversary left" : "Tap the play that was made"),
    target && advice.best_for_mean !== best && note(`For the best mean you would ${advice.best_for_mean} instead.`),
    list,
    folded && button(`Show all ${plural(rows.length, "option")}`, () => go({ all: 1 }, { replace: true })));
}

function pointsChooser(box, possible, points, setBox) {
  const onchange = ({ target }) => setBox(box, target.value).catch((error) => {
    target.value = points ?? "";
    showError(error);
  });
  return h("select", { "aria-label": label(box), "data-key": `box ${box}`, onchange },
    h("option", { value: "" }, "–"), possible.map((each) => h("option", { selected: each === points }, each)));
}

const extraChooser = (card, setBox) =>
  pointsChooser("yahtzee_bonus", range(card.boxes.length).slice(1).map((n) => n * card.rules.extra_bonus), card.extra || null, setBox);

function playerChooser(players, who, turnOf) {
  const name = h("input", { "aria-label": "Player's name", placeholder: "Name", maxlength: 24, required: true, "data-key": "name" });
  const onsubmit = (event) => {
    event.preventDefault();
    const named = event.submitter.value === "rename" ? players.with(who, { ...players[who], name: name.value })
      : [...players, { name: name.value, card: "", start: "" }];
    go(playerParams(named));
  };
  return [
    h("div", { class: "row", role: "group", "aria-label": "Players" },
      players.map((player, i) =>
        button(player.name, () => go(turnOf(i)), { "aria-pressed": String(i === who), "data-key": `player ${i}` })),
      players.length > 1 && button("Remove", () => go({ ...playerParams(players.toSpliced(who, 1)), ...turnOf(0) }))),
    h("form", { class: "row", onsubmit }, name,
      h("button", { class: "button", value: "add" }, "Add"), h("button", { class: "button", value: "rename" }, "Rename")),
  ];
}

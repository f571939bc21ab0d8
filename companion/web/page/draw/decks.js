// The infection deck as layers of cards, beside the player deck's piles.

import { classes, h, range } from "../dom.js";
import { button, buttons } from "./buttons.js";
import { cubesInWords, icon, mark } from "./pieces.js";

const MOST_NAMED = 20;

/** @param {Hub.Layer} of */
function layer(of) {
  const isTappable = of.cards.some((card) => card.enabled !== false);
  const isNamed = isTappable || of.cards.length <= MOST_NAMED;
  const counts = of.colors.map(([color, number]) => h("b", {}, mark(color), number));
  return h(
    "section.layer",
    { class: classes({ tappable: isTappable, many: of.cards.length > MOST_NAMED }) },
    h(
      "header",
      {},
      h("h2", {}, of.name),
      h("span.muted", {}, of.note),
      !isNamed && h("span.counts", { role: "img", "aria-label": cubesInWords(of.colors) }, counts),
    ),
    isNamed && h(".cards", {}, buttons(of.cards.map((card) => ({ ...card, look: "card", infection: true })))),
  );
}

/** @param {Hub.PlayerDeck} of */
function playerDeck(of) {
  const widest = Math.max(1, ...of.piles.map((pile) => pile.cards));
  const piles = of.piles.map((pile) =>
    h(
      ".pile-row",
      { style: { "--cards": widest } },
      range(pile.cards).map((number) => h("span", { class: number < pile.cards - pile.left && "drawn" })),
      icon(pile.has_epidemic ? "biohazard" : "check", { class: pile.has_epidemic ? "epidemic" : "muted" }),
    ),
  );
  return h(
    "section.player-deck",
    {},
    h("h2", {}, of.name),
    h("b.figure", { class: of.worrying && "alert" }, of.figure),
    h("small.muted", {}, of.caption),
    h(".piles", { "aria-hidden": "true" }, piles),
    h("b.left", {}, of.left),
  );
}

/** @param {Hub.Task} of */
function task(of) {
  const picture = of.done ? "check" : of.later ? "circle-outline" : "chevron-right";
  return h("li", { class: (of.done || of.later) && "muted" }, icon(picture), h("span", {}, of.text));
}

/** @param {Hub.Decks} of */
export function decks(of) {
  const tasks = of.tasks && h("section.tasks", {}, h("ul", {}, of.tasks.map(task)), of.done && button(of.done));
  return h(".decks", {}, h(".layers", {}, of.layers.map(layer)), tasks || (of.player && playerDeck(of.player)));
}

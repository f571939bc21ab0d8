// The table as it is to be laid out, and a team game's score sheet.

import { PLACES } from "../assets.js";
import { h, percent } from "../dom.js";
import { control } from "./buttons.js";
import { cube, cubesInWords, icon, pawn, station, vial } from "./pieces.js";

/** @param {string[]} all */
function notes(all) {
  return (
    all.length > 0 &&
    h(
      "ul.notes",
      {},
      all.map((note) => h("li", {}, note)),
    )
  );
}

/** @param {Hub.MarkerTrack} of @param {string} kind */
function track(of, kind) {
  const spaces = of.spaces.map((space, index) => h(index === of.marker ? "b.marker" : "span.muted", {}, space));
  return h(".plate", {}, h("b", {}, of.name), h(".track", { class: kind }, spaces));
}

/** @param {Hub.DeckRecipe} of @param {string} kind */
function recipe(of, kind) {
  const stacks = of.stacks.map((stack) =>
    h(
      ".stack",
      {},
      h("span.back", { class: `back-${stack.tone}` }, icon(stack.icon), h("b", {}, stack.cards)),
      h("span.words", {}, h("b", {}, stack.label), h("small.muted", {}, stack.how)),
    ),
  );
  const content = stacks.length ? stacks : icon("package-variant-closed", { class: "muted boxed" });
  return h("section.recipe", { class: kind }, h("h2", {}, of.name), h(".stacks", {}, content), notes(of.notes));
}

/** @param {Hub.Layout} of */
export function layout(of) {
  const { x, y } = PLACES[of.city];
  const plate = h(
    ".plate",
    {},
    h("b", {}, of.city_name),
    h(
      "span",
      {},
      of.pawns.map((each) => pawn(each)),
    ),
  );
  const start = h(".start", { style: { left: percent(x), top: percent((y + 0.1) / 1.2) } }, station(), plate);
  const supplies = of.supplies.map(([color, number]) => h("b", {}, number, cube(color), vial(color)));
  const board = h(
    ".small-board",
    {},
    h(".plates", {}, track(of.outbreaks, "outbreaks"), track(of.rate, "rate")),
    h(".small-world", {}, h(".coast"), start),
    h(
      ".plate",
      {},
      h("b", {}, of.supplies_name),
      h(".supplies", { role: "img", "aria-label": cubesInWords(of.supplies) }, supplies),
    ),
  );
  return h(
    ".layout",
    {},
    h("div", {}, board, notes(of.notes)),
    h("div", {}, recipe(of.infection_deck, "of-infections"), recipe(of.player_deck, "of-players")),
  );
}

/** It reads as "Cures 2 × 3 = 6", or "First Cure 2 + 1 = 3". @param {Hub.ScoreLine} of */
function scoreLine(of) {
  const values = of.values.flatMap((value, index) => [
    index > 0 && h("span.muted", {}, "+"),
    h("span.value", { class: value.asked && "asked", "aria-current": value.asked && "true" }, value.text),
  ]);
  const sum = h(
    "span.sum",
    {},
    of.times !== null && `${of.times} ×`,
    values,
    h("span.muted", {}, "="),
    h("b", {}, of.points),
  );
  return h("li", {}, h("span", {}, of.name), sum);
}

/** @param {Hub.Score} of */
function score(of) {
  const head = [of.pawns.map((each) => pawn(each)), h("b", {}, of.button.label), h("span.goal", {}, of.button.detail)];
  return h(
    "section.score",
    { class: `team-${of.team} ${of.wins ? "wins" : ""}` },
    control(of.button, "score-head", {}, ...head),
    h("ul", {}, of.lines.map(scoreLine)),
    h("p.total", {}, of.wins && icon("trophy"), h("span", {}, of.total_name), h("b", {}, of.total ?? "?")),
  );
}

/** @param {Hub.Scores} of */
export function scores(of) {
  return h(".scores", {}, of.teams.map(score));
}

// What comes after a game: its poster, its chart, the track of a replay, and the logbook's bars and medals.

import { h, percent, range } from "../dom.js";
import { button, buttons } from "./buttons.js";
import { badge, icon, mark, pawn, pawnColor } from "./pieces.js";

const CHART_STEP = 4;
const MOST_CHART_LABELS = 12;

/** @param {Hub.Button} of */
function turnPiece(of) {
  const piece = h("b", { style: { background: of.pawn ? pawnColor(of.pawn) : "" } }, of.pawn?.letter);
  return h("span", {}, h("span.badges", {}, (of.badges ?? []).slice(0, 1).map(badge)), piece);
}

/** @param {Hub.Outcome} of */
export function outcome(of) {
  const people = of.people.map((each) =>
    h(
      "li",
      {},
      pawn(each.pawn),
      of.winners.includes(each.pawn.seat) && icon("star"),
      h("b", {}, each.name),
      h("small", {}, each.role),
    ),
  );
  return h(
    "section.outcome",
    { class: `outcome-${of.emblem.tone}` },
    h(".coast"),
    h(".seal", {}, icon(of.emblem.icon)),
    h(".verdict", {}, h("h2", {}, of.verdict), h("p", {}, of.reason)),
    h(
      "ul.facts",
      {},
      of.figures.map((fact) => h("li", {}, h("b", {}, fact.figure), h("small", {}, fact.name))),
    ),
    h("ul.players", {}, people),
    h(
      "ul.cures",
      {},
      of.vials.map((fact) => h("li", {}, fact.badge && badge(fact.badge), h("small", {}, fact.name))),
    ),
    h(".turn-strip", { "aria-hidden": "true" }, of.turns.map(turnPiece)),
  );
}

/** @param {Hub.Plot} of @param {number[]} marked */
function plot(of, marked) {
  const most = Math.ceil(Math.max(of.most, 1) / CHART_STEP) * CHART_STEP;
  /** @param {number} index */
  const across = (index) => index / Math.max(of.series[0].values.length - 1, 1);
  const levels = range(most / CHART_STEP + 1).map((number) => number * CHART_STEP);
  const curves = of.series.map((series) =>
    h("path", {
      class: series.color,
      d: `M${series.values.map((value, index) => [across(index), 1 - value / most]).join("L")}`,
    }),
  );
  const points = of.series.flatMap(({ color, values }) =>
    values.map(
      (value, index) =>
        color &&
        h("span.point", { style: { left: percent(across(index)), bottom: percent(value / most) } }, mark(color)),
    ),
  );
  const label = of.series.map((series) => `${series.name}: ${series.values.join(" ")}`).join(". ");
  return [
    h("h2", {}, of.name),
    h(
      ".plot",
      { role: "img", "aria-label": label },
      levels.map((value) => h("small.level", { style: { bottom: percent(value / most) } }, h("span", {}, value))),
      marked.map((index) => h("span.epidemic-line", { style: { left: percent(across(index)) } }, icon("biohazard"))),
      h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, curves),
      points,
    ),
  ];
}

/** @param {Hub.Chart} of */
export function chart(of) {
  const step = Math.ceil(of.labels.length / MOST_CHART_LABELS);
  const labels = of.labels.map(
    (label, index) =>
      index % step === 0 && h("small", { style: { left: percent(index / Math.max(of.labels.length - 1, 1)) } }, label),
  );
  const keys = of.plots[0].series.map((series) => h("span", {}, mark(series.color ?? ""), series.name));
  return h(
    ".chart",
    {},
    of.plots.flatMap((each, index) => plot(each, index ? [] : of.marked)),
    h(".axis.muted", { "aria-hidden": "true" }, labels),
    h(
      ".keys",
      {},
      h("span.muted", {}, of.axis),
      keys,
      h("span", {}, icon("biohazard", { class: "epidemic" }), of.mark_name),
    ),
  );
}

/** @param {Hub.Bars} of */
export function bars(of) {
  const rows = of.bars.map((each) =>
    h(
      "li",
      {},
      h("span.bar-name", {}, each.badge && badge(each.badge), each.name),
      h("span.bar", {}, h("span", { style: { width: percent(each.share) } })),
      h("b", {}, each.figure),
    ),
  );
  return h("ul.bars", { class: of.bars.length > 10 && "many" }, rows);
}

/** @param {Hub.Medals} of */
export function medals(of) {
  const all = of.medals.map((each) =>
    h(
      "li",
      { class: each.earned && "earned" },
      h(".seal", {}, icon(each.icon)),
      h("b", {}, each.name),
      h("small", { class: each.earned ? "good" : "muted" }, each.standing),
      h("small.muted", {}, each.figure),
    ),
  );
  return h("ul.medals", {}, all);
}

/** @param {Hub.Track} of */
export function track(of) {
  const chosen = of.turns.findIndex((turn) => turn.chosen);
  const turns = of.turns.map((turn, index) =>
    button({ ...turn, look: "turn", label: turn.label || String(index), dimmed: false }),
  );
  /** @type {import("../dom.js").After} */
  const after = (strip, before) => {
    if (before?.["data-chosen"] !== chosen)
      strip.children[chosen]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  return h(".replay-track", {}, buttons(of.controls), h(".turns", { "data-chosen": chosen, after }, turns));
}

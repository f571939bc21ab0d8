// The game's pieces. No meaning rests on color alone: each disease has a shape, and each pawn a letter.

import { ICONS, word } from "../assets.js";
import { classes, h, range } from "../dom.js";

/** @type {Record<string, string>} */
const SHAPES = {
  blue: "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0",
  yellow: "M0-10 11 8H-11Z",
  black: "M-8-8H8V8H-8Z",
  red: "M0-11 11 0 0 11-11 0Z",
  purple: "M0-10 10-3 6 9H-6L-10-3Z",
};
const PAWN = "M-2.6-4.5A5 5 0 1 1 2.6-4.5C5 0 9.8 7 9.8 11Q9.8 14 7 14H-7Q-9.8 14-9.8 11C-9.8 7-5 0-2.6-4.5Z";
const VIAL = "M-4.8-14H4.8V-12H3.2V-4L11 10.6V13L9 14H-9L-11 13V10.6L-3.2-4V-12H-4.8Z";
const DREGS = "M-6.1 1.4H6.1L11 10.6V13L9 14H-9L-11 13V10.6Z";
const STATION = "M0-10 11-1H8.4V10H-8.4V-1H-11Z";

/** @typedef {import("../dom.js").Item} Item */

/** @param {string} name @param {import("../dom.js").Attributes} [attributes] */
export function icon(name, attributes = {}) {
  return h("i.icon", { "aria-hidden": "true", "data-glyph": glyph(name), ...attributes });
}

/** @param {string} name */
function glyph(name) {
  return name in ICONS ? String.fromCodePoint(ICONS[name]) : "";
}

/**
 * @param {string} kind @param {string} viewBox @param {import("../dom.js").Attributes} attributes
 * @param {import("../dom.js").Child[]} children
 */
function picture(kind, viewBox, attributes, ...children) {
  const named = attributes["aria-label"] ? { role: "img" } : { "aria-hidden": "true" };
  return h(`svg.${kind}`, { viewBox, ...named, ...attributes }, children);
}

/** @param {string} color @param {string} transform */
function inked(color, transform) {
  return h("path.ink", { d: SHAPES[color], transform });
}

/** A disease's shape. @param {string} color @param {"" | "empty" | "inked"} [look] */
export function mark(color, look = "") {
  return picture("mark", "-12 -12 24 24", { class: `${color} ${look}` }, h("path", { d: SHAPES[color] }));
}

/** @param {string} color @param {import("../dom.js").Attributes} [attributes] */
export function cube(color, attributes = {}) {
  return picture(
    "cube",
    "-11.5 -13 23 26",
    { ...attributes, class: color },
    h("path.rim", { d: "M0-11.5 10-5.75V5.75L0 11.5-10 5.75V-5.75Z" }),
    h("path.top", { d: "M0-11.5 10-5.75 0 0-10-5.75Z" }),
    h("path.left", { d: "M-10-5.75 0 0V11.5L-10 5.75Z" }),
    h("path.right", { d: "M10-5.75 0 0V11.5L10 5.75Z" }),
    inked(color, "translate(-5 2.9) scale(.33)"),
  );
}

/** @param {[string, number][]} cubes */
export function colorsOf(cubes) {
  return cubes.flatMap(([color, number]) => range(number).map(() => color));
}

/** @param {[string, number][]} cubes */
export function cubesInWords(cubes) {
  return cubes.map(([color, number]) => `${number} ${word(color)}`).join(", ");
}

/** @param {Hub.Pawn} of */
export function pawnColor(of) {
  return of.color ? `#${of.color}` : `var(--${of.tone ?? "plain"})`;
}

/** @param {Hub.Pawn} of @param {boolean} [ringed] */
export function pawn(of, ringed = false) {
  return picture(
    "pawn",
    "-12 -16 24 32",
    { class: of.team && `team-${of.team}`, style: { "--pawn": pawnColor(of) } },
    ringed && h("path.ring", { d: PAWN, class: of.team && "wide" }),
    Boolean(of.team) && h("path.team", { d: PAWN }),
    h("path.body", { d: PAWN }),
    h("circle.shine", { cx: -1.5, cy: -10, r: 1.6 }),
    h("text", { y: 11, class: classes({ glyph: !of.letter, toned: !of.color }) }, of.letter || glyph(of.icon ?? "")),
  );
}

/** @param {number} team */
export function station(team = 0) {
  const sign = team ? h("text", { y: 8 }, team) : h("path.plus", { d: "M0-1.5V7.5M-4.5 3H4.5" });
  return picture("station", "-12 -12 24 24", { class: team && `team-${team}` }, h("path.house", { d: STATION }), sign);
}

/** An uncured disease's vial has only a little in it. @param {string} color @param {string} status */
export function vial(color, status = "active") {
  const cured = status !== "active";
  return picture(
    "vial",
    "-13 -16 26 32",
    { class: `${color} ${cured ? "cured" : ""}`, "aria-label": `${word(color)}: ${word(status)}` },
    h("path.glass", { d: VIAL }),
    h("path.liquid", { d: cured ? VIAL : DREGS }),
    cured
      ? h("text.glyph.ink", { y: 11.5 }, glyph(status === "eradicated" ? "star" : "check-bold"))
      : inked(color, "translate(0 8) scale(.4)"),
  );
}

/** @param {Hub.Badge} of @returns {Item} */
export function badge(of) {
  if (of.pawn) return pawn(of.pawn);
  if (of.color) return of.vial ? vial(of.color, of.vial) : cube(of.color);
  return icon(of.icon ?? "", { class: of.tone });
}

/** @param {Hub.SequenceCard} card */
export function sequenceCard(card) {
  const empty = colorsOf(card.empty).map((color) =>
    color in SHAPES ? mark(color, "empty") : icon("help-circle-outline", { class: "muted" }),
  );
  return [
    h(
      "span.sequence-head",
      {},
      h("b", {}, card.name),
      card.vials.map((color) => vial(color)),
    ),
    h(
      "span.sequence-spots",
      { role: "img", "aria-label": cubesInWords([...(card.filled ?? []), ...card.empty]) },
      colorsOf(card.filled ?? []).map((color) => cube(color)),
      empty,
    ),
  ];
}

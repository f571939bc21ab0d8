// Buttons in each of their looks.

import { word } from "../assets.js";
import { classes, h } from "../dom.js";
import { badge, colorsOf, cube, icon, mark, pawn, pawnColor, sequenceCard } from "./pieces.js";

const LONGEST_WORD_ON_A_CARD = 9;
const LONGEST_NAME_ON_A_CARD = 17;

/** @typedef {import("../dom.js").Child} Child */

/**
 * The element of a button, with any content. One that can never be tapped is no button.
 * @param {Hub.Button} of @param {string} look @param {import("../dom.js").Attributes} attributes
 * @param {(Child | Child[])[]} content
 */
export function control(of, look, attributes, ...content) {
  const enabled = of.enabled !== false;
  const flags = classes({ primary: of.primary, chosen: of.chosen, dimmed: of.dimmed });
  const shared = { key: of.key, ...attributes, class: `${flags} ${attributes.class || ""}` };
  if (!enabled && look !== "tool") return h(`div.${look}.inert`, { ...shared, "aria-label": undefined }, ...content);
  const state = look === "switch" ? { role: "switch", "aria-checked": String(Boolean(of.chosen)) } : {};
  return h(
    `button.${look}`,
    {
      "aria-label": of.label ? undefined : word(`icon:${of.icon}`),
      "aria-pressed": of.chosen && look !== "switch" && "true",
      ...state,
      ...shared,
      "data-key": of.key,
      "data-repeats": of.repeats,
      disabled: !enabled,
    },
    ...content,
  );
}

/** A button that the page handles itself. @param {string} name @param {string} picture @param {string} label */
export function ownTool(name, picture, label) {
  return h("button.tool", { key: name, "data-own": name }, icon(picture), h("small", {}, label));
}

/** @param {Hub.Button} of */
function words(of) {
  return h("span.words", {}, h("span.label", {}, of.label), of.detail && h("small", {}, of.detail));
}

/** @param {Hub.Button} of */
function plain(of) {
  const isCube = of.look === "cube" && of.color;
  const picture = of.pawn ? pawn(of.pawn) : isCube ? cube(isCube) : of.icon && icon(of.icon);
  const cubes =
    of.cubes &&
    h(
      "span.heap",
      {},
      colorsOf(of.cubes).map((color) => cube(color)),
    );
  const attributes = { class: classes({ detailed: of.detail, [`of-color ${of.color}`]: isCube }) };
  return control(
    of,
    "button",
    attributes,
    picture,
    cubes,
    words(of),
    of.chosen && icon("check-circle", { class: "tick" }),
  );
}

/** @param {Hub.Button} of */
function card(of) {
  const face = of.infection ? `infection ${of.color}` : of.color || `face-${of.tone}`;
  const isLong =
    of.label.length > LONGEST_NAME_ON_A_CARD ||
    of.label.split(/[ -]/).some((each) => each.length > LONGEST_WORD_ON_A_CARD);
  return control(
    of,
    "card",
    { class: `${face} ${isLong ? "long" : ""}`, "aria-label": of.label },
    of.icon ? icon(of.icon) : of.color && mark(of.color, of.infection ? "" : "inked"),
    h("span.label", { class: of.short && isLong && "has-short" }, of.label),
    of.short && isLong && h("span.short", { "aria-hidden": "true" }, of.short),
    of.use_icon && icon(of.use_icon, { class: "use" }),
    of.chosen && icon("check-circle", { class: "tick" }),
  );
}

/** @param {Hub.Button} of */
function role(of) {
  const own = /** @type {Hub.Pawn} */ (of.pawn);
  return control(
    of,
    "role",
    { style: { "--pawn": pawnColor(own) } },
    of.owner && h("b.owner", {}, own.seat && pawn(own), of.owner),
    h(
      "b.head",
      {},
      icon(own.emblem ?? ""),
      h("span", {}, of.label),
      of.chosen && icon("check-circle", { class: "tick" }),
    ),
    h("span.text", {}, of.detail),
  );
}

/** @param {Hub.Button} of */
function turn(of) {
  const pictures = of.dimmed ? [icon("undo")] : [of.pawn && pawn(of.pawn), ...(of.badges ?? []).map(badge)];
  const style = { "--pawn": of.pawn ? pawnColor(of.pawn) : "var(--muted)" };
  const attributes = { style, class: !of.pawn?.color && "toned" };
  return control(of, "turn", attributes, h("b", {}, of.label), h("span.badges", {}, pictures));
}

/** @param {Hub.Button} of */
function entry(of) {
  const [first, ...others] = (of.badges ?? []).map(badge);
  const [upper, lower] = (of.detail ?? "").split("\n");
  const last = h("small.muted", {}, h("span", {}, lower), h("span.badges", {}, others));
  return control(of, "entry", {}, first, h("span.words", {}, h("b", {}, of.label), h("small", {}, upper), last));
}

/** @type {Record<NonNullable<Hub.Button["look"]>, (of: Hub.Button) => import("../dom.js").Item>} */
export const LOOKS = {
  button: plain,
  cube: plain,
  tool: (of) => control(of, "tool", { class: of.tone }, icon(of.icon ?? ""), of.label && h("small", {}, of.label)),
  key: (of) => control(of, "key", {}, of.icon ? icon(of.icon) : of.label),
  switch: (of) => control(of, "switch", {}, words(of), h("span.slide", {}, icon(of.chosen ? "check" : "close"))),
  card,
  gap: (of) => control(of, "gap", {}, of.label),
  role,
  line: (of) =>
    control(of, "line", { class: `edge-${of.tone}` }, (of.badges ?? []).map(badge), h("span", {}, of.label)),
  turn,
  entry,
};

/** @param {Hub.Button} of */
export function button(of) {
  return of.sequence ? control(of, "sequence", {}, sequenceCard(of.sequence)) : LOOKS[of.look ?? "button"](of);
}

/** @param {Hub.Button[] | undefined} all */
export function buttons(all = []) {
  return all.map(button);
}

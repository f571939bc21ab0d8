// The parts of a page that are only read: text, steps, people, panels, codes and the camera.

import { word } from "../assets.js";
import { h, percent } from "../dom.js";
import { buttons, control } from "./buttons.js";
import { cube, icon, pawn, sequenceCard } from "./pieces.js";

/** @param {Hub.Text} of */
export function text(of) {
  const looks = `weight-${of.weight ?? "body"} ${of.tone ?? ""} ${of.centered === false ? "" : "centered"}`;
  return h(of.weight === "heading" ? "h2.text" : "p.text", { class: looks }, of.text);
}

/** @param {Hub.Emblem} of */
export function emblem(of) {
  return h(".emblem", { class: of.tone }, icon(of.icon));
}

/** @param {Hub.Steps} of */
export function steps(of) {
  const items = of.steps.map((step, index) =>
    h(
      "li",
      {},
      step.mark ? h("b", { class: step.tone }, step.mark) : h("b.number", {}, index + 1),
      h("span", {}, step.text),
    ),
  );
  return h("ol.steps", {}, items);
}

/** @param {Hub.Person} of */
function person(of) {
  const words = h(
    "span.words",
    {},
    h("b", {}, of.name),
    h("small", {}, of.role),
    of.place && h("small.muted", {}, of.place),
  );
  const who = control({ key: of.key ?? "", label: of.name, enabled: Boolean(of.key) }, "who", {}, pawn(of.pawn), words);
  return h(
    ".person",
    { key: of.pawn.seat },
    who,
    h(".cards", {}, buttons(of.cards), of.text && h("p.muted", {}, of.text)),
  );
}

/** @param {Hub.People} of */
export function people(of) {
  return h(".people", {}, of.people.map(person));
}

/** @param {Hub.Panel} of */
function panel(of) {
  const lines = (of.lines ?? []).map((line) => h("span", { class: `line-${line.tone}` }, line.text));
  const face = h(".face", { class: of.pile && "pile" }, of.color ? cube(of.color) : h("b", {}, of.figure), lines);
  return h(".panel", {}, face, of.label && h("span", {}, of.label));
}

/** @param {Hub.Panels} of */
export function panels(of) {
  return h(".panels", {}, of.panels.map(panel));
}

/** @param {Hub.Sequence} of */
export function sequence(of) {
  return h(".sequence.large-sequence", {}, sequenceCard(of.card));
}

/** @param {Hub.Code} of */
export function code(of) {
  const modules = of.rows.flatMap((line, y) => [...line].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const attributes = { viewBox: `0 0 ${of.rows.length} ${of.rows.length}`, role: "img", "aria-label": word("code") };
  return h("svg.code", attributes, h("path", { d: modules.join("") }));
}

export function camera() {
  return h(".camera", { role: "img", "aria-label": word("icon:camera") }, icon("camera"), h("canvas.live"));
}

/** The table from the side: the board, and a camera that looks down at two cards. @param {Hub.Aim} of */
export function aim(of) {
  const gauges = of.gauges.map((gauge) => {
    const meter = { role: "meter", "aria-label": gauge.name, "aria-valuenow": Math.round(100 * gauge.share) };
    const isGood = gauge.share >= 0.5;
    const bar = h(
      "span.bar",
      meter,
      h("span", { class: isGood ? "enough" : "short", style: { width: percent(gauge.share) } }),
    );
    return h(".gauge", {}, h("span", {}, gauge.name), bar, gauge.share > 0 && icon(isGood ? "check" : "alert"));
  });
  return h(
    ".aim",
    {},
    h(
      "svg.mount",
      { viewBox: "0 0 340 150", role: "img", "aria-label": of.height },
      h("path.stand", { d: "M10 138H330M315 138V16H230M14 132H130M158 40V128M153 40H163M153 128H163" }),
      h("path.view", { d: "M172 136 230 40 288 136" }),
      h("path.solid", { d: "M208 10h44v20h-14v8h-16v-8h-14zM190 130h34v5h-34zM236 130h34v5h-34z" }),
      h("text", { x: 146, y: 80 }, of.height),
    ),
    gauges,
  );
}

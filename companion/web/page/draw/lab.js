// The lab: five dishes with arrows between them, two research lines, and the hand of the player at work.

import { word } from "../assets.js";
import { classes, h, percent } from "../dom.js";
import { button, buttons, control } from "./buttons.js";
import { drop, fly } from "./motion.js";
import { colorsOf, cube, cubesInWords, icon, mark, vial } from "./pieces.js";

const [WIDTH, HEIGHT, RADIUS] = [100, 62, 11];
/** @type {Record<string, [number, number]>} */
const DISHES = {
  "sample-1": [13.5, 17.5],
  "sample-2": [13.5, 48.5],
  centrifuge: [48.5, 17.5],
  separator: [48.5, 48.5],
  growth: [80, 33],
};

/** @type {Map<string, DOMRect>} */
let lastCubes = new Map();

/** A cube that has left one place and come to another travels there. @type {import("../dom.js").After} */
function moveCubes(lab, before) {
  const cubes = /** @type {SVGElement[]} */ ([...lab.querySelectorAll("[data-cube]")]);
  const now = new Map(cubes.map((each) => [each.dataset.cube ?? "", each.getBoundingClientRect()]));
  const gone = [...lastCubes].filter(([name]) => !now.has(name));
  const arrived = before ? cubes.filter((each) => !lastCubes.has(each.dataset.cube ?? "")) : [];
  arrived.forEach((each, order) => {
    const source = gone.find(([name]) => name.split(" ")[0] === each.dataset.cube?.split(" ")[0]);
    if (source) fly(each, source[1], 40 * order);
    else drop(each);
  });
  lastCubes = now;
}

/** @param {string} place @param {string[]} colors @param {number} index */
function labCube(place, colors, index) {
  const color = colors[index];
  const name = `${color} ${place} ${colors.slice(0, index).filter((each) => each === color).length}`;
  return cube(color, { key: name, "data-cube": name });
}

/** @param {Hub.Dish} of */
function dish(of) {
  const [x, y] = DISHES[of.id];
  const colors = colorsOf(of.cubes);
  const style = {
    left: percent(x / WIDTH),
    top: percent(y / HEIGHT),
    "--columns": Math.max(2, Math.ceil(colors.length ** 0.5)),
  };
  return control(
    of.button,
    "dish",
    { style, "aria-label": `${of.button.label}: ${cubesInWords(of.cubes) || of.note}` },
    h("b.caption", {}, of.button.label),
    colors.length
      ? h(
          "span.heap",
          {},
          colors.map((_, index) => labCube(of.id, colors, index)),
        )
      : h("small", {}, of.id === "growth" && h("b", {}, "×2"), of.note),
  );
}

/** @param {Hub.Lab} of */
function arrows(of) {
  const places = Object.fromEntries([...of.dishes, ...of.lines].map((each) => [each.id, each.button]));
  const drawn = of.arrows.map(([source, target]) => {
    const [x, y] = DISHES[source];
    const isFirstLine = target === of.lines[0].id;
    // The arrow to the further line would cross the growth dish, so that line only lights up.
    if (!DISHES[target] && source !== "growth" && (source === "centrifuge") !== isFirstLine) return undefined;
    const [toX, toY] = DISHES[target] ?? [
      WIDTH,
      source === "growth" ? y + (isFirstLine ? -9 : 9) : y + (isFirstLine ? -6 : 6),
    ];
    const length = Math.hypot(toX - x, toY - y) - (DISHES[target] ? RADIUS + 1 : 1);
    const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    return h("path", {
      d: `M${RADIUS + 1} 0H${length}m-2-1.2l2 1.2-2 1.2`,
      transform: `translate(${x} ${y}) rotate(${degrees})`,
      class: places[source].chosen && places[target].primary && "lit",
    });
  });
  return h("svg.arrows", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }, drawn);
}

/** @param {Hub.ResearchLine} line @param {Hub.Spot} of @param {number} index */
function spot(line, of, index) {
  const colors = (line.spots ?? []).map((each) => each.cube ?? "");
  const isColor = of.takes !== "gray" && of.takes !== "any";
  const empty = isColor ? mark(of.takes, "empty") : of.takes === "gray" ? "?" : icon("star");
  const label = word(of.cube || of.takes) || "?";
  const attributes = { class: isColor && of.takes, role: "img", "aria-label": of.cube ? label : `(${label})` };
  return h("span.spot", attributes, of.cube ? labCube(line.id, colors, index) : empty);
}

/** @param {Hub.CardSlot} of */
function slot(of) {
  if (of.card) return button({ ...of.card, enabled: false });
  return h("span.slot", { class: of.done && "done" }, icon(of.done ? "check-bold" : of.icon), of.label);
}

/** @param {Hub.ResearchLine} of */
function researchLine(of) {
  if (!of.slots)
    return control(
      of.button,
      "research",
      { class: "vacant-line" },
      h("b", {}, of.button.label),
      h("small", {}, of.note),
    );
  const note = h(
    "small",
    { class: classes({ warning: of.button.detail, ready: of.complete }) },
    of.button.detail || of.note,
  );
  return control(
    of.button,
    "research",
    {},
    h(
      "span.head",
      {},
      h("b", {}, of.button.label),
      (of.vials ?? []).map(([color, status]) => vial(color, status)),
    ),
    h(
      "span.spots",
      {},
      (of.spots ?? []).map((each, index) => spot(of, each, index)),
    ),
    h("span.foot", {}, of.slots.map(slot), note),
  );
}

/** @param {Hub.Lab} of */
export function lab(of) {
  return h(
    ".lab",
    { after: moveCubes },
    h(".bench-room", {}, h(".bench", {}, arrows(of), of.dishes.map(dish))),
    h(".lines", {}, of.lines.map(researchLine)),
    of.hand && h(".lab-hand", {}, buttons(of.hand)),
  );
}

// The map. Where the screen is small it scrolls, follows the play, and can be shrunk to show the whole world.

import { PLACES, word } from "../assets.js";
import { classes, h, percent, range } from "../dom.js";
import { buttons, control } from "./buttons.js";
import { animate, drop, fly, GLIDE_MS, liftAway, ripple } from "./motion.js";
import { cube, cubesInWords, icon, mark, pawn, station } from "./pieces.js";

const LONGEST_NAME = 14;
const MOST_RINGS = 24;
const CHAIN_MS = 450;
const [COAST_TOP, COAST_BOTTOM] = [-0.1, 1.1];
const PYRAMID = [
  [-0.5, 0],
  [0.5, 0],
  [0, -0.86],
];
const LATITUDES = Object.values(PLACES).map((place) => place.y);
const [NORTH, SOUTH] = [Math.min(...LATITUDES), Math.max(...LATITUDES)];

/** @param {number} y */
function latitude(y) {
  return (y - NORTH) / (SOUTH - NORTH);
}

/** @param {string} city @returns {[number, number]} */
function pointOf(city) {
  return [PLACES[city].x, latitude(PLACES[city].y)];
}

/** @param {[number, number]} point */
function at([x, y]) {
  return { left: percent(x), top: percent(y) };
}

/** A link across the Pacific leaves by the map's edge. @param {string} from @param {string} to @returns {[number, number]} */
function toward(from, to) {
  const [[start], [x, y]] = [pointOf(from), pointOf(to)];
  return Math.abs(x - start) > 0.5 ? [x + Math.sign(start - x), y] : [x, y];
}

/** @param {string} one @param {string} other */
function link(one, other) {
  const half = `M${pointOf(one)}L${toward(one, other)}`;
  return toward(one, other)[0] === pointOf(other)[0] ? half : `${half}M${pointOf(other)}L${toward(other, one)}`;
}

/** @param {Hub.Board} of */
function lines(of) {
  const links = of.cities.flatMap((city) =>
    city.links.filter((other) => city.id < other).map((other) => link(city.id, other)),
  );
  const held = of.cities.find((city) => city.id === of.inspection?.city);
  /** @type {Hub.Path[]} */
  const paths = [
    ...(of.paths ?? []),
    ...(held?.links ?? []).map((other) => ({ cities: [held?.id ?? "", other], tone: /** @type {const} */ ("plain") })),
  ];
  return h(
    "svg.links",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
    h("path", { d: links.join("") }),
    paths.map(({ cities, tone, color, faint }) =>
      h("path.way", {
        d: cities
          .slice(1)
          .map((city, index) => link(cities[index], city))
          .join(""),
        class: faint && "faint",
        style: { stroke: color ? `#${color}` : `var(--${tone ?? "alert"})` },
      }),
    ),
  );
}

/** The cities whose outbreaks have just sent cubes, in their order. @param {Hub.Board} of @param {string} [to] */
function outbreaks(of, to) {
  const spreads = (of.paths ?? []).filter((path) => !path.tone && !path.color);
  return spreads.filter((path) => !to || path.cities.includes(to, 1)).map((path) => path.cities[0]);
}

/** One color makes a pyramid, and several make towers. A new cube drops, or flies in. @param {Hub.Board} of @param {Hub.City} city */
function cubes(of, city) {
  const all = city.cubes ?? [];
  const [chain, sources] = [[...new Set(outbreaks(of))], outbreaks(of, city.id)];
  let arrivals = 0;
  /** @param {HTMLElement} element */
  const enter = (element) => {
    const order = arrivals++;
    const source = element.closest(".cities")?.querySelector(`[data-place="${sources[order]}"]`);
    if (source) fly(element, source.getBoundingClientRect(), 150 + CHAIN_MS * chain.indexOf(sources[order]));
    else drop(element, 120 * order);
  };
  const placed = all.flatMap(([color, number], tower) =>
    range(number).map((level) => {
      const inPyramid = number > 1 ? PYRAMID[level] : [0, 0];
      const [x, y] = all.length > 1 ? [(tower - (all.length - 1) / 2) * 0.88, 0.12 - level * 0.52] : inPyramid;
      return cube(color, { key: `${color} ${level}`, style: { "--x": x, "--y": y }, enter });
    }),
  );
  const gone = (city.changes ?? [])
    .filter(([, change]) => change < 0)
    .map(([color]) => h("span.gone", { key: `${color} ${cubesInWords(all)}`, enter: liftAway }, cube(color)));
  return h("span.cubes", { class: all.length > 1 && "towers" }, !all.length && mark(city.color), placed, gone);
}

/** @param {Hub.Board} of @param {Hub.City} city @param {Hub.Mark | undefined} marked */
function beside(of, city, marked) {
  const changes = (city.changes ?? []).map(([color, change]) =>
    h(
      "b.change",
      { class: `${color} ${change > 0 ? "more" : "fewer"}` },
      change > 0 ? `+${change}` : `−${-change}`,
      mark(color, "inked"),
    ),
  );
  const hasSign = marked?.icon || marked?.text;
  const sign =
    hasSign &&
    h("b.sign", { style: { background: `var(--${marked.tone})` } }, marked.icon ? icon(marked.icon) : marked.text);
  const picked = city.picked && h("b.sign", {}, city.picked > 1 ? city.picked : icon("check-bold"));
  const isAtEdge = pointOf(city.id)[0] > 0.93;
  const hasPawn = of.pawns.some((each) => each.city === city.id);
  const side = classes({ above: isAtEdge && hasPawn, leftward: isAtEdge && !hasPawn });
  return h("span.beside", { class: side }, (city.stations ?? []).map(station), picked || undefined, changes, sign);
}

/** @param {Hub.Board} of @param {Hub.City} city @param {boolean} ringed */
function place(of, city, ringed) {
  const marked = of.overlay?.marks.find((each) => each.city === city.id);
  const order = [...new Set(outbreaks(of))].indexOf(city.id);
  const [x] = pointOf(city.id);
  const isBusy = city.cubes || of.pawns.some((each) => each.city === city.id);
  const heat = marked?.heat ?? 0;
  return h(
    ".place",
    { key: city.id, "data-place": city.id, style: { ...at(pointOf(city.id)), "--reach": reachOf(city) } },
    heat > 0 &&
      h("span.heat", {
        style: { "--size": 3.5 + 4.4 * heat ** 0.5, opacity: Math.min(0.9, 0.15 + 1.3 * heat ** 0.7) },
      }),
    (city.full || city.alarm) && h("span.glow", { class: city.alarm && "alarm" }),
    ringed && city.target && h("span.target"),
    of.inspection?.city === city.id && h("span.held"),
    h(
      "span.name",
      { class: classes({ busy: isBusy, west: x < 0.06, east: x > 0.95 }) },
      city.name.length > LONGEST_NAME ? city.short : city.name,
    ),
    cubes(of, city),
    beside(of, city, marked),
    order >= 0 && h("span.ripple", { enter: (element) => ripple(element, CHAIN_MS * order) }),
  );
}

/** How far a city's cubes reach to each side, in ems. @param {Hub.City} city */
function reachOf({ cubes: all = [] }) {
  if (all.length > 1) return all.length * 0.44;
  return all[0]?.[1] > 1 ? 1 : 0.5;
}

/** @param {Hub.Board} of @param {Hub.PlacedPawn} placed */
function standing(of, placed) {
  const together = of.pawns.filter((each) => each.city === placed.city);
  const city = /** @type {Hub.City} */ (of.cities.find((each) => each.id === placed.city));
  const point = pointOf(placed.city);
  const side = point[0] < 0.08 ? 1 : -1;
  const number = together.indexOf(placed);
  const shift = { "--x": side * (reachOf(city) + 0.6 + (number % 3) * 0.8), "--y": -0.3 - Math.floor(number / 3) };
  /** @type {import("../dom.js").After} */
  const after = (element, before) => {
    const from = String(before?.["data-at"] ?? placed.city);
    if (from === placed.city) return;
    const stops = [from, ...(placed.via ?? []), placed.city];
    const crosses = stops.slice(1).some((stop, index) => toward(stops[index], stop)[0] !== pointOf(stop)[0]);
    const points = crosses ? [toward(placed.city, from), point] : stops.map(pointOf);
    animate(element, points.map(at), GLIDE_MS * (points.length - 1) ** 0.7);
  };
  const attributes = { key: placed.pawn.seat, "data-at": placed.city, class: placed.current && "current", after };
  return h(".standing", { ...attributes, style: { ...at(point), ...shift } }, pawn(placed.pawn, placed.current));
}

/** @param {Hub.Board} of @param {Hub.City} city @param {Record<string, string>} names */
function reach(of, city, names) {
  const facts = [
    city.name,
    cubesInWords(city.cubes ?? []),
    city.stations && word("station"),
    ...of.pawns.filter((each) => each.city === city.id).map((each) => names[each.pawn.seat] ?? each.pawn.letter),
    of.overlay?.marks.find((each) => each.city === city.id)?.text,
    city.target && word("target"),
  ];
  const attributes = { key: city.id, "aria-label": facts.filter(Boolean).join(", "), style: at(pointOf(city.id)) };
  if (!of.tappable) return h("span.reach", { ...attributes, role: "img" });
  return h("button.reach", { ...attributes, "data-city": city.id, "data-repeats": of.repeats });
}

/** @param {Hub.Board} of */
function legend({ overlay }) {
  const facts = (overlay?.facts ?? []).map((fact) => h("span", {}, fact));
  return overlay && h(".legend", {}, h("b", { class: overlay.tone }, overlay.heading), facts);
}

/** @param {Hub.Board} of */
function inspection(of) {
  const city = of.cities.find((each) => each.id === of.inspection?.city);
  if (!city || !of.inspection) return undefined;
  const attributes = { role: "status", class: `${city.color} ${pointOf(city.id)[0] > 0.5 ? "west" : "east"}` };
  return h(
    ".inspection",
    attributes,
    h("h2", {}, mark(city.color), city.name),
    of.inspection.facts.map((fact) => h("p", {}, fact)),
  );
}

/** @param {Element} sea @param {DOMRect} box */
function center(sea, box) {
  const window = sea.getBoundingClientRect();
  sea.scrollBy(box.x - window.x - window.width / 2, box.y - window.y - window.height * 0.45);
}

/** Bring the city of the latest news into view, unless it is well in view already. @type {import("../dom.js").After} */
function follow(sea, before) {
  const city = sea.dataset.focus;
  const box = sea.querySelector(`[data-place="${city}"]`)?.getBoundingClientRect();
  if (!box || before?.["data-focus"] === city) return;
  const window = sea.getBoundingClientRect();
  const [across, down] = [(box.x - window.x) / window.width, (box.y - window.y) / window.height];
  if (!before || Math.abs(across - 0.5) > 0.2 || Math.abs(down - 0.45) > 0.15) center(sea, box);
}

/** A tap on the shrunken map brings that part of it close. @param {MouseEvent} event */
function zoom(event) {
  const board = /** @type {HTMLElement} */ (/** @type {Element} */ (event.currentTarget).closest(".board"));
  const [sea, cities] = [".sea", ".cities"].map((name) => /** @type {HTMLElement} */ (board.querySelector(name)));
  const isOnMap = event.currentTarget === sea;
  if (isOnMap && !("whole" in board.dataset)) return;
  const small = cities.getBoundingClientRect();
  const isWhole = board.toggleAttribute("data-whole");
  board.querySelector(".zoom")?.setAttribute("aria-pressed", String(isWhole));
  const large = cities.getBoundingClientRect();
  if (!isOnMap) return follow(sea, undefined);
  const [across, down] = [(event.clientX - small.x) / small.width, (event.clientY - small.y) / small.height];
  center(sea, new DOMRect(large.x + across * large.width, large.y + down * large.height));
}

/** @param {Hub.Board} of @param {Hub.Game | undefined} game */
function focusOf(of, game) {
  const infected = of.cities.find((city) => city.alarm) ?? of.cities.find((city) => city.changes);
  const own = of.pawns.find((each) => each.pawn.seat === game?.own?.pawn.seat);
  const moving = of.pawns.find((each) => each.current) ?? own;
  const isActing = game?.instruction.actions && !game.chores;
  return (isActing && moving?.city) || infected?.id || moving?.city || of.cities[0].id;
}

/** @param {Hub.Board} of @param {Hub.Game} [game] */
export function board(of, game) {
  const names = Object.fromEntries((game?.top?.seats ?? []).map((seat) => [seat.pawn.seat, seat.name]));
  // When nearly every city is possible, rings would say nothing.
  const ringed = of.cities.filter((city) => city.target).length <= MOST_RINGS;
  const coast = { top: percent(latitude(COAST_TOP)), height: percent(latitude(COAST_BOTTOM) - latitude(COAST_TOP)) };
  const switches = (of.switches ?? []).map((each) => control(each, "round", {}, icon(each.icon ?? "")));
  return h(
    ".board",
    { role: "group", "aria-label": word("map") },
    h(
      ".sea",
      { "data-focus": focusOf(of, game), after: follow, onclick: zoom },
      h(
        ".world",
        {},
        h(
          ".cities",
          {},
          h(".coast", { style: coast }),
          lines(of),
          h(
            ".places",
            { "aria-hidden": "true" },
            of.cities.map((city) => place(of, city, ringed)),
          ),
          h(
            ".pawns",
            {},
            of.pawns.map((each) => standing(of, each)),
          ),
          h(
            ".reaches",
            {},
            of.cities.map((city) => reach(of, city, names)),
          ),
        ),
      ),
    ),
    h(".map-shortcuts", {}, buttons(of.shortcuts)),
    h(
      ".map-switches",
      {},
      switches,
      h("button.round.zoom", { "aria-label": word("whole map"), onclick: zoom }, icon("earth")),
    ),
    legend(of) ?? (of.camera && h("canvas.live", { "aria-hidden": "true" })),
    inspection(of),
  );
}

// The status bar: each player's hand as progress to a cure, the tracks, and a vial for each disease.

import { h, range } from "../dom.js";
import { button, buttons, control } from "./buttons.js";
import { icon, mark, pawn, vial } from "./pieces.js";

const LONGEST_ROLE_ON_ONE_LINE = 15;

/** A name that has no room gives way to its pawn's letter, and is never cut to a stump. @param {import("../dom.js").Item} name */
function whole(name) {
  return h("span.whole", {}, name);
}

/** @param {Hub.Seat} of */
function seat(of) {
  const { progress, others = [] } = of;
  const toward =
    progress &&
    range(Math.max(progress.needed, progress.held)).map((number) =>
      mark(progress.color, number < progress.held ? "" : "empty"),
    );
  const hasCards = progress || others.length > 0;
  const hand = h(
    "span.held",
    {},
    toward,
    others.map((card) => h("span.other", { class: card })),
  );
  return h(
    "span.seat",
    { key: of.pawn.seat, class: of.current && "current" },
    pawn(of.pawn),
    h(
      "span.words",
      {},
      whole(h("b", {}, of.name)),
      hasCards ? hand : of.role !== of.name && whole(h("small.muted", {}, of.role)),
    ),
  );
}

/** @param {Hub.Marker} of */
function outbreaks(of) {
  const spaces = of.spaces.map((space, index) => {
    if (index + 1 === of.at) return h("b.marker", {}, space);
    if (index + 1 === of.spaces.length) return icon("skull", { class: of.worrying ? "alert" : "muted" });
    return h("span.space", { class: index + 1 < of.at && "passed" });
  });
  return h(".track.outbreaks", { role: "img", "aria-label": of.name }, icon("flare", { class: "alert" }), spaces);
}

/** @param {Hub.Marker} of */
function rate(of) {
  const spaces = of.spaces.map((space, index) => h(index === of.at ? "b.marker" : "span.muted", {}, space));
  return h(".track.rate", { role: "img", "aria-label": of.name }, icon("cards-outline", { class: "muted" }), spaces);
}

/** @param {Hub.Figure} of */
function figure(of) {
  const picture = icon(of.icon, { class: of.icon === "biohazard" ? "epidemic" : "muted" });
  const attributes = { role: "img", "aria-label": `${of.name}: ${of.value}` };
  return h(".status-figure", attributes, picture, h("b", { class: of.worrying && "alert" }, of.value));
}

/** @param {Hub.Person} of */
function own(of) {
  const words = h(
    "span.words",
    {},
    h("b", {}, of.role),
    of.role.length <= LONGEST_ROLE_ON_ONE_LINE && whole(h("small", {}, of.place || of.name)),
  );
  return control({ key: of.key ?? "", label: of.name }, "own", {}, pawn(of.pawn), words);
}

/** @param {Hub.Game} game @param {Hub.Status} of @param {import("./sheet.js").Frame} frame */
export function status(game, of, frame) {
  const seats = of.seats.filter((each) => each.pawn.seat !== game.own?.pawn.seat);
  const vials = of.vials.map((each) =>
    h("span", {}, vial(each.color, each.status), h("b", { class: each.worrying && "alert" }, each.supply)),
  );
  return h(
    "header.status",
    {},
    game.own && own(game.own),
    control(of.players, "seats", { "aria-label": of.players.label }, seats.map(seat)),
    h(
      ".gauges",
      {},
      h(".tracks", {}, of.outbreaks && outbreaks(of.outbreaks), rate(of.rate)),
      h(".status-figures", {}, of.figures.map(figure)),
      h(".vials", {}, vials),
    ),
    h(".corner", {}, game.own && frame.cover, button(game.corner)),
  );
}

/** @param {Hub.Banner} of */
export function banner(of) {
  return h("header.banner", {}, h("b", {}, of.text), h(".actions", {}, buttons(of.buttons)));
}

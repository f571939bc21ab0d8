// A page: parts from top to bottom, between a header and a footer.

import { h } from "../dom.js";
import { board } from "./board.js";
import { buttons } from "./buttons.js";
import { decks } from "./decks.js";
import { form, keys, row, tiles } from "./forms.js";
import { aim, camera, code, emblem, panels, people, sequence, steps, text } from "./passages.js";
import { bars, chart, medals, outcome, track } from "./review.js";
import { layout, scores } from "./setup.js";
import { banner } from "./status.js";

/**
 * @typedef {import("../dom.js").Item} Item
 * @typedef {{notice?: Item, photo?: Item, cover?: Item}} Frame What the page adds to any scene.
 */

/** @type {{[Kind in Hub.Part["type"]]: (part: Extract<Hub.Part, {type: Kind}>) => Item}} */
export const DRAWINGS = {
  Text: text,
  Emblem: emblem,
  Row: row,
  Form: form,
  Tiles: tiles,
  Steps: steps,
  People: people,
  Panels: panels,
  Keys: keys,
  Chart: chart,
  Bars: bars,
  Medals: medals,
  Outcome: outcome,
  Track: track,
  Sequence: sequence,
  Code: code,
  Camera: camera,
  Aim: aim,
  Board: board,
  Decks: decks,
  Layout: layout,
  Scores: scores,
};

/** @param {Hub.Part} part */
function draw(part) {
  return /** @type {(part: Hub.Part) => Item} */ (DRAWINGS[part.type])(part);
}

/** @param {Hub.Sheet} of @param {Frame} frame */
function header(of, frame) {
  const tab = of.tabs?.find((each) => each.primary);
  const heading = of.body.find((part) => part.type === "Text")?.text;
  const tabs = buttons(of.tabs).map((item, index) => {
    return { ...item, attributes: { ...item.attributes, "aria-current": of.tabs?.[index] === tab && "true" } };
  });
  return h(
    "header.sheet-head",
    {},
    h("h1", { id: "title", tabindex: -1, class: !of.title && "unseen" }, of.title || tab?.label || heading),
    (of.tabs || of.actions) && h("nav", { class: of.tabs && "tabs" }, tabs, buttons(of.actions)),
    h(".corner", {}, frame.photo, frame.cover, buttons(of.tools)),
  );
}

/** @param {Hub.Sheet} of @param {string} context @param {Frame} frame */
export function sheet(of, context, frame) {
  const [first] = of.body;
  const isList =
    of.body.some((part) => ["Form", "Steps", "Keys"].includes(part.type)) ||
    (first?.type === "Row" && first.columns !== 1);
  const hasPicture = first?.type === "Board" || first?.type === "Decks";
  // Another page, or another tab of it, starts at its top.
  const page = hasPicture ? context : `${context} ${of.title} ${of.tabs?.findIndex((tab) => tab.primary)}`;
  const hasFooter = of.buttons || of.footer_tools || of.note;
  return h(
    "main.sheet",
    { key: context.split(" ")[0] },
    of.banner ? banner(of.banner) : header(of, frame),
    h(
      ".stage",
      {},
      h(
        ".columns",
        { class: of.aside && `with-aside aside-${of.aside[0].type.toLowerCase()}`, key: of.aside ? context : page },
        of.aside && h(".column.aside", {}, of.aside.map(draw)),
        h(".column", { key: page, class: hasPicture ? "of-picture" : isList && "from-top" }, of.body.map(draw)),
      ),
      frame.notice,
    ),
    hasFooter &&
      h(
        "footer",
        {},
        of.note && h("p.muted", {}, of.note),
        of.footer_tools && h(".footer-tools", {}, buttons(of.footer_tools)),
        of.buttons && h(".actions", {}, buttons(of.buttons)),
      ),
  );
}

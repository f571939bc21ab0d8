// The main screen: the status bar, the map, what to do next, and a tray of cards and buttons.

import { word } from "../assets.js";
import { classes, h, range } from "../dom.js";
import { board } from "./board.js";
import { button, buttons } from "./buttons.js";
import { decks } from "./decks.js";
import { tiles } from "./forms.js";
import { lab } from "./lab.js";
import { comeAndGo } from "./motion.js";
import { icon, vial } from "./pieces.js";
import { banner, status } from "./status.js";

const MOST_PLACES = 8;
const LONGEST_EXPLAINED = 110;

/** @type {{[Kind in Hub.Game["main"]["type"]]: (part: Extract<Hub.Game["main"], {type: Kind}>, game: Hub.Game) => import("../dom.js").Item}} */
export const MAINS = {
  Board: board,
  Decks: decks,
  Lab: lab,
  Tiles: (part, { instruction }) => h(".covering", { key: instruction.headline }, tiles(part)),
};

/** @type {{step: string, rows: Map<string, Hub.Button[]>}} */
const remembered = { step: "", rows: new Map() };

/**
 * Within a step, a choice that is gone leaves its place empty, so that no other slides under a finger.
 * @param {Hub.Tray} tray @param {"cards" | "shortcuts"} row
 */
function inPlace(tray, row) {
  const now = tray[row];
  if (!tray.name) return buttons(now);
  const earlier = remembered.rows.get(`${tray.name} ${row}`) ?? [];
  const added = now.filter((choice) => !earlier.some((each) => each.key === choice.key));
  // A new choice takes an empty place if it might be out of sight at the end of the row.
  const fillsGaps = row === "shortcuts" || earlier.length + added.length > MOST_PLACES;
  const placed = earlier.map(
    (each) => now.find((choice) => choice.key === each.key) ?? (fillsGaps ? added.shift() : undefined) ?? each,
  );
  remembered.rows.set(`${tray.name} ${row}`, [...placed, ...added]);
  return [...placed, ...added].map((each) => {
    const drawn = button(now.includes(each) ? each : { ...each, enabled: false });
    if (!now.includes(each)) drawn.attributes.class += " vacant";
    return drawn;
  });
}

/** @param {Hub.Game} of */
function tray(of) {
  if (remembered.step !== of.tray.step || !document.querySelector(".tray")) {
    Object.assign(remembered, { step: of.tray.step, rows: new Map() });
  }
  const cards = inPlace(of.tray, "cards");
  const areCards = of.tray.cards.every((card) => card.look === "card" || card.look === "gap");
  const shortcuts = inPlace(of.tray, "shortcuts");
  return h(
    ".tray",
    {},
    h(".hand", { class: areCards ? "of-cards" : "of-answers", style: { "--cards": cards.length } }, cards),
    (shortcuts.length > 0 || of.tray.expects_shortcuts) && h(".shortcuts", {}, shortcuts),
    h(".actions", {}, buttons(of.tray.buttons)),
  );
}

/** @param {Hub.Instruction} of */
function instruction(of) {
  const [left, all] = of.actions ?? [0, 0];
  const pips = range(all).map((number) => h("span", { class: number < left && "left" }));
  return h(
    ".instruction",
    {},
    of.is_chore && icon("hand-pointing-right", { class: "pointer" }),
    h(".words", {}, h("h1", { tabindex: -1 }, of.headline), h("p.muted", {}, of.detail)),
    all > 0 && h(".pips", { role: "img", "aria-label": `${word("actions")}: ${left}/${all}` }, pips),
  );
}

/** @param {Hub.Chores} of @param {string} headline */
function chores(of, headline) {
  const steps = of.steps.map((step, index) =>
    h(
      "li",
      { class: classes({ [step.tone ?? "plain"]: true, done: step.done }) },
      h("b", {}, step.done ? icon("check-bold") : index + 1),
      h("span", {}, step.text),
    ),
  );
  /** @type {import("../dom.js").After} */
  const after = (list, before) => {
    if (!before) list.querySelector("li:not(.done)")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  const list = h("ol", { key: of.steps.map((step) => step.text).join(), tabindex: 0, after }, steps);
  return h(
    ".chores",
    {},
    h(
      "h1.unseen",
      { tabindex: -1 },
      of.steps.map((step) => `${step.text} `),
      headline,
    ),
    list,
    button(of.done),
  );
}

/** @param {Hub.Proposed} of */
function proposed(of) {
  const [passed, needed] = of.countdown ?? [0, 0];
  /** @type {import("../dom.js").After} */
  const after = (bar, before) => {
    if (!before) bar.animate({ scale: ["0 1", "1 1"] }, { duration: 1000 * needed, delay: -1000 * passed });
  };
  return h(
    ".instruction.proposed",
    { key: "proposed" },
    icon("camera"),
    h(".words", {}, h("h1", { tabindex: -1 }, of.text), h("p", {}, of.detail)),
    h(".actions", {}, buttons(of.answers)),
    of.countdown && h(".countdown", { key: of.text, after }),
  );
}

/** @param {Hub.Reminders} of */
function reminders({ alarms, explained, brief }) {
  const notes = [...alarms, ...explained].join().length > LONGEST_EXPLAINED ? brief : explained;
  const text = [...alarms, ...notes].join("  ·  ");
  return text && h("p.reminders", { class: alarms.length && "alarming" }, alarms.length > 0 && icon("alert"), text);
}

/** One that had already passed when the screen appeared is not shown. @param {Hub.Moment} of */
function moment(of) {
  const picture = of.vial ? vial(of.vial.color, of.vial.status) : icon(of.icon ?? "");
  const attributes = { key: of.id, class: `moment-${of.tone}`, "aria-hidden": "true", enter: comeAndGo };
  return h(".moment", attributes, picture, h("div", {}, h("b", {}, of.title), h("p", {}, of.detail)));
}

/** @param {Hub.Tip} of */
function tip(of) {
  const foot = h(".actions", {}, h("span.muted", {}, of.progress), buttons(of.buttons));
  return h(
    ".tip",
    { role: "dialog", "aria-label": of.progress, class: `about-${of.region}` },
    h("h1", { tabindex: -1 }, of.text),
    foot,
  );
}

/** @param {import("../dom.js").Item} item @param {boolean} isLit */
function underTip(item, isLit) {
  return { ...item, attributes: { ...item.attributes, inert: true, "data-shaded": !isLit } };
}

/** @param {Hub.Game} of @param {import("./sheet.js").Frame} frame */
export function game(of, frame) {
  const main = /** @type {(part: Hub.Game["main"], game: Hub.Game) => import("../dom.js").Item} */ (
    MAINS[of.main.type]
  );
  const hasStrip = of.main.type === "Board" || of.main.type === "Decks";
  const asked = of.proposed
    ? proposed(of.proposed)
    : of.chores
      ? chores(of.chores, of.instruction.headline)
      : instruction(of.instruction);
  const regions = {
    status: of.banner ? banner(of.banner) : of.top ? status(of, of.top, frame) : h("header"),
    board: h(
      ".middle",
      {},
      of.own?.cards && h(".own-hand", {}, buttons(of.own.cards)),
      hasStrip && reminders(of.reminders),
      h(".stage", {}, main(of.main, of), of.moment && moment(of.moment), frame.notice),
    ),
    prompt: h(".prompt", {}, asked),
    tray: tray(of),
    tools: h("nav.tools", {}, frame.photo, buttons(of.instruction.tools)),
  };
  const parts = Object.entries(regions).map(([name, item]) =>
    of.tip ? underTip(item, (name === "tools" ? "prompt" : name) === of.tip.region) : item,
  );
  const mood = classes({ urgent: of.urgent, [`deck-${of.deck}`]: of.deck, listing: of.chores && !of.proposed });
  return h("main.game", { class: mood }, of.tip && tip(of.tip), parts);
}

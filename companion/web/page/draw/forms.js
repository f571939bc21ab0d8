// The parts of a page that take input: rows of buttons, lists, forms and keyboards.

import { h, range } from "../dom.js";
import { button, buttons } from "./buttons.js";

const LONG_DETAIL = 30;
const LONGER_DETAIL = 90;

/** What its buttons need, as a class. @param {Hub.Button[]} all */
function kindOf(all) {
  const [first] = all;
  if (first?.sequence) return "of-sequences";
  if (["card", "role", "entry", "line", "turn", "switch"].includes(first?.look ?? "")) return `of-${first.look}`;
  const longest = Math.max(0, ...all.map((each) => each.detail?.length ?? 0));
  if (longest > LONG_DETAIL) return longest > LONGER_DETAIL ? "of-texts" : "of-sentences";
  return all.every((each) => each.label.length <= 3) ? "of-signs" : "of-words";
}

/** @param {Hub.Row} of */
export function row(of) {
  const columns = of.columns || of.buttons.length;
  return h(
    ".row",
    { role: "group", "aria-label": of.label, class: `${kindOf(of.buttons)} ${columns === 1 ? "lone" : ""}` },
    of.label && h("p.muted", { "aria-hidden": "true" }, of.label),
    h(".cells", { style: { "--columns": columns } }, buttons(of.buttons)),
  );
}

/** @param {Hub.Form} of */
export function form(of) {
  const lines = of.rows.map((each) =>
    h(
      ".form-line",
      { role: "group", "aria-label": each.label, class: kindOf(each.buttons) },
      h("span", { "aria-hidden": "true", class: (each.label ?? "").length <= 2 && "number" }, each.label),
      h(".cells", {}, buttons(each.buttons)),
    ),
  );
  return h(".form", {}, lines);
}

/** @param {Hub.Tiles} of */
export function tiles(of) {
  /** @type {import("../dom.js").After} */
  const after = (list, before) => {
    if (of.from_end && !before) list.lastElementChild?.scrollIntoView({ block: "nearest" });
  };
  const attributes = { class: `${kindOf(of.buttons)} ${of.buttons.length <= 9 ? "few" : ""}`, after };
  return h(".tiles", {}, of.text && h("p.about", {}, of.text), h(".cells", attributes, buttons(of.buttons)));
}

/** A name is typed on the device's own keyboard, which has every script. @param {Hub.Keys} of */
function field(of) {
  const done = of.rows.flat().filter((key) => key.primary);
  /** @type {import("../dom.js").After} */
  const after = (input, before) => {
    if (before || !(input instanceof HTMLInputElement)) return;
    input.value = of.text ?? "";
    input.focus();
  };
  /** @param {KeyboardEvent & {target: HTMLElement}} event */
  const onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) event.target.parentElement?.querySelector("button")?.click();
  };
  const attributes = { type: "text", maxlength: of.longest, autocomplete: "off", enterkeyhint: "done" };
  return h(".field", {}, h("input", { ...attributes, "aria-labelledby": "title", after, onkeydown }), buttons(done));
}

/** @param {Hub.Keys} of */
export function keys(of) {
  if (!of.digits) return field(of);
  const [typed, length] = of.digits;
  const dots = range(length).map((number) => h("span", { class: number < typed && "left" }));
  const pad = of.rows.flat().map((key) => (key.enabled === false ? h("span") : button(key)));
  return h(
    ".keypad",
    {},
    h(".pips", { role: "status", "aria-label": `${typed}/${length}` }, dots),
    h(".cells", {}, pad),
  );
}

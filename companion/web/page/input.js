// Taps, holds and typing, on their way to the hub.

import { allows, CONTROLS } from "./guard.js";

const HOLD_MS = 600;
const SLIP_PX = 10;
const BETWEEN_SCANNED_KEYS_MS = 100;
const SHORTEST_CODE = 6;
const WAYS_OUT = 'button[data-key="close"], button[data-key="cancel"]';

/** @param {Event} event @param {string} selector */
function target(event, selector) {
  return event.target instanceof Element ? /** @type {HTMLElement | null} */ (event.target.closest(selector)) : null;
}

/**
 * @param {import("./line.js").Line} line
 * @param {Record<string, () => void>} own What the page's own buttons do, by their `data-own`.
 */
export function listen(line, own) {
  const holding = listenForHolds(line);
  listenForScanner(line);
  listenForBack(line);
  addEventListener("click", (event) => {
    const control = target(event, CONTROLS);
    if (!control || holding.takesClick()) return;
    const { dataset } = control;
    // The page must have seen what came of one tap before it takes the next, except on a keypad or the like.
    const mustWait = line.waiting && !("repeats" in dataset && control.closest(".sheet"));
    if (dataset.own === "cover") own.cover();
    else if (!allows(event, control)) return;
    else if (dataset.own) own[dataset.own]();
    else if (mustWait) return;
    else if (dataset.city) line.send({ type: "TapCity", city: dataset.city });
    else line.send({ type: "Pick", key: dataset.key ?? "" });
  });
  addEventListener("input", ({ target: field }) => {
    if (field instanceof HTMLInputElement && field.type === "text") line.send({ type: "Write", text: field.value });
  });
}

/** A finger that rests on a city asks about it, and so does the key I. @param {import("./line.js").Line} line */
function listenForHolds(line) {
  let timer = 0;
  let isHeld = false;
  let wasHeld = false;
  let start = [0, 0];
  /** @param {string} city */
  const hold = (city) => {
    if (isHeld === Boolean(city)) return;
    isHeld = Boolean(city);
    line.send({ type: "HoldCity", city });
  };
  const release = () => {
    clearTimeout(timer);
    hold("");
  };
  addEventListener("pointerdown", (event) => {
    const city = target(event, "[data-city]")?.dataset.city;
    release();
    wasHeld = false;
    start = [event.clientX, event.clientY];
    if (!city) return;
    timer = setTimeout(() => {
      wasHeld = true;
      hold(city);
    }, HOLD_MS);
  });
  addEventListener("pointermove", (event) => {
    if (Math.hypot(event.clientX - start[0], event.clientY - start[1]) > SLIP_PX) clearTimeout(timer);
  });
  for (const name of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(name, release);
  addEventListener("contextmenu", (event) => target(event, "[data-city]") && event.preventDefault());
  addEventListener("keydown", (event) => {
    wasHeld = false;
    if (event.key === "i") hold(target(event, "[data-city]")?.dataset.city ?? "");
  });
  return { takesClick: () => wasHeld };
}

/** Back closes a page or a question. Only a second one in a row leaves. @param {import("./line.js").Line} line */
function listenForBack(line) {
  const stay = () => history.state || history.pushState("inside", "");
  addEventListener("click", stay);
  addEventListener("popstate", () => {
    const wayOut = /** @type {HTMLElement | null} */ (document.querySelector(WAYS_OUT));
    if (history.state || location.hash || !wayOut) return;
    stay();
    line.send({ type: "Pick", key: wayOut.dataset.key ?? "" });
  });
}

/** A scanner types far faster than a person, and ends with Enter. @param {import("./line.js").Line} line */
function listenForScanner(line) {
  let text = "";
  let typedAt = 0;
  addEventListener(
    "keydown",
    (event) => {
      if (target(event, "input")) return;
      if (event.timeStamp - typedAt > BETWEEN_SCANNED_KEYS_MS) text = "";
      typedAt = event.timeStamp;
      if (event.key.length === 1) text = (text + event.key).slice(-100);
      if (event.key !== "Enter" || text.length < SHORTEST_CODE) return;
      // Its Enter must not press the button that has the focus.
      event.preventDefault();
      line.send({ type: "Scanned", text });
      text = "";
    },
    true,
  );
}

// Decides whether a tap was meant. A control is a button with a key or a city.

const SETTLE_MS = 500;
const DOUBLE_TAP_MS = 300;
const BOUNCE_MS = 80;
const SAME_PLACE_PX = 4;
export const CONTROLS = "button[data-key], button[data-city], button[data-own]";

/** @type {Map<string, {edges: number[], readyAt: number}>} */
let controls = new Map();
let context = "";
let pressedAt = 0;

/** What a tap on it means. @param {HTMLElement} element */
function meaningOf({ dataset }) {
  const keepsMeaning = "own" in dataset || ("repeats" in dataset && "key" in dataset);
  return JSON.stringify([keepsMeaning || context, dataset.key, dataset.city, dataset.own]);
}

/** Call this after anything that can show, move or uncover a control. @param {string} [newContext] */
export function survey(newContext = context) {
  const before = controls;
  controls = new Map();
  context = newContext;
  for (const element of /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll(CONTROLS))) {
    if (element.disabled) continue;
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const edges = [left, top, right, bottom];
    const known = before.get(meaningOf(element));
    const isStill = known?.edges.every((edge, side) => Math.abs(edge - edges[side]) <= SAME_PLACE_PX);
    controls.set(meaningOf(element), known && isStill ? known : { edges, readyAt: performance.now() + SETTLE_MS });
  }
}

/** @param {MouseEvent} click @param {HTMLElement} element */
export function allows(click, element) {
  survey();
  const control = controls.get(meaningOf(element));
  if (!control) return false;
  // A keyboard or a screen reader names its control, and so cannot miss it.
  if (!click.detail) return true;
  const isReady = pressedAt >= control.readyAt;
  // A burst of taps is one tap, however long it lasts.
  control.readyAt = Math.max(control.readyAt, pressedAt + ("repeats" in element.dataset ? BOUNCE_MS : DOUBLE_TAP_MS));
  return isReady;
}

addEventListener(
  "pointerdown",
  () => {
    pressedAt = performance.now();
  },
  true,
);
// A key that is held down presses its button once.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
addEventListener("scroll", () => survey(), true);
addEventListener("resize", () => survey());
document.fonts.addEventListener("loadingdone", () => survey());

// Short animations. They only change how a finished screen is painted, so a tap never waits for one.

export const GLIDE_MS = 280;
const DROP_MS = 400;

/** @param {Element} element @param {Keyframe[]} frames @param {number} duration @param {number} delay */
export function animate(element, frames, duration, delay = 0) {
  const isOff = document.documentElement.classList.contains("still") || matchMedia("(prefers-reduced-motion)").matches;
  if (!isOff) element.animate(frames, { duration, delay, easing: "ease-in-out", fill: "backwards" });
}

/** @param {Element} element @param {number} delay */
export function drop(element, delay = 0) {
  const frames = [
    { translate: "0 -2em", opacity: 0 },
    { translate: "0 0", opacity: 1, offset: 0.7 },
    { translate: "0 -.25em" },
    { translate: "0 0" },
  ];
  animate(element, frames, DROP_MS, delay);
}

/** Make it come from a point of the window. @param {Element} element @param {DOMRect} from @param {number} delay */
export function fly(element, from, delay = 0) {
  const to = element.getBoundingClientRect();
  const across = from.x + from.width / 2 - to.x - to.width / 2;
  const down = from.y + from.height / 2 - to.y - to.height / 2;
  const start = `${across}px ${down}px`;
  const frames = [
    { translate: start, opacity: 0 },
    { translate: start, opacity: 1, offset: 0.05 },
    { translate: "0 0" },
  ];
  animate(element, frames, DROP_MS, delay);
}

/** @param {Element} element */
export function liftAway(element) {
  animate(element, [{ opacity: 1 }, { translate: "0 -2em", opacity: 0 }], DROP_MS);
}

/** @param {Element} element @param {number} delay */
export function ripple(element, delay) {
  animate(
    element,
    [
      { scale: 0.2, opacity: 0 },
      { opacity: 1, offset: 0.15 },
      { scale: 1.2, opacity: 0 },
    ],
    700,
    delay,
  );
}

/** @param {Element} element */
export function comeAndGo(element) {
  const frames = [
    { opacity: 0, scale: 0.85 },
    { opacity: 1, scale: 1, offset: 0.08 },
    { opacity: 1, offset: 0.8 },
    { opacity: 0 },
  ];
  animate(element, frames, 1700);
}

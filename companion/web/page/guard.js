"use strict";
// Decides whether a tap was meant. A control is an element with `data-control`, which names what a tap on it means.

const guard = (() => {
  const SETTLE_MS = 500;
  const DOUBLE_TAP_MS = 300;
  const SAME_PLACE_PX = 4;
  let controls = new Map();
  let pressedAt = 0;
  let tappedAt = 0;

  // The edges of the part of a control that a finger can reach, or null if it takes no taps now.
  function place(element) {
    if (element.disabled || element.closest("[hidden], .offline") || getComputedStyle(element).visibility === "hidden") return null;
    let { left, top, right, bottom } = element.getBoundingClientRect();
    if (element.closest("#middle")) {
      top = Math.max(top, document.getElementById("top").getBoundingClientRect().bottom);
      bottom = Math.min(bottom, document.getElementById("bottom").getBoundingClientRect().top);
    }
    return [left, top, right, bottom];
  }

  // Call after anything that can show, move or uncover a control.
  function survey() {
    const before = controls;
    controls = new Map();
    for (const element of document.querySelectorAll("[data-control]")) {
      const [edges, known] = [place(element), before.get(element.dataset.control)];
      if (!edges) continue;
      const still = known?.edges.every((edge, side) => Math.abs(edge - edges[side]) <= SAME_PLACE_PX);
      controls.set(element.dataset.control, still ? known : { edges, readyAt: performance.now() + SETTLE_MS });
    }
  }

  // What counts is when the finger came down. A click from a keyboard or a screen reader has no such moment.
  function allows(click, element) {
    survey();
    const at = click.detail ? pressedAt : performance.now();
    const control = controls.get(element.dataset.control);
    const ready = at >= control?.readyAt;
    if (ready) tappedAt = at;
    // A burst of taps is one tap, however long it lasts.
    else if (control) control.readyAt = Math.max(control.readyAt, at + DOUBLE_TAP_MS);
    return ready;
  }

  // A control that has just made a move can be tapped again soon, but not by the second half of a double tap.
  function played(name) {
    const control = controls.get(name);
    if (control) control.readyAt = Math.max(control.readyAt, tappedAt + DOUBLE_TAP_MS);
  }

  addEventListener("pointerdown", () => (pressedAt = performance.now()), true);
  addEventListener("scroll", survey, true);
  addEventListener("resize", survey);
  return { survey, allows, played };
})();

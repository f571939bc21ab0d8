// What is wrong with the page as it stands: clipped text, small or nameless buttons, and ones that cannot be reached.
() => {
  const faults = [];
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, [inert], .moment");
  const nameOf = (element) => element.dataset.key ?? element.dataset.city ?? element.className;
  const scrolls = (element, way) => /auto|scroll/.test(getComputedStyle(element)[way]);

  const texts = document.createTreeWalker(document.getElementById("screen"), NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const parent = node.parentElement;
    if (!node.data.trim() || !isShown(parent) || parent.closest("svg, .world, .turn-strip, .whole")) continue;
    if (Number.parseFloat(getComputedStyle(parent).fontSize) < 11.9) faults.push(`tiny: ${node.data}`);
    const range = document.createRange();
    range.selectNodeContents(node);
    const box = range.getBoundingClientRect();
    let [across, down] = [true, true];
    for (let outer = parent; outer && (across || down); outer = outer.parentElement) {
      if (scrolls(outer, "overflowX") && outer.matches(".shortcuts, .turns")) across = false;
      if (scrolls(outer, "overflowY")) down = false;
      const holds = getComputedStyle(outer).overflowX !== "visible" || outer.matches(".button, .card, .role, .entry, .research, .own");
      const room = outer.getBoundingClientRect();
      const isOut = (across && (box.left < room.left - 1 || box.right > room.right + 1)) || (down && (box.top < room.top - 3 || box.bottom > room.bottom + 3));
      if (holds && isOut) {
        faults.push(`clipped: ${node.data}`);
        break;
      }
    }
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{N}]{2,13}(?![\p{L}\p{N}])/gu)) {
      if (index && /\p{L}/u.test(node.data[index - 1])) continue;
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (new Set([...range.getClientRects()].map((each) => each.top)).size > 1) faults.push(`broken: ${word}`);
    }
  }

  for (const button of document.querySelectorAll("button")) {
    if (!isShown(button)) continue;
    if (!(button.getAttribute("aria-label") || button.textContent.trim())) faults.push(`${nameOf(button)} has no name`);
    button.scrollIntoView({ block: "center", inline: "center" });
    const box = button.getBoundingClientRect();
    if (Math.min(box.width, box.height) < 43.5) faults.push(`${nameOf(button)} is only ${box.width} by ${box.height}`);
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (!button.contains(top)) faults.push(`${nameOf(button)} lies under ${top?.closest("button") ? nameOf(top.closest("button")) : top?.className}`);
  }
  if (document.body.scrollTop || document.body.scrollLeft || scrollX || scrollY) faults.push("the page is larger than the screen");
  return [...new Set(faults)];
}

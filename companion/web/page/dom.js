// Elements are described anew for each scene, and then patched in, so that focus, scrolling and animations last.
// A string is always text, and never markup.

/**
 * @typedef {(element: HTMLElement, before: Attributes | undefined) => void} After
 *
 * @typedef {object} Hooks
 * @property {string} [key] Names an element among its siblings.
 * @property {Record<string, string | number | undefined>} [style]
 * @property {(element: HTMLElement) => void} [enter] Called when it appears in a parent that was there before.
 * @property {After} [after] Called once all is patched.
 * @typedef {Hooks & Record<string, unknown>} Attributes
 * @typedef {{tag: string, attributes: Attributes, children: (Item | string)[]}} Item
 * @typedef {Item | string | number | false | null | undefined} Child
 */

const SVG = "http://www.w3.org/2000/svg";
const HOOKS = new Set(["key", "style", "enter", "after"]);
/** @type {WeakMap<Node, {key: string, attributes: Attributes}>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag and its classes, as in "p.note".
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 * @returns {Item}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, attributes.class].filter(Boolean).join(" ");
  return {
    tag: tag || "div",
    attributes: { ...attributes, class: names || undefined },
    children: children.flat().flatMap((child) => {
      if (typeof child === "number") return [String(child)];
      return child ? [child] : [];
    }),
  };
}

/** @param {Record<string, unknown>} flags */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/** @param {number} number */
export function range(number) {
  return [...Array(number).keys()];
}

/** @param {number} share */
export function percent(share) {
  return `${(100 * share).toFixed(2)}%`;
}

/** @param {Element} parent @param {Item[]} items */
export function patch(parent, items) {
  /** @type {(() => void)[]} */
  const hooks = [];
  patchChildren(parent, items, hooks, false);
  for (const hook of hooks) hook();
}

/** @param {Element} parent @param {(Item | string)[]} items @param {(() => void)[]} hooks @param {boolean} isNew */
function patchChildren(parent, items, hooks, isNew) {
  const keys = keysOf(items);
  const wanted = new Set(keys);
  const old = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key ?? "";
    if (wanted.has(key)) old.set(key, node);
    else node.remove();
  }
  items.forEach((item, index) => {
    const node = old.get(keys[index]) ?? create(parent, item);
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    const before = drawn.get(node)?.attributes;
    drawn.set(node, { key: keys[index], attributes: typeof item === "string" ? {} : item.attributes });
    if (typeof item === "string") {
      if (node.data !== item) node.data = item;
      return;
    }
    setAttributes(node, item.attributes, before ?? {});
    patchChildren(node, item.children, hooks, !before);
    const { enter, after } = item.attributes;
    if (enter && !before && !isNew) hooks.push(() => enter(node));
    if (after) hooks.push(() => after(node, before));
  });
}

/** An element with no key is known by its tag and its first class. @param {(Item | string)[]} items */
function keysOf(items) {
  const counts = new Map();
  return items.map((item) => {
    const name =
      typeof item === "string"
        ? "#"
        : `${item.tag} ${item.attributes.key ?? String(item.attributes.class).split(" ")[0]}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${name} ${counts.get(name)}`;
  });
}

/** @param {Element} parent @param {Item | string} item */
function create(parent, item) {
  if (typeof item === "string") return document.createTextNode(item);
  return document.createElementNS(item.tag === "svg" ? SVG : parent.namespaceURI, item.tag);
}

/** @param {HTMLElement} element @param {Attributes} now @param {Attributes} before */
function setAttributes(element, now, before) {
  for (const name of Object.keys({ ...before, ...now })) {
    const value = now[name];
    if (HOOKS.has(name) || value === before[name]) continue;
    if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const name of Object.keys({ ...before.style, ...now.style })) {
    if (now.style?.[name] !== before.style?.[name]) element.style.setProperty(name, String(now.style?.[name] ?? ""));
  }
}

// The page's own texts, and the files that it shares with the app's window.

/** @type {Hub.Words} */
export const loaded = JSON.parse(document.documentElement.dataset.words ?? "");
let texts = loaded.texts;

/** @param {Hub.Words} words */
export function speak(words) {
  texts = words.texts;
  document.documentElement.lang = words.language;
  document.title = texts.title;
}

/** @param {string} name */
export function word(name) {
  return texts[name] ?? "";
}

/** @param {string} name */
async function load(name) {
  return (await fetch(`assets/${name}.json`)).json();
}

/** @type {[Record<string, number>, Record<string, {x: number, y: number}>, Record<string, [number, number][]>]} */
export const [ICONS, PLACES, TUNES] = await Promise.all([load("icons"), load("places"), load("tunes")]);

// A finished game's picture as a file. The browser paints the page's own drawing of it, by way of an SVG image.

import { h, patch } from "./dom.js";
import { board } from "./draw/board.js";
import { outcome } from "./draw/review.js";

const [WIDTH, POSTER, MAP, CAPTION, SCALE] = [800, 330, 400, 40, 2];

/** @param {Blob} blob @returns {Promise<string>} */
function dataAddress(blob) {
  return new Promise((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done(String(reader.result));
    reader.onerror = fail;
    reader.readAsDataURL(blob);
  });
}

// An image can fetch nothing, so the styles and their files go into it.
async function styles() {
  const sheets = await Promise.all([...document.styleSheets].map(async ({ href }) => (await fetch(href ?? "")).text()));
  let text = sheets.join("\n");
  for (const name of ["icons.ttf", "coast.png", "Roboto-Regular.ttf", "Roboto-Bold.ttf"]) {
    text = text.replaceAll(`../assets/${name}`, await dataAddress(await (await fetch(`assets/${name}`)).blob()));
  }
  return text;
}

/** @param {Hub.Download} download */
export async function saveKeepsake({ name, keepsake }) {
  const height = POSTER + CAPTION + (keepsake.board ? MAP : 0);
  const holder = document.createElement("div");
  patch(holder, [
    h(
      ".keepsake",
      { class: document.documentElement.classList.contains("light") && "light" },
      h("style", {}, await styles()),
      outcome(keepsake.outcome),
      keepsake.board && board(keepsake.board),
      h("p.muted", {}, keepsake.caption),
    ),
  ]);
  const size = `width="${WIDTH}" height="${height}"`;
  const drawing = new XMLSerializer().serializeToString(holder);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><foreignObject ${size}>${drawing}</foreignObject></svg>`;
  const image = new Image();
  image.src = await dataAddress(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH * SCALE, height: height * SCALE });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: name }).click();
}

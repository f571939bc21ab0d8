// Draws what the hub sends, and sends taps back. The page holds no rules, and knows no screen by its name.

import { loaded, speak, word } from "./assets.js";
import { h, patch } from "./dom.js";
import { ownTool } from "./draw/buttons.js";
import { game } from "./draw/game.js";
import { icon } from "./draw/pieces.js";
import { sheet } from "./draw/sheet.js";
import { survey } from "./guard.js";
import { listen } from "./input.js";
import { saveKeepsake } from "./keepsake.js";
import { Line } from "./line.js";
import { play, say, showCamera } from "./media.js";

const NOTICE_MS = 8000;
const COVER_OFFLINE_MS = 10_000;
const LARGEST_PHOTO = 25_000_000;
const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
const spoken = /** @type {HTMLElement} */ (document.getElementById("spoken"));
const camera = /** @type {HTMLInputElement} */ (document.getElementById("camera"));

/** @type {Hub.Scene | undefined} */
let scene;
/** @type {Hub.ShutOut | undefined} */
let shutOut;
/** @type {Hub.Notice | undefined} */
let ownNotice;
let noticeTimer = 0;
let coverTimer = 0;
// No reload or new tab can lift the cover.
let covered = true;
/** @type {File | undefined} */
let photo;
let photoFor = "";

/** @param {string} text @param {boolean} refused */
function tell(text, refused = true) {
  ownNotice = text ? { text, refused } : undefined;
  clearTimeout(noticeTimer);
  if (text && refused) noticeTimer = setTimeout(() => tell(""), NOTICE_MS);
  draw();
}

/** @param {boolean} on */
function cover(on) {
  covered = on;
  draw();
}

/** @param {Hub.Scene} shown */
function notice(shown) {
  const told = line.online ? (ownNotice ?? shown.notice) : { text: word("reconnecting"), refused: true };
  if (!told) return undefined;
  const words = [icon(told.refused ? "alert" : "information-outline"), h("span", {}, told.text)];
  const attributes = { key: "notice", class: told.refused && "refused" };
  if (told.stops_taps) return h("button.notice", { ...attributes, "data-key": "notice" }, words);
  return h("p.notice", { ...attributes, role: told.refused && "alert" }, words);
}

function content() {
  if (!scene) {
    const heading = shutOut?.heading ?? word("connecting");
    return h("main.outside", {}, icon("biohazard"), h("h1", {}, heading), h("p", {}, shutOut?.text));
  }
  if (scene.secret && covered) return h("button.cover", { "data-own": "uncover" }, icon("eye-off"), word("uncover"));
  const frame = {
    notice: notice(scene),
    photo: scene.photo_for ? ownTool("photo", "camera", word("photo")) : undefined,
    cover: scene.secret ? ownTool("cover", "eye-off", word("cover")) : undefined,
  };
  return scene.content.type === "Game" ? game(scene.content, frame) : sheet(scene.content, scene.context, frame);
}

function draw() {
  const style = scene?.style ?? {};
  const looks = { light: style.light, large: style.large_text, still: style.animations === false };
  for (const [name, on] of Object.entries({ ...looks, secret: scene?.secret, offline: scene && !line.online })) {
    document.documentElement.classList.toggle(name, Boolean(on));
  }
  const hadFocus = document.activeElement?.matches(":focus-visible");
  patch(screen, [content()]);
  const heading = screen.querySelector("h1");
  if (hadFocus && document.activeElement === document.body) heading?.focus();
  const text = [heading, screen.querySelector(".notice:not(.refused)")]
    .map((each) => each?.textContent ?? "")
    .join(" ");
  if (spoken.textContent !== text) spoken.textContent = text;
  screen.setAttribute("aria-busy", String(!line.online || line.waiting));
  survey(`${scene?.context} ${line.online}`);
}

function openCamera() {
  photoFor = scene?.photo_for ?? "";
  camera.click();
}

// The system's camera may have put this page to sleep, so a photo waits for the connection.
async function sendPhoto() {
  const body = photo;
  if (!body || !line.online) return;
  photo = undefined;
  if (body.size > LARGEST_PHOTO) return tell(word("too large"));
  tell(word("sending"), false);
  const headers = { "X-Credential": line.credential, "X-Photo-For": photoFor };
  const sending = fetch("photo", { method: "POST", body, headers });
  const response = await sending.catch(() => undefined);
  tell(response?.ok ? "" : word("not sent"));
}

/** @param {Hub.ToBrowser} message */
function onMessage(message) {
  switch (message.type) {
    case "Words":
      if (message.release !== loaded.release) location.reload();
      return speak(message);
    case "Shown":
      clearTimeout(coverTimer);
      [scene, shutOut] = [message.scene, undefined];
      if (scene.content.type === "Game" && !scene.secret) covered = false;
      sendPhoto();
      return draw();
    case "ShutOut":
      [scene, shutOut, covered] = [undefined, message, true];
      return draw();
    case "Cue":
      return play(message.name);
    case "Speech":
      return say(message);
    case "CameraPicture":
      return showCamera(message);
    case "Download":
      return saveKeepsake(message).catch(() => tell(word("no picture")));
  }
}

const line = new Line(location.hash.slice(1, 200), {
  onMessage,
  onOffline() {
    // The hub closes a secret screen that is left alone, but it cannot reach this one.
    coverTimer = setTimeout(() => cover(true), COVER_OFFLINE_MS);
    draw();
  },
  onLostTap: () => tell(word("lost")),
  onTap() {
    ownNotice = undefined;
    screen.setAttribute("aria-busy", "true");
  },
});
history.replaceState(history.state, "", location.pathname);
listen(line, { cover: () => cover(true), uncover: () => cover(false), photo: openCamera });
camera.onchange = () => {
  photo = camera.files?.[0];
  camera.value = "";
  sendPhoto();
};
document.addEventListener("visibilitychange", () => (document.hidden ? cover(true) : line.watch()));
addEventListener("hashchange", () => location.reload());
speak(loaded);
draw();

"use strict";
// Draws what the app sends, and sends taps back. It holds no rules, and sets only text, never markup.

const SHAPES = {
  blue: "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0",
  yellow: "M0-13 13 9H-13Z",
  black: "M-9-9H9V9H-9Z",
  red: "M0-12 12 0 0 12-12 0Z",
  purple: "M0-12 11-3 7 10H-7L-11-3Z",
};
const [WIDTH, HEIGHT] = [900, 400];
const MOST_TARGETS = 8;
const MOST_CREDENTIALS = 12;
const QUIET_MS = 5000;
const ANSWER_MS = 3000;
const DENIED_MS = 2000;
const $ = (id) => document.getElementById(id);

let token = location.hash.slice(1);
let ownCredential = "";
let texts, line, heardAt, clock, view, revision, unanswered, centeredOn;
let online = false;
let denied = false;
let lostTap = false;
let places = {};
// Only a phone that has just been paired starts uncovered, so no reload or new tab can lift the cover.
let covered = true;
history.replaceState(null, "", location.pathname);

// There is one credential for each game that this phone was paired with, and all tabs share them. A denial removes
// none, since it may only mean that another game is open.
function credentials() {
  let stored = "";
  try {
    stored = localStorage.getItem("credential") || "";
  } catch {
    // Private browsing: the credential lasts as long as the tab.
  }
  return [...new Set([ownCredential, ...stored.split(" ")])].filter(Boolean).slice(0, MOST_CREDENTIALS).join(" ");
}

function keepCredential(credential) {
  ownCredential = credential;
  try {
    localStorage.setItem("credential", credentials());
  } catch {
    // Private browsing, as above.
  }
}

function connect() {
  if (line) {
    line.onmessage = line.onclose = null;
    line.close();
  }
  goOffline();
  heardAt = Date.now();
  line = new WebSocket(`ws://${location.host}/line`);
  line.onopen = () => line.send(JSON.stringify({ token, credential: credentials() }));
  line.onmessage = (event) => hear(JSON.parse(event.data));
  line.onclose = goOffline;
}

function goOffline() {
  online = false;
  drawStatus();
}

// A phone that has slept often keeps a dead connection that looks open, so silence is what counts.
function watch() {
  const quiet = Date.now() - heardAt;
  if (denied && quiet < DENIED_MS) return;
  const ignored = online && unanswered && Date.now() - unanswered.sentAt > ANSWER_MS;
  if (line.readyState === WebSocket.CLOSED || quiet > 2 * QUIET_MS || ignored) connect();
  else if (quiet > QUIET_MS && online) line.send("{}");
}

function hear(message) {
  heardAt = Date.now();
  if (message.clock) clock = Number(message.clock) - performance.now() / 1000;
  if (message.credential) {
    keepCredential(message.credential);
    covered = false;
  } else if (message.late) {
    lostTap = true;
  } else if (message.denied) {
    denied = true;
    token = "";
    if (!view?.over) forget();
  } else if (message.view) {
    // A tap is never sent again. If the view is the same after a new connection, the tap was lost with the old one.
    if (message.revision !== revision) lostTap = false;
    else if (unanswered && !online) lostTap = true;
    if (unanswered && message.view.moves > view.moves) guard.played(unanswered.control);
    const newStep = message.view.step !== view?.step && (unanswered || message.view.sheet.length);
    ({ view, revision } = message);
    token = "";
    unanswered = null;
    online = true;
    denied = false;
    if (newStep) scrollTo(0, 0);
    draw();
    if (view.over) line.send(JSON.stringify({ seen: revision }));
  }
}

function forget() {
  view = revision = unanswered = centeredOn = null;
  places = {};
  covered = true;
  for (const element of $("game").querySelectorAll("#map, ul, p, h1, #name, #place, .choices[id]")) element.replaceChildren();
  goOffline();
}

function tap(event, element, what) {
  if (!online || unanswered || line.readyState !== WebSocket.OPEN || !guard.allows(event, element)) return;
  lostTap = false;
  unanswered = { control: element.dataset.control, sentAt: Date.now() };
  line.send(JSON.stringify({ ...what, revision, at: String(clock + performance.now() / 1000) }));
}

function make(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

// Within a step, a choice that is gone leaves its place empty, and a new card goes last.
function inPlace(id, choices) {
  if (!view.resting) return choices;
  if (places.step !== view.step) places = { step: view.step };
  const now = new Map(choices.map((choice) => [choice.key, choice]));
  const placed = (places[id] || []).map((choice) => now.get(choice.key) || { ...choice, vacant: true });
  const added = choices.filter((choice) => !placed.includes(choice));
  // Buttons share the width of their row, so one more moves them all anyway.
  if (id === "buttons" && added.length) return (places[id] = choices);
  return (places[id] = [...placed, ...added]);
}

function drawChoices(id, choices) {
  $(id).replaceChildren();
  for (const choice of choices) {
    const flags = ["primary", "chosen", "dimmed", "vacant"].filter((flag) => choice[flag]);
    const classes = [...flags, ...(choice.color ? ["card", choice.color] : [])].join(" ");
    const button = make($(id), "button", { class: classes }, choice.label);
    if (choice.detail) make(button, "small", {}, choice.detail);
    button.disabled = !choice.enabled || choice.vacant;
    if (button.disabled) continue;
    if (choice.key) button.dataset.key = choice.key;
    button.dataset.control = `${view.step} ${id} ${choice.key || choice.city}`;
    button.onclick = (event) => tap(event, button, choice.city ? { city: choice.city } : { key: choice.key });
  }
}

function drawCity(id, city, [x, y], drawings, reaches) {
  const transform = `translate(${x} ${y})`;
  const button = make(reaches, "g", { transform, "data-city": id, role: "button", "aria-label": city.name });
  button.dataset.control = `${view.step} map ${id}`;
  make(button, "circle", { r: 22, class: "reach" });
  const group = make(drawings, "g", { transform, "data-drawing": id });
  const marked = view.targets.length <= 24 && view.targets.includes(id);
  if (marked || id === view.place) make(group, "circle", { r: 22, class: id === view.place ? "here" : "target" });
  const cubes = Object.entries(city.cubes);
  if (!cubes.length) make(group, "path", { d: SHAPES[city.color], class: `empty ${city.color}`, transform: "scale(.55)" });
  cubes.forEach(([color, count], number) => {
    const across = (number - (cubes.length - 1) / 2) * 22;
    make(group, "path", { d: SHAPES[color], class: `cube ${color}`, transform: `translate(${across})` });
    make(group, "text", { x: across, y: 5, class: "count" }, count);
  });
  const side = -14 - 11 * Math.max(cubes.length, 0.5);
  if (city.station) make(group, "path", { d: "M0-8 8 0H6V7H-6V0H-8Z", class: "station", transform: `translate(${side})` });
  make(group, "text", { y: 25 }, city.name);
  make(group, "text", { y: -15, class: "pawns" }, city.pawns.map((name) => [...name].slice(0, 8).join("")).join(", "));
  button.onclick = group.onclick = (event) => tap(event, button, { city: id });
}

function drawMap() {
  const down = (y) => 12 + y * (HEIGHT - 12);
  const at = (id) => [view.cities[id].at[0] * WIDTH, down(view.cities[id].at[1])];
  const [top, bottom] = view.coast.map(down);
  $("map").replaceChildren();
  make($("map"), "image", { href: "coast.png", y: top, width: WIDTH, height: bottom - top, preserveAspectRatio: "none" });
  for (const [id, city] of Object.entries(view.cities)) {
    for (const other of city.links) {
      const [[x1, y1], [x, y2]] = [at(id), at(other)];
      const overThePacific = Math.abs(x - x1) > WIDTH / 2;
      if (overThePacific || id < other) make($("map"), "line", { x1, y1, y2, x2: overThePacific ? x + Math.sign(x1 - x) * WIDTH : x });
    }
  }
  // Every city's reach lies above all drawings, so that no neighbor's name or cubes can take its taps.
  const [drawings, reaches] = [make($("map"), "g"), make($("map"), "g")];
  for (const [id, city] of Object.entries(view.cities)) drawCity(id, city, at(id), drawings, reaches);
  if (view.place && view.place !== centeredOn && !$("scroller").hidden) {
    const [x, y] = at((centeredOn = view.place));
    $("scroller").scrollTo(x - $("scroller").clientWidth / 2, y - $("scroller").clientHeight / 2);
  }
}

function speak(given) {
  texts = given;
  document.documentElement.lang = texts.language;
  for (const element of document.querySelectorAll("[data-text]")) element.textContent = texts[element.dataset.text];
  for (const id of ["targets", "cards"]) $(id).dataset.label = texts[id];
  $("map").setAttribute("aria-label", texts.map);
}

function drawStatus() {
  $("game").hidden = !view;
  $("game").style.visibility = covered ? "hidden" : "visible";
  $("game").classList.toggle("offline", !online);
  $("cover").hidden = !(view && covered);
  $("outside").textContent = view ? "" : denied ? texts.unpaired : texts.connecting;
  $("link").textContent = !view || online || view.over ? "" : texts.reconnecting;
  $("notice").textContent = !view ? "" : lostTap ? texts.lost : view.notice;
  guard.survey();
}

function draw() {
  speak(view.texts);
  $("game").hidden = false;
  for (const id of ["name", "headline", "detail"]) $(id).textContent = view[id];
  $("place").textContent = view.place ? `${view.cities[view.place].name}, ${view.status}` : texts.nowhere;
  for (const id of ["log", "board", "news"]) {
    $(id).replaceChildren();
    for (const text of view[id]) make($(id), "li", {}, text);
  }
  drawChoices("cards", view.asking ? [] : inPlace("cards", view.cards));
  drawChoices("answers", view.asking ? view.cards : []);
  drawChoices("buttons", inPlace("buttons", view.buttons));
  drawChoices("sheet", view.sheet);
  const listed = view.cards.map((card) => card.key);
  const nearby = view.targets.length > MOST_TARGETS || view.targets.every((city) => listed.includes(`pick:${city}`));
  const targets = nearby ? [] : view.targets;
  drawChoices("targets", targets.map((city) => ({ city, enabled: true, label: view.cities[city].name, color: view.cities[city].color })));
  for (const id of ["undo", "redo"]) {
    $(id).disabled = !view[id];
    $(id).dataset.control = `${view.step} ${id}`;
  }
  $("scroller").hidden = view.sheet.length > 0;
  drawMap();
  drawStatus();
}

function cover(on) {
  covered = on;
  drawStatus();
}

$("hide").onclick = () => cover(true);
$("cover").onclick = (event) => guard.allows(event, $("cover")) && cover(false);
for (const key of ["undo", "redo"]) $(key).onclick = (event) => tap(event, $(key), { key });
document.addEventListener("visibilitychange", () => (document.hidden ? cover(true) : watch()));
window.addEventListener("hashchange", () => location.reload());
speak(JSON.parse(document.documentElement.dataset.texts));
setInterval(watch, 1000);
connect();

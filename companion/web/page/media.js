// Sound, and the picture of the table's camera.

import { TUNES } from "./assets.js";

const LOUDNESS = 0.4;
/** @type {AudioContext | undefined} */
let audio;

// A browser lets a page make sound only after a touch, and may stop it again while the device sleeps.
for (const name of ["click", "keydown"]) {
  addEventListener(name, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}

/** @param {string} base64 */
function bytes(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** @param {string} cue */
export function play(cue) {
  if (audio?.state !== "running") return;
  let at = audio.currentTime;
  for (const [frequency, seconds] of TUNES[cue]) {
    const tone = new OscillatorNode(audio, { frequency });
    const swell = new GainNode(audio, { gain: 0 });
    swell.gain.setValueAtTime(0, at);
    swell.gain.linearRampToValueAtTime(LOUDNESS, at + seconds * 0.2);
    swell.gain.setValueAtTime(LOUDNESS, at + seconds * 0.7);
    swell.gain.linearRampToValueAtTime(0, at + seconds);
    tone.connect(swell).connect(audio.destination);
    tone.start(at);
    at += seconds;
    tone.stop(at);
  }
}

/** @param {Hub.Speech} speech */
export async function say(speech) {
  if (audio?.state !== "running") return;
  const voice = new AudioBufferSourceNode(audio, { buffer: await audio.decodeAudioData(bytes(speech.wav).buffer) });
  voice.connect(audio.destination);
  voice.start();
}

/** @param {Hub.CameraPicture} message */
export async function showCamera({ jpeg, outlines }) {
  const picture = await createImageBitmap(new Blob([bytes(jpeg)], { type: "image/jpeg" }));
  const canvas = document.querySelector("canvas.live");
  if (!(canvas instanceof HTMLCanvasElement)) return;
  const { width, height } = picture;
  Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.drawImage(picture, 0, 0);
  pen.strokeStyle = "#9ae6ff";
  pen.lineWidth = width / 120;
  for (const outline of outlines) {
    pen.stroke(new Path2D(`M${outline.map(([x, y]) => [x * width, y * height]).join("L")}Z`));
  }
}

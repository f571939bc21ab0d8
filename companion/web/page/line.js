// The connection to the hub. It mends itself, and never sends a tap twice.

const PING_MS = 2000;
const SILENCE_MS = 7000;
const ANSWER_MS = 3000;
const SHUT_OUT_MS = 2000;

/** @template T @typedef {T extends unknown ? Omit<T, "at" | "stamp"> : never} Undated */
/** @typedef {Undated<Exclude<Hub.FromBrowser, Hub.Hello | Hub.Ping>>} Input */

function ownCredential() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  const fresh = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    if (!localStorage.getItem("credential")) localStorage.setItem("credential", fresh);
    return localStorage.getItem("credential") ?? fresh;
  } catch {
    // The browser stores nothing, so the place lasts only as long as this page.
    return fresh;
  }
}

export class Line {
  credential = ownCredential();
  online = false;
  /** @type {WebSocket | undefined} */
  #socket;
  #heardAt = 0;
  #shutOut = false;
  #stamp = 0;
  #sent = 0;
  /** @type {{number: number, at: number} | undefined} */
  #unanswered;
  #lastScene = "";

  /**
   * @param {string} code The one from the link, if any.
   * @param {{onMessage(message: Hub.ToBrowser): void, onOffline(): void, onTap(): void, onLostTap(): void}} page
   */
  constructor(code, page) {
    this.code = code;
    this.page = page;
    this.#connect();
    setInterval(() => this.watch(), 500);
  }

  get waiting() {
    return Boolean(this.#unanswered);
  }

  /** @param {Input} input */
  send(input) {
    if (!this.online || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#sent += 1;
    if (input.type === "Pick" || input.type === "TapCity") {
      this.#unanswered = { number: this.#sent, at: Date.now() };
      this.page.onTap();
    }
    this.#say({ ...input, stamp: this.#stamp });
  }

  // A phone that has slept often keeps a dead connection that looks open, so silence is what counts.
  watch() {
    const quiet = Date.now() - this.#heardAt;
    if (this.#shutOut && quiet < SHUT_OUT_MS) return;
    const ignored = this.online && this.#unanswered && Date.now() - this.#unanswered.at > ANSWER_MS;
    if (this.#socket?.readyState === WebSocket.CLOSED || quiet > SILENCE_MS || ignored) this.#connect();
    else if (quiet > PING_MS && this.online) this.#say({ type: "Ping" });
  }

  /** @param {object} message */
  #say(message) {
    this.#socket?.send(JSON.stringify({ ...message, at: Date.now() / 1000 }));
  }

  #connect() {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#goOffline();
    this.#heardAt = Date.now();
    this.#sent = 0;
    this.#socket = new WebSocket(`ws://${location.host}/line`);
    const languages = navigator.languages.slice(0, 20);
    this.#socket.onopen = () => this.#say({ type: "Hello", credential: this.credential, code: this.code, languages });
    this.#socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    this.#socket.onclose = () => this.#goOffline();
  }

  #goOffline() {
    if (!this.online) return;
    this.online = false;
    this.page.onOffline();
  }

  /** @param {Hub.ToBrowser} message */
  #hear(message) {
    this.#heardAt = Date.now();
    if (message.type === "ShutOut") {
      this.#shutOut = true;
      this.online = false;
      this.#unanswered = undefined;
    } else if (message.type === "Shown") {
      // If nothing has changed after a new connection, the last tap was lost with the old one.
      const scene = JSON.stringify(message.scene.content);
      if (this.#unanswered && !this.online && scene === this.#lastScene) this.page.onLostTap();
      if (!this.online || message.answered >= (this.#unanswered?.number ?? 0)) this.#unanswered = undefined;
      this.#lastScene = scene;
      this.#stamp = message.stamp;
      this.#shutOut = false;
      this.online = true;
      this.code = "";
    }
    this.page.onMessage(message);
  }
}

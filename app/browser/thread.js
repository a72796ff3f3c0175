// The page's end of one worker, which takes one command at a time.

import { download } from "./downloads.js";
import { Silence } from "./failures.js";
import { whileLoading } from "./status.js";
import { issueTicket, revokeTicket } from "./tickets.js";

const CORE_PARTS = ["pyodide.asm.wasm", "python_stdlib.zip", "packages"];
const START_MILLISECONDS = 120_000; // Pyodide reports nothing when it cannot get its memory
const STOP_MILLISECONDS = 8_000; // long, as a new worker takes seconds on a slow phone

const downloadCore = async () =>
  Object.fromEntries(
    await Promise.all(CORE_PARTS.map(async (name) => [name, await download(name)])),
  );

export class Thread {
  closed = false;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #call = null;
  #failure = null;

  constructor() {
    this.#worker.onmessage = ({ data }) => {
      if (data.progress) this.#call?.onProgress(...data.progress);
      else if (data.crash) this.#crash(data.crash);
      else this.#call?.resolve(data.reply);
    };
    this.#worker.onerror = (event) => this.#crash(event.message ?? "its script did not load");
  }

  async start() {
    const ticket = issueTicket(); // for the worker to try out
    let timer;
    try {
      const parts = await downloadCore();
      timer = setTimeout(() => this.#crash("it did not start"), START_MILLISECONDS);
      const message = { command: "start", parts, ticket, touchPoints: navigator.maxTouchPoints };
      await whileLoading("Starting the engine", this.#send(message));
    } finally {
      clearTimeout(timer);
      revokeTicket(ticket);
    }
  }

  install(path, part) {
    return this.#send({ command: "install", path, part });
  }

  /** The reply of bridge.py. If `stop` aborts, and the worker goes on regardless, it is closed. */
  async ask({ route, query, body, isLong, onProgress }, stop) {
    const ticket = issueTicket();
    let timer;
    stop.onabort = () => {
      revokeTicket(ticket);
      timer = setTimeout(() => this.close(), STOP_MILLISECONDS);
    };
    try {
      return await this.#send({ command: "ask", route, query, body, isLong, ticket }, onProgress);
    } finally {
      stop.onabort = null;
      clearTimeout(timer);
      revokeTicket(ticket);
    }
  }

  close() {
    this.closed = true;
    this.#worker.terminate();
    this.#call?.resolve({ stopped: true });
  }

  #send(message, onProgress) {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#call = { resolve, reject, onProgress };
      this.#worker.postMessage(message);
    });
  }

  #crash(cause) {
    console.error(`The engine failed: ${cause}`);
    this.#failure = new Silence("The engine stopped unexpectedly. Your game is safe: try again.");
    this.#call?.reject(this.#failure);
    this.close();
  }
}

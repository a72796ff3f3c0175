// The thread that runs Python. Each message names one of COMMANDS, and gets one reply.

import { isValid } from "./tickets.js";

const SIGINT = 2;
const POLL_MILLISECONDS = 40;
const SEARCH_PER_POLL = 4;

let python, bridge, readsTickets;

const COMMANDS = {
  async start({ parts, ticket, touchPoints }) {
    // While it loads, Pyodide tells an iPad from a Mac by this, which a worker lacks. Taken for a
    // Mac, an iPad crashes: https://github.com/pyodide/pyodide/issues/5670
    Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
    const { startPython } = await import("./python.js");
    readsTickets = isValid(ticket);
    python = await startPython(parts);
    bridge = python.pyimport("bridge");
  },

  async install({ path, part }) {
    const { unpack, writeFile } = await import("./python.js");
    writeFile(python.FS, path, await unpack(part));
  },

  async ask({ route, query, body, isLong, ticket }) {
    const bytes = await bytesOf(body).catch(() => null);
    if (!bytes) return { refusal: "the browser cannot read it" };
    const report = (done, total) => self.postMessage({ progress: [done, total] });
    python.setInterruptBuffer(isLong && readsTickets ? signalOnceRevoked(ticket) : undefined);
    try {
      return JSON.parse(bridge.answer(route, JSON.stringify(query), bytes, report));
    } finally {
      python.setInterruptBuffer(undefined);
    }
  },
};

/** Of a file, no more is read than it takes to refuse it. */
async function bytesOf(body) {
  if (typeof body === "string") return new TextEncoder().encode(body);
  return new Uint8Array(await body.slice(0, bridge.MAX_BODY_BYTES + 1).arrayBuffer());
}

/** Stands in for the shared memory from which Python reads a signal's number, and then clears it. */
function signalOnceRevoked(ticket) {
  let nextPoll = performance.now() + POLL_MILLISECONDS;
  return {
    get 0() {
      if (performance.now() < nextPoll) return 0;
      const began = performance.now();
      const signal = isValid(ticket) ? 0 : SIGINT;
      // A busy browser answers slowly, and must still leave most of the time to the search.
      const now = performance.now();
      nextPoll = now + Math.max(POLL_MILLISECONDS, SEARCH_PER_POLL * (now - began));
      return signal;
    },
    set 0(_cleared) {},
  };
}

self.onmessage = ({ data }) =>
  COMMANDS[data.command](data).then(
    (reply) => self.postMessage({ reply }),
    (error) => self.postMessage({ crash: String(error) }),
  );

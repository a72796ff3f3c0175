// The way to the engine in the static app: a worker in this browser. It takes the place of the
// page's own engine.js, which describes the two exports.

import { Refusal } from "./failures.js";
import { Lane } from "./lane.js";
import { holdFiles, keepOffline } from "./offline.js";
import { announce, sayOfOffline } from "./status.js";
import { canRunEngine } from "./support.js";

export { watch } from "./status.js";

const UNSUPPORTED =
  "This browser cannot run the engine. It takes Safari 17, Chrome 112 or Firefox 121, or newer, " +
  "with WebAssembly allowed.";

const lane = canRunEngine() ? new Lane() : null;
if (lane) {
  holdFiles();
  lane.start().then(keepOffline, keepOffline);
} else {
  announce(UNSUPPORTED);
  sayOfOffline("");
}

export async function ask(route, query, body, { signal, onProgress }) {
  if (!lane) throw new Refusal(UNSUPPORTED);
  const isLong = "deep" in query || ["review", "grade", "best", "puzzle"].includes(route);
  return lane.ask({ route, query, body, signal, onProgress, isLong });
}

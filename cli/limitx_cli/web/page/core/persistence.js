// Whether the browser will keep what is stored.

import { keepNote, note } from "./notes.js";
import { say } from "./notices.js";
import { Store } from "./store.js";

// Every browser on an iPhone or iPad is Safari underneath. An app on the home screen is exempt.
const clearsAfterAWeek =
  navigator.vendor.startsWith("Apple") && !Reflect.get(navigator, "standalone");

const storage = new Store({ isLasting: false });

export const storageWarning = () =>
  !storage.state.isLasting &&
  (clearsAfterAWeek
    ? "Safari may delete games after a week away. Back up those you want to keep."
    : "A browser that is short of space may delete games. Back up those you want to keep.");

export async function checkStorage() {
  storage.set({ isLasting: await navigator.storage?.persisted?.().catch(() => false) });
}

export async function askToKeepStorage() {
  // Firefox answers only once the player has, so nothing waits for this.
  void navigator.storage?.persist?.().then(checkStorage, checkStorage);
  if (!clearsAfterAWeek || note("warned")) return;
  await keepNote("warned", true);
  say(storageWarning() || "");
}

// Starts the page, draws it, and connects it to the browser's events.

import { watch } from "./core/database.js";
import { byId, draw, fieldOf } from "./core/dom.js";
import { takeIn } from "./core/files.js";
import { openLink } from "./core/links.js";
import { loadNotes } from "./core/notes.js";
import { attempt, bar, clearMessage, noticeView, notices } from "./core/notices.js";
import { adoptOlderStorage } from "./core/older.js";
import { checkStorage } from "./core/persistence.js";
import { closeDialog, dialogView, router, startRouting } from "./core/router.js";
import { drawWith, redraw } from "./core/store.js";
import { guardTaps } from "./core/taps.js";
import { measureBoard } from "./games/stage.js";
import { openBox } from "./screens/box/view.js";
import { openDailyDeal, openDailyPuzzle } from "./screens/coach/daily.js";
import { openDrills } from "./screens/coach/drills.js";
import { openCoach, openLessons } from "./screens/coach/hub.js";
import { openProgress } from "./screens/coach/progress.js";
import { openLesson, openPuzzles } from "./screens/coach/puzzles.js";
import { openGames } from "./screens/games/view.js";
import { openHelp } from "./screens/help/view.js";
import { openHome } from "./screens/home/view.js";
import { openMend } from "./screens/mend/view.js";
import { openMoves } from "./screens/moves/view.js";
import { openNewGame } from "./screens/new-game/view.js";
import { openPlay } from "./screens/play/view.js";
import { openReview } from "./screens/review/view.js";
import { openSetUp } from "./screens/set-up/view.js";

const SCREENS = {
  "": openHome,
  new: openNewGame,
  play: openPlay,
  mend: openMend,
  setup: openSetUp,
  moves: openMoves,
  review: openReview,
  games: openGames,
  game: openLink,
  box: openBox,
  help: openHelp,
  coach: openCoach,
  puzzles: openPuzzles,
  daily: openDailyPuzzle,
  deal: openDailyDeal,
  drills: openDrills,
  lessons: openLessons,
  lesson: openLesson,
  progress: openProgress,
};

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

function drawPage() {
  const { screen, dialog: opened } = router.state;
  const { engine, attempts } = notices.state;
  if (!screen) return;
  document.body.setAttribute("aria-busy", String(attempts > 0));
  byId("door").hidden = !screen.isDoor;
  draw(byId("door-news"), screen.isDoor && screen.view());
  const { text, fraction } = engine.loading ?? {};
  draw(byId("readiness"), text ? [`${text} …`, bar(text, fraction)] : engine.offline);
  draw(byId("app"), !screen.isDoor && screen.view());
  const notice = noticeView(attempts > 0 && !screen.isDoor);
  draw(byId("low-notices"), !opened && !document.getElementById("notices") && notice);
  draw(dialog, opened && dialogView(opened, notice));
  if (opened && !dialog.open) dialog.showModal();
  if (!opened && dialog.open) dialog.close();
  measureBoard();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isDrawnButton = target instanceof Element && target.matches("[role=button]");
  if (key === "Enter" && event.repeat) event.preventDefault();
  else if (isDrawnButton && (key === "Enter" || key === " ")) {
    event.preventDefault();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  } else if (key === "Escape" && notices.state.message) clearMessage();
  else if (!dialog.open) router.state.screen?.onKey?.(event);
}

function listen() {
  guardTaps();
  addEventListener("keydown", onKey);
  for (const name of ["focusin", "focusout"]) addEventListener(name, () => setTimeout(redraw));
  dialog.addEventListener("cancel", closeDialog);
  dialog.addEventListener("close", () => dialog.open || redraw());
  byId("upload").addEventListener("change", async (event) => {
    const field = fieldOf(event);
    if (field.files?.[0]) await takeIn(field.files[0]);
    field.value = ""; // so that choosing the same file again counts as a change
  });
  watch("notes", loadNotes);
}

if (byId("unfit").hidden) {
  drawWith(drawPage);
  listen();
  await attempt(adoptOlderStorage);
  await loadNotes();
  startRouting(SCREENS);
  void checkStorage();
}

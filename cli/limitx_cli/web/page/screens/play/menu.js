// The menu of a game, and the dialogs that it leads to.

import { h } from "../../core/dom.js";
import { download } from "../../core/files.js";
import { linkTo, share } from "../../core/links.js";
import { keepNote, note } from "../../core/notes.js";
import { attempt } from "../../core/notices.js";
import { closeDialog, go, openDialog } from "../../core/router.js";
import { Store } from "../../core/store.js";
import { button, iconButton, quiet } from "../../core/widgets.js";
import { familyOf } from "../../games/families.js";
import { beginSetUp, fromTheStart } from "../../games/starting.js";
import { nameFields, namesFault } from "../new-game/names.js";

/** @import { Session } from "../../games/session.js" */

/** @param {{ session: Session }} play */
export const menuButton = ({ session }) =>
  iconButton("menu", "menu", "Menu", () =>
    openDialog({ id: "menu", title: "Menu", view: () => session.state.position && menu(session) }),
  );

/** @param {Session} session */
function menu(session) {
  const { game, position } = session;
  const { practice, history, seats, name } = position;
  /** @type {(path: string, label: string) => import("../../core/dom.js").View} */
  const to = (path, label) => button(`menu:${path.split("/")[0]}`, label, () => go(path));
  const isPlayed = history.length > 0 && !game.setUp;
  const canMend = !practice && (history.length > 0 || familyOf(position).ownBoards);
  const hasAll = note("allFigures") ?? false;
  const switchFigures = () => {
    void keepNote("allFigures", !hasAll);
    closeDialog();
  };
  const save = () => {
    download(game);
    closeDialog();
  };
  return [
    isPlayed && to(`moves/${game.id}`, "Step through the moves"),
    isPlayed && to(`review/${game.id}`, "Review the game"),
    canMend && to(`mend/${game.id}/${position.mover}`, "Mend a slip"),
    seats.length > 1 && button("rename", "Rename players", () => rename(session)),
    name === "limit" &&
      !session.isOver &&
      button(
        "figures",
        hasAll ? "Figures on the leading cells" : "Figures on all cells",
        switchFigures,
      ),
    !game.setUp &&
      button("setUp", "Set up from here", () => attempt(() => beginSetUp(game.file, game.id))),
    !game.setUp && button("share", "Share as a link", () => shareGame(session)),
    button("download", "Download the file", save),
    to(`new/${practice ? "practice" : "table"}`, "New game"),
    to("games", "My games"),
    to("help", "Help"),
    to("", "Home"),
    position.remarks.map((text) => quiet(text)),
    practice &&
      quiet(`Practice against ${practice.opponent.toLowerCase()}, seed ${practice.seed}.`),
  ];
}

/** @param {Session} session */
function shareGame({ game, position }) {
  const { practice, pending, draw } = position;
  const text = linkTo(position.file, practice || pending ? null : draw);
  const offers = [{ id: "game-link", label: "The game as it stands", text }];
  if (practice) {
    const label = `The same draws from the start: seed ${practice.seed}`;
    offers.push({ id: "seed-link", label, text: linkTo(JSON.stringify(fromTheStart(game))) });
  }
  return share(offers);
}

/** @param {Session} session */
function rename(session) {
  const draft = new Store({ names: session.position.seats.map(({ name }) => name) });
  /** @param {number} seat with the next */
  const swap = (seat) => {
    const names = [...draft.state.names];
    [names[seat], names[seat + 1]] = [names[seat + 1], names[seat]];
    draft.set({ names });
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    void session.change(async () => {
      const names = JSON.stringify(draft.state.names.map((name) => name.trim() || null));
      await session.commit(await session.ask("rename", { names }), "the new names");
      closeDialog();
    });
  };
  const view = () => {
    const { names } = draft.state;
    const fields = nameFields(names, (changed) => draft.set({ names: changed }));
    const rows = fields.map((field, seat) => [
      field,
      seat < names.length - 1
        ? button(`swap:${seat}`, "Swap ↓", () => swap(seat), {
            "aria-label": "Swap with the next name",
          })
        : h("span", {}),
    ]);
    return h(
      "form",
      { class: "form", onsubmit },
      h("div", { class: "renaming" }, rows),
      h("p", { class: "fault" }, namesFault(names)),
      h(
        "button",
        { key: "saveNames", class: "primary", disabled: Boolean(namesFault(names)) },
        "Save",
      ),
    );
  };
  return openDialog({ id: "rename", title: "Players", view });
}

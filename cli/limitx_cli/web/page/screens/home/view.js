// What the front door, which is in index.html, gains once the page runs.

import { watch } from "../../core/database.js";
import { attempt } from "../../core/notices.js";
import * as shelf from "../../core/shelf.js";
import { Store } from "../../core/store.js";
import { counted, link } from "../../core/widgets.js";
import { TITLES } from "../../games/families.js";
import { pathOf } from "../../games/starting.js";
import { dueDrills } from "../coach/drills.js";

/** @type {import("../../core/router.js").Opener} */
export function openHome(_, leaving) {
  const home = new Store({ latest: /** @type {shelf.Game | undefined} */ (undefined) });
  const load = () =>
    attempt(async () => {
      const { games } = await shelf.all();
      home.set({ latest: games.find((game) => !shelf.isBlankSetUp(game)) });
    });
  watch("games", load, leaving);
  void load();
  const view = () => {
    const { latest } = home.state;
    const due = dueDrills().length;
    const title = latest && TITLES[shelf.contentsOf(latest).game];
    return [
      latest &&
        !latest.finished &&
        link(pathOf(latest), `Go on with ${title ?? "your game"}`, { id: "continue" }),
      due > 0 && link("drills", `${counted(due, "drill")} due`),
    ];
  };
  return { view, isDoor: true };
}

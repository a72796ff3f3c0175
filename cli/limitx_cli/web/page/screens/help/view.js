// Help: a list of its pages, or one of them.

import { h } from "../../core/dom.js";
import { notices } from "../../core/notices.js";
import { card, link, sheet } from "../../core/widgets.js";
import { PAGES } from "./texts.js";

/** @type {import("../../core/router.js").Opener} */
export const openHelp = ([name = ""]) => ({
  view() {
    if (!Object.hasOwn(PAGES, name)) {
      return sheet(
        "Help",
        ...Object.entries(PAGES).map(([key, [title]]) => link(`help/${key}`, title)),
      );
    }
    const [title, ...sections] = PAGES[name];
    return sheet(
      title,
      sections.map(([heading, ...texts]) =>
        card(heading, ...texts.map((text) => h("p", {}, text))),
      ),
      name === "limit" && link("box", "My box"),
      name === "about" && licences(),
    );
  },
});

function licences() {
  const href = notices.state.engine.licences;
  return card(
    "Licences",
    href
      ? h(
          "p",
          {},
          "The app holds Python, Pyodide, FSRS and other free software. ",
          h("a", { href }, "Read their licences."),
        )
      : h(
          "p",
          {},
          "This page holds no one else's code. The licences of the engine's libraries were installed with them.",
        ),
  );
}

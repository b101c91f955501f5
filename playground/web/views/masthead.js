/** The pages, each of which is found again as it was left; and what applies to the whole scene. */
import { showExports } from "../exports/exports.js";
import { h, setAttribute } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { recall, remember } from "../lib/memory.js";
import { showSharing } from "../sharing/share.js";
import { HOME, hrefOf } from "../state/address.js";
import { togglePresenting } from "./screen.js";

const PAGES = { "": "Playground", lessons: "Lessons", words: "Words" };

/** @param {import("../types.js").App} app @returns {import("../types.js").View} */
export function masthead(app) {
  const { stage, director } = app;
  /** @type {Record<string, string>} */
  const first = { "": "?", lessons: "lessons?", words: "?data=votes" };
  /** @type {Record<string, import("../state/address.js").Snapshot>} */
  const left = recall("pages") ?? {};
  addEventListener("pagehide", () => remember("pages", left));
  const links = Object.entries(PAGES).map(([page, title]) => {
    const onclick = async (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (page === stage.page) return page === "lessons" && stage.choose({ lesson: "", slide: "" });
      await director.waitForChanges();
      left[stage.page] = director.snapshot;
      return director.visit(left[page] ? page + hrefOf(left[page]) : first[page]);
    };
    return { page, link: h("a", { href: HOME + page, onclick }, title) };
  });
  /** @param {import("../lib/icons.js").Icon} glyph @param {string} name @param {string} title @param {() => unknown} onclick */
  const action = (glyph, name, title, onclick) =>
    h("button", { "aria-label": name, title, onclick }, icon(glyph), h("span", {}, name));
  const practice = action(
    "pencil",
    "Exercises",
    "Predict the next update, or make a problem for paper",
    () => stage.set({ panel: stage.panel === "exercises" ? "update" : "exercises" }),
  );
  return {
    element: h(
      "div",
      { class: "masthead" },
      h("nav", { "aria-label": "Pages" }, ...links.map(({ link }) => link)),
      practice,
      action("present", "Present", "Large type and marks, for a projector (P)", () =>
        togglePresenting(stage),
      ),
      action("share", "Share", "A link, a saved scene, or a frame for a course page", () =>
        showSharing(app),
      ),
      action("download", "Export", "Pictures, tables, code, or the run as one web page", () =>
        showExports(app),
      ),
    ),
    draw() {
      if (!director.opening) left[stage.page] = director.snapshot;
      setAttribute(practice, "aria-pressed", stage.panel === "exercises");
      for (const { page, link } of links)
        setAttribute(link, "aria-current", page === stage.page && "page");
    },
  };
}

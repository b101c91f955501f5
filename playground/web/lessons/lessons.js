/** The Lessons page: the list, or the card of the slide that the URL names. */
import { fill, h, setAttribute, watcher } from "../lib/dom.js";
import { wasOpenedByLink } from "../lib/navigation.js";
import { desk, reason } from "../net/desk.js";
import { banner } from "../views/banner.js";
import { card } from "./card.js";
import { contents } from "./contents.js";
import { Guide } from "./guide.js";
import { listenToLessonKeys } from "./keys.js";
import { Library, OWN } from "./library.js";

/**
 * A link that names only a slide gets its scene. After a reload, the reader's own work stays.
 * @returns {import("./guide.js").Target}
 */
function getInitialTarget() {
  if (!new URLSearchParams(location.search).has("data")) return "saved";
  return wasOpenedByLink() ? "linked" : "current";
}

/** @param {import("../types.js").App} app @returns {import("../types.js").View} */
export function lessons(app) {
  const { stage } = app;
  const element = h("aside", { class: "lessons", "aria-label": "Lessons", hidden: true });
  if (desk.recorded) return { element, draw() {} };
  const library = new Library(stage);
  const guide = new Guide(app, library);
  const [list, deck] = [contents(guide), card(guide)];
  const [asked, moved, switched] = [watcher(), watcher(), watcher()];
  let initialTarget = stage.page === "lessons" ? getInitialTarget() : null;
  let showing = "";
  /** @type {import("./types.js").Outline | undefined} */
  let lesson;
  /** @type {import("./types.js").Card | undefined} */
  let told;

  /** Take up the lesson and slide in the URL, or say why not. */
  function follow() {
    const { lesson: name, slide } = stage.options;
    const target = initialTarget;
    initialTarget = null;
    lesson = library.find(name);
    told = undefined;
    if (!name) return;
    if (!lesson) {
      banner.say(
        name.startsWith(OWN)
          ? "This link is for a lesson file that is not in this browser. Load that file here."
          : `There is no lesson called “${name.slice(0, 40)}”. Choose one from the list.`,
      );
      return guide.leave();
    }
    const { length } = lesson.slides;
    const known = /^[1-9]\d*$/.test(slide) && Number(slide) <= length;
    const complaint = `This lesson has slides 1 to ${length}, so it opens at the first.`;
    if (!known) return guide.go(lesson, 1).then(() => slide && banner.say(complaint));
    if (guide.heading) return;
    if (target || !guide.held(lesson, Number(slide)))
      return guide.go(lesson, Number(slide), target ?? "current");
  }

  /** @returns {string} */
  function drawPage() {
    if (asked(true)) library.fetch().catch((error) => banner.say(reason(error)));
    if (!library.builtIn.length) return "opening";
    const { lesson: name, slide } = stage.options;
    if (moved(name, slide)) void follow();
    if (!lesson) return "list";
    told ??= guide.held(lesson, Number(slide));
    return told && !(showing === "opening" && guide.heading) ? "card" : "opening";
  }

  listenToLessonKeys(guide, deck, () => showing);

  return {
    element,
    draw() {
      const before = showing;
      showing = stage.page === "lessons" ? drawPage() : "";
      if (switched(showing)) {
        element.hidden = !showing;
        element.parentElement?.setAttribute("data-lessons", showing);
        deck.close();
        fill(element, showing === "list" ? list.element : showing && deck.element);
        if (!showing) moved();
        if (before === "card" && showing === "list") list.element.querySelector("h1")?.focus();
      }
      if (showing === "list") list.draw();
      if (showing === "card" && lesson && told)
        deck.draw(lesson, Number(stage.options.slide), told);
      setAttribute(element, "aria-busy", showing === "opening" || guide.heading !== null);
    },
  };
}

/** The card beside the playground: where the reader is in a lesson, and the ways on. */
import { fill, h, setAttribute, setText, watcher } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { slide } from "./slide.js";

/** @import { Card, Outline } from "./types.js" */

/** @param {import("./guide.js").Guide} guide */
export function card(guide) {
  const { library } = guide;
  /** @type {{ lesson: Outline, slide: number, view: import("./types.js").SlideView } | null} */
  let open = null;
  let resets = 0;

  /** Past the last slide lies the next lesson. Quick presses add up. @param {-1 | 1} way */
  function turn(way) {
    const from = guide.heading ?? open;
    if (!from || from.slide + way < 1) return;
    if (from.slide + way <= from.lesson.slides.length)
      return guide.go(from.lesson, from.slide + way);
    const following = library.after(from.lesson);
    return following ? guide.go(following, 1) : guide.leave();
  }

  let clicks = Promise.resolve();

  /** A clicker's press: forward reveals the answer, and then turns the slide. @param {-1 | 1} way */
  function advance(way) {
    // Each press waits for the slide that the last one opened, so that none skips a question.
    clicks = clicks.then(async () => {
      if (way < 0 || !(await open?.view.reveal())) await turn(way);
      await new Promise(requestAnimationFrame);
    });
  }

  async function reset() {
    if (!open) return;
    library.setResponse(open.lesson, open.slide, null);
    await guide.go(open.lesson, open.slide);
    resets += 1;
    guide.app.stage.invalidate();
  }

  const settings = iconButton(
    "sliders",
    "All settings",
    "Show every setting of the playground",
    () => {
      settings.ariaPressed = `${document.body.classList.toggle("with-settings")}`;
    },
  );
  settings.ariaPressed = "false";
  const fold = iconButton("step", "Lesson text", "Fold the lesson away, or open it", () => {
    fold.ariaExpanded = `${fold.ariaExpanded === "false"}`;
  });
  fold.ariaExpanded = "true";
  const [title, pips] = [h("h1"), h("nav", { class: "pips", "aria-label": "Slides" })];
  const body = h("div", { class: "body" });
  const previous = iconButton("back", "Previous slide", "Previous slide (Shift+N)", () => turn(-1));
  const onward = h("span");
  const next = h("button", { title: "Go on (N)", onclick: () => turn(1) }, onward, icon("step"));
  const element = h(
    "div",
    { class: "deck" },
    h(
      "header",
      {},
      iconButton("back", "All lessons", "All lessons", () => guide.leave()),
      title,
      iconButton(
        "download",
        "Download this lesson",
        "Download this lesson's file, to adapt as your own",
        () => open && library.save(open.lesson),
      ),
      settings,
      fold,
    ),
    pips,
    body,
    h(
      "footer",
      {},
      previous,
      h(
        "button",
        { class: "link", title: "Clear your answer, and set this slide up afresh", onclick: reset },
        "Reset slide",
      ),
      next,
    ),
  );
  const [turned, progressed] = [watcher(), watcher()];

  /** @param {Outline} lesson @param {number} number @param {Card} told */
  function show(lesson, number, told) {
    const done = () => {
      library.complete(lesson, number);
      next.className = "primary";
      if (told.kind !== "task" && body.contains(document.activeElement)) next.focus();
    };
    const view = slide(guide, lesson, number, told, done);
    open = { lesson, slide: number, view };
    fill(body, view.element);
    body.scrollTop = 0;
    setText(title, lesson.title);
    title.title = lesson.title;
    const last = number === lesson.slides.length;
    setText(onward, last ? (library.after(lesson) ? "Next lesson" : "Finish") : "Next slide");
    [next.className, previous.disabled] = ["", number === 1];
    view.start();
    view.element.querySelector("h2")?.focus({ preventScroll: true });
  }

  return {
    element,
    turn,
    advance,
    /** So that a slide is built afresh when the reader comes back to it. */
    close() {
      open = null;
      turned();
      fill(body);
      settings.ariaPressed = `${document.body.classList.toggle("with-settings", false)}`;
    },
    /** @param {Outline} lesson @param {number} number @param {Card} told */
    draw(lesson, number, told) {
      if (turned(told, lesson, resets)) show(lesson, number, told);
      open?.view.draw();
      setAttribute(element, "data-slide", number);
      if (!progressed(told, library.version)) return;
      const buttons = library.progress(lesson).map((done, k) => {
        const name = `Slide ${k + 1}${lesson.slides[k] && `: ${lesson.slides[k]}`}`;
        return h("button", {
          class: done && "done",
          title: name,
          "aria-label": name + (done ? " (done)" : ""),
          "aria-current": k + 1 === number && "step",
          onclick: () => guide.go(lesson, k + 1),
        });
      });
      fill(pips, ...buttons);
    },
  };
}

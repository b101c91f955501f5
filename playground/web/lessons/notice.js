/** Tells the reader when the playground is no longer the scene that the slide's text describes. */
import { h, setText, watcher } from "../lib/dom.js";
import { Query } from "../state/query.js";

/** A sentence, and a button that undoes what it reports. @param {() => unknown} restore */
export function createNotice(restore) {
  const text = h("span");
  const button = h("button", { class: "link", onclick: restore }, "Restore");
  const element = h("p", { class: "changed", role: "status", hidden: true }, text, " ", button);
  return {
    element,
    /** @param {string} sentence  an empty one hides the notice */
    show(sentence) {
      const appears = element.hidden && sentence;
      setText(text, sentence);
      element.hidden = !sentence;
      if (appears) element.scrollIntoView({ block: "nearest" });
    },
  };
}

/**
 * Returns a function that tells whether the scene has changed since its last true result, and is
 * ready to be asked about.
 * @param {import("../types.js").App} app
 */
export function watchScene({ stage, director, playhead, editor }) {
  const hasChanged = watcher();
  return (/** @type {unknown[]} */ ...dependencies) =>
    // Until these settle, the snapshot is ahead of the scene that requests are about.
    !director.opening &&
    !playhead.goal &&
    !editor.busy &&
    hasChanged(stage.scene, stage.shown, stage.options, ...dependencies);
}

/**
 * Keeps `notice` up to date for a slide that is not a task.
 * @param {import("./guide.js").Guide} guide @param {import("./types.js").Outline} lesson
 * @param {number} slide @param {ReturnType<typeof createNotice>} notice
 */
export function createComparison(guide, lesson, slide, notice) {
  const { stage, director } = guide.app;
  /** @type {Query<{ difference: string }>} */
  const query = new Query(stage, "lesson_compare");
  const isDue = watchScene(guide.app);
  return {
    draw() {
      const mark = guide.getMark(lesson, slide);
      const outcome = mark?.outcome ?? null;
      if (isDue(mark))
        query.ask({ source: lesson.source, slide, shown: director.snapshot, outcome });
      if (query.fresh || guide.app.playhead.playing) notice.show(query.reply?.difference ?? "");
    },
  };
}

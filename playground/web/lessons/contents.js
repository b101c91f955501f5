/** The list of lessons, with the reader's progress, and the way in for a lecturer's own. */
import { fill, h, setText, watcher } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { reason } from "../net/desk.js";
import { picture } from "./cover.js";
import { addressOf } from "./guide.js";
import { OWN } from "./library.js";

/** @import { Outline } from "./types.js" */

const TEMPLATE = "mistakes"; // the lesson that is offered as one

/** @param {import("./guide.js").Guide} guide @returns {import("../types.js").View} */
export function contents(guide) {
  const { library } = guide;
  const [lead, begin] = [h("p"), h("div", { class: "actions" })];
  const [groups, own] = [h("div", { class: "groups" }), h("ul", { class: "own" })];
  const removal = h("p", { class: "removal" });
  const news = h("p", { class: "news", role: "status" });
  /** By the lesson's source. @type {Map<string, HTMLElement>} */
  const covers = new Map();
  let queue = Promise.resolve();
  const changed = watcher();

  /** One at a time, so that a click on a lesson never waits behind them all. @param {Outline} lesson */
  function coverOf({ source }) {
    const holder = covers.get(source) ?? h("span", { class: "cover" });
    if (!covers.has(source))
      queue = queue.then(async () => {
        const reply = await library.ask("cover", { source }).catch((error) => void reason(error));
        fill(holder, reply?.cover && picture(reply.cover));
      });
    covers.set(source, holder);
    return holder;
  }

  /** To the first slide that is not done. @param {Outline} lesson @param {string} kind @param {...Node | string} content */
  function link(lesson, kind, ...content) {
    const slide = Math.max(library.progress(lesson).indexOf(false), 0) + 1;
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      void guide.go(lesson, slide);
    };
    return h("a", { class: kind, href: addressOf(lesson, slide), onclick }, ...content);
  }

  /** @param {Outline} lesson */
  function entry(lesson) {
    const done = library.progress(lesson);
    const count = done.filter(Boolean).length;
    const finished = count === done.length;
    const pips = h(
      "span",
      { class: "pips", role: "img", "aria-label": `${count} of ${done.length} slides done` },
      ...done.map((is) => h("i", { class: is && "done" })),
    );
    const place = library.builtIn.indexOf(lesson) + 1;
    const tile = link(
      lesson,
      `tile${finished ? " finished" : ""}`,
      coverOf(lesson),
      h("b", {}, place > 0 && h("span", {}, `${place} `), lesson.title),
      h("span", { class: "summary" }, lesson.summary),
      h("small", {}, `${lesson.minutes} min`, pips, finished && icon("tick")),
    );
    const remove = () => library.remove(lesson);
    return h(
      "li",
      {},
      tile,
      lesson.name.startsWith(OWN) &&
        iconButton("close", `Remove ${lesson.title}`, "Remove it from this browser", remove),
    );
  }

  /** @param {string} sentence */
  const say = (sentence, tone = "") => {
    setText(news, sentence);
    news.dataset.tone = tone;
  };

  /** @param {File | undefined} file */
  async function load(file) {
    if (!file) return;
    try {
      const { lesson, kept } = await library.load(file, say);
      const stays = kept ? "It stays in this browser." : "This browser will not keep it.";
      say(`“${lesson.title}” is ready, and its checks pass. ${stays}`, "right");
    } catch (error) {
      say(`${file.name.slice(0, 60)} was not loaded. ${reason(error)}`, "wrong");
    }
    requestAnimationFrame(() => yours.scrollIntoView({ block: "nearest" })); // once it is drawn
  }

  const chooser = h("input", {
    type: "file",
    class: "unseen",
    accept: ".toml,.txt",
    "aria-label": "Load a lesson",
    onchange: ({ target }) => {
      void load(target.files[0]);
      target.value = ""; // so that the same file can be chosen again once it is mended
    },
  });
  const template = () => library.save(library.find(TEMPLATE) ?? library.builtIn[0]);
  const yours = h(
    "section",
    { class: "yours", "aria-label": "Your own lessons" },
    h(
      "div",
      { class: "actions" },
      h("h2", {}, "Your own"),
      h("p", {}, "A lesson is a text file, and each slide's scene is a link from the address bar."),
      h("button", { onclick: template }, icon("download"), "Download a template"),
      h("label", { class: "button" }, chooser, icon("upload"), "Load a lesson"),
    ),
    news,
    removal,
    own,
  );

  return {
    element: h(
      "div",
      {
        class: "contents",
        ondragover: (event) => event.preventDefault(),
        ondrop: (event) => {
          event.preventDefault();
          event.stopPropagation();
          void load(event.dataTransfer.files[0]);
        },
      },
      h("header", {}, h("div", {}, h("h1", { tabindex: -1 }, "Lessons"), lead), begin),
      groups,
      yours,
    ),
    draw() {
      if (!changed(library.version)) return;
      const all = library.builtIn;
      const left = all.filter((lesson) => library.progress(lesson).includes(false));
      const begun = all.some((lesson) => library.progress(lesson).includes(true));
      const minutes = left.reduce((sum, lesson) => sum + lesson.minutes, 0);
      const tally = begun ? `${all.length - left.length} of ${all.length} done` : all.length;
      const time = left.length ? `, about ${minutes} minutes ${begun ? "to go" : "in all"}` : "";
      setText(
        lead,
        `Predict, try, and let the live model tell you. ${tally}${begun ? "" : " short lessons"}${time}.`,
      );
      const forget = () => library.forgetProgress();
      const deletion = library.lastDeletion;
      const undo = h(
        "button",
        { class: "link", onclick: () => library.undoDeletion() },
        deletion?.lesson
          ? `Undo: bring back “${deletion.lesson.title}”`
          : "Undo: restore my progress",
      );
      fill(removal, deletion?.lesson && undo);
      fill(
        begin,
        deletion && !deletion.lesson && undo,
        begun && h("button", { class: "link", onclick: forget }, "Clear my progress"),
        left[0] &&
          link(
            left[0],
            "button primary",
            begun ? `Continue: ${left[0].title}` : "Start the first lesson",
            icon("step"),
          ),
      );
      const sections = [...new Set(all.map(({ group }) => group))].map((title) => {
        const members = all.filter(({ group }) => group === title);
        return h("section", {}, h("h2", {}, title), h("ul", {}, ...members.map(entry)));
      });
      fill(groups, ...sections);
      fill(own, ...library.own.map(entry));
    },
  };
}

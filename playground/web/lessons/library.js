/** The lessons that there are, built in or loaded here, and how far the reader has got in each. */
import { downloadText } from "../lib/download.js";
import { recall, remember } from "../lib/memory.js";
import { desk, Refusal } from "../net/desk.js";
import { Progress } from "./progress.js";
import { Stored } from "./stored.js";

/** @import { Outline, Response } from "./types.js" */

/**
 * What one action deleted. `lesson` is the reader's own file, if that was removed too.
 * @typedef {{ progress: import("./progress.js").LessonProgress[], lesson?: Outline }} Deletion
 */

export const OWN = "own-";
const DELETIONS_KEY = "lesson deletions";

export class Library {
  /** @type {Outline[]} */
  builtIn = [];
  mostBytes = 0;
  /** Counts the changes to the list, or to the progress. */
  version = 0;
  /** @type {Stored<Outline>} */
  #own = new Stored("lessons", ({ source, slides }) => source && Array.isArray(slides));
  #progress = new Progress();
  /** The undo stack, which lasts as long as the tab. @type {Deletion[]} */
  #deletions = recall(DELETIONS_KEY) ?? [];
  #stage;

  /** @param {import("../state/stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  get own() {
    return this.#own.all;
  }

  /** @param {string} question @param {object} details */
  ask(question, details = {}) {
    return desk.ask(`lesson_${question}`, this.#stage.scene.recipe, details);
  }

  async fetch() {
    ({ lessons: this.builtIn, mostBytes: this.mostBytes } = await this.ask("library"));
    this.#changed();
  }

  /** @param {string} name */
  find(name) {
    return this.builtIn.find((lesson) => lesson.name === name) ?? this.#own.get(name);
  }

  /** @param {Outline} lesson @returns {Outline | undefined} */
  after(lesson) {
    const list = this.builtIn.includes(lesson) ? this.builtIn : this.own;
    return list[list.findIndex(({ name }) => name === lesson.name) + 1];
  }

  /** For each slide, whether it is done. @param {Outline} lesson */
  progress({ name, slides }) {
    const { done } = this.#progress.get(name);
    return slides.map((_, k) => done.includes(k + 1));
  }

  /** @param {Outline} lesson @param {number} slide */
  complete({ name }, slide) {
    if (this.#progress.markDone(name, slide)) this.#changed();
  }

  /** @param {Outline} lesson @param {number} slide @returns {Response | undefined} */
  getResponse({ name }, slide) {
    return this.#progress.get(name).responses[slide];
  }

  /** @param {Outline} lesson @param {number} slide @param {Response | null} response  null deletes it */
  setResponse(lesson, slide, response) {
    this.#progress.setResponse(lesson.name, slide, response);
    if (response) this.complete(lesson, slide);
  }

  forgetProgress() {
    const progress = [...this.builtIn, ...this.own].map(({ name }) => this.#progress.delete(name));
    this.#setDeletions([...this.#deletions, { progress }]);
  }

  /** What `undoDeletion` would restore. */
  get lastDeletion() {
    return this.#deletions.at(-1);
  }

  undoDeletion() {
    const { lesson, progress = [] } = this.lastDeletion ?? {};
    if (lesson) this.#own.set(lesson.name, lesson);
    for (const deleted of progress) this.#progress.restore(deleted);
    this.#setDeletions(this.#deletions.slice(0, -1));
  }

  /** @param {Deletion[]} deletions */
  #setDeletions(deletions) {
    this.#deletions = deletions;
    remember(DELETIONS_KEY, deletions);
    this.#changed();
  }

  /**
   * Play every slide of a file on the server, and keep it if all that it says is true.
   * @param {File} file @param {(news: string) => void} report
   */
  async load(file, report) {
    if (file.size > this.mostBytes)
      throw new Refusal(`A lesson file can be at most ${this.mostBytes / 1024} KB.`);
    const source = await file.text();
    if (/[\0\ufffd]/.test(source))
      throw new Refusal("A lesson is plain text. Save it with the UTF-8 encoding.");
    const stem = file.name.replace(/\.[^.]*$/, "").toLowerCase();
    const name = OWN + stem.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60);
    /** @type {Outline} */
    const lesson = { ...(await this.ask("outline", { source })), name };
    for (let slide = 1; slide <= lesson.slides.length; slide++) {
      report(`Checking slide ${slide} of ${lesson.slides.length}…`);
      await this.ask("rehearse", { source, slide });
    }
    if (this.find(name)?.source !== source) {
      // Answers to another version of the file, kept or deleted, would not fit its slides.
      this.#progress.delete(name);
      const deletions = this.#deletions.filter((it) => it.lesson?.name !== name);
      for (const it of deletions) it.progress = it.progress.filter((kept) => kept.name !== name);
      this.#setDeletions(deletions);
    }
    const kept = this.#own.set(name, lesson);
    this.#changed();
    return { lesson, kept };
  }

  /** @param {Outline} lesson */
  remove(lesson) {
    this.#own.set(lesson.name);
    const progress = [this.#progress.delete(lesson.name)];
    this.#setDeletions([...this.#deletions, { progress, lesson }]);
  }

  /** @param {Outline} lesson */
  save({ name, source }) {
    downloadText(source, `${name.replace(OWN, "")}.toml`, "application/toml");
  }

  #changed() {
    this.version += 1;
    this.#stage.invalidate();
  }
}

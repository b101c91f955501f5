/** Which slides are done, and what the reader answered on each. It is kept in this browser. */
import { Stored } from "./stored.js";

/** @import { Response } from "./types.js" */
/** @typedef {{ name: string, done: number[], responses: Record<number, Response> }} LessonProgress */

export class Progress {
  /** The numbers of the slides that are done, by lesson name. @type {Stored<number[]>} */
  #done = new Stored("progress", Array.isArray);
  /** By lesson name, then by slide number. @type {Stored<Record<number, Response>>} */
  #responses = new Stored("responses", (entry) => Object.values(entry).every((it) => it?.shown));

  /** @param {string} name @returns {LessonProgress} */
  get(name) {
    return { name, done: this.#done.get(name) ?? [], responses: this.#responses.get(name) ?? {} };
  }

  /** @param {string} name @param {number} slide @returns {boolean} false if it was done already */
  markDone(name, slide) {
    if (this.get(name).done.includes(slide)) return false;
    this.#done.update(name, (done = []) => [...new Set([...done, slide])]);
    return true;
  }

  /** @param {string} name @param {number} slide @param {Response | null} response  null deletes it */
  setResponse(name, slide, response) {
    this.#responses.update(name, ({ [slide]: _, ...others } = {}) =>
      response ? { ...others, [slide]: response } : others,
    );
  }

  /** @param {string} name @returns {LessonProgress} what was deleted */
  delete(name) {
    const deleted = this.get(name);
    this.#done.set(name);
    this.#responses.set(name);
    return deleted;
  }

  /** Merge deleted progress back in. Newer responses win. @param {LessonProgress} deleted */
  restore({ name, done, responses }) {
    this.#done.update(name, (newer = []) => [...new Set([...done, ...newer])]);
    this.#responses.update(name, (newer) => ({ ...responses, ...newer }));
  }
}

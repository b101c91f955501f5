/** Goes from slide to slide, so that the words and the picture change together. */
import { Refusal, reason } from "../net/desk.js";
import { HOME, hrefOf } from "../state/address.js";
import { banner } from "../views/banner.js";

/** @import { Card, Mark, Outline, Response } from "./types.js" */

/**
 * Which scene a slide opens with: "saved" is where the reader finished it, or else its opening;
 * "current" is the one on show; "linked" is the one on show, unless it may give the answer away.
 * @typedef {"saved" | "outcome" | "current" | "linked"} Target
 */

/** The reader's own options, which no slide changes. */
const KEPT = ["present", "embed"];

/** @param {Outline} lesson @param {number} slide */
export const addressOf = ({ name }, slide) =>
  `${HOME}lessons?${new URLSearchParams({ lesson: name, slide: `${slide}` })}`;

/** @param {Outline} lesson @param {number} slide @param {Response | undefined} response */
const getMarkKey = ({ source }, slide, response) =>
  `${slide} ${JSON.stringify(response)} ${source}`;

export class Guide {
  /** The slide that is on its way. @type {{ lesson: Outline, slide: number } | null} */
  heading = null;
  /** @type {Map<string, Card>} */
  #cards = new Map();
  /** By `getMarkKey`. @type {Map<string, Mark>} */
  #marks = new Map();
  /** The parts of the screen that the last slide hid. @type {string[]} */
  #hidden = [];

  /** @param {import("../types.js").App} app @param {import("./library.js").Library} library */
  constructor(app, library) {
    this.app = app;
    this.library = library;
  }

  /** The slide's card, if it has been fetched. @param {Outline} lesson @param {number} slide */
  held({ source }, slide) {
    return this.#cards.get(`${slide} ${source}`);
  }

  /** @param {Outline} lesson @param {number} slide @returns {Promise<Card>} */
  async fetch(lesson, slide) {
    const { source } = lesson;
    const card = this.held(lesson, slide) ?? (await this.library.ask("card", { source, slide }));
    this.#cards.set(`${slide} ${source}`, card);
    return card;
  }

  /** @param {Outline} lesson @param {number} slide */
  getResponse(lesson, slide) {
    return this.library.getResponse(lesson, slide);
  }

  /** The marking of a prediction's stored response. @param {Outline} lesson @param {number} slide */
  getMark(lesson, slide) {
    const response = this.getResponse(lesson, slide);
    return response && this.#marks.get(getMarkKey(lesson, slide, response));
  }

  /** Mark a prediction, and store it. @param {Outline} lesson @param {number} slide @param {Response} response */
  async submit(lesson, slide, response) {
    await this.#fetchMark(lesson, slide, response);
    this.library.setResponse(lesson, slide, response);
  }

  /** @param {Outline} lesson @param {number} slide @param {Response} response */
  async #fetchMark(lesson, slide, response) {
    const [{ source }, { guess, shown }] = [lesson, response];
    const key = getMarkKey(lesson, slide, response);
    if (!this.#marks.has(key))
      this.#marks.set(key, await this.library.ask("mark", { source, slide, guess, shown }));
  }

  /** The scene to open, or null to keep the one on show.
   * @param {Outline} lesson @param {number} slide @param {Card} card @param {Target} target */
  async #chooseScene(lesson, slide, card, target) {
    const response = this.getResponse(lesson, slide);
    if (response && card.kind !== "task")
      // If the server no longer takes this response, the slide opens unanswered.
      await this.#fetchMark(lesson, slide, response).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
      });
    const mark = this.getMark(lesson, slide);
    if (target === "current") return null;
    if (target === "outcome") return mark?.outcome ?? card.outcome;
    if (card.kind !== "task") return mark?.outcome ?? card.scene;
    if (target === "saved") return response?.shown ?? card.scene;
    // A link may bring work in progress on a task, but not someone else's solution.
    if (response) return null;
    const details = { source: lesson.source, slide, shown: this.app.director.snapshot };
    return (await this.library.ask("check", details)).met ? card.scene : null;
  }

  /** @param {Outline} lesson @param {number} slide @param {Target} target */
  async go(lesson, slide, target = "saved") {
    const { stage, director } = this.app;
    const heading = { lesson, slide };
    const place = { lesson: lesson.name, slide: `${slide}` };
    this.heading = heading;
    stage.invalidate();
    try {
      const card = await this.fetch(lesson, slide);
      const scene = await this.#chooseScene(lesson, slide, card, target);
      if (heading !== this.heading || stage.page !== "lessons") return;
      const isOutcome = target === "outcome" || this.getMark(lesson, slide);
      const hidden = card[isOutcome ? "outcome" : "scene"].view.hide?.split(",") ?? [];
      const hide = [...new Set([...this.#hiddenByReader(), ...hidden])].join();
      const kept = KEPT.map((name) => [name, stage.options[name] ?? ""]);
      const entries = Object.entries({
        ...scene?.view,
        ...Object.fromEntries(kept),
        ...place,
        hide,
      });
      const view = Object.fromEntries(entries.filter(([, text]) => text));
      if (!scene || (await director.visit(`lessons${hrefOf({ ...scene, view })}`)))
        this.#hidden = hidden;
      if (heading !== this.heading || stage.page !== "lessons") return;
      const { planar, simple } = stage.scene.data;
      if (card.tool === "line" ? simple : planar) stage.set({ tool: card.tool });
    } catch (error) {
      banner.say(reason(error));
      if (!this.held(lesson, slide) && stage.options.slide === place.slide) this.leave();
    } finally {
      if (heading === this.heading) this.heading = null;
      stage.invalidate();
    }
  }

  /** Back to the list of lessons. */
  leave() {
    this.heading = null;
    this.app.playhead.pause();
    this.app.stage.choose({ lesson: "", slide: "", hide: this.#hiddenByReader().join() });
  }

  #hiddenByReader() {
    const parts = this.app.stage.options.hide?.split(",") ?? [];
    return parts.filter((part) => part && !this.#hidden.includes(part));
  }
}

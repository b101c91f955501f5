/** What is on show. Views read it; whoever changes it calls `invalidate`. */
import { watcher } from "../lib/dom.js";
import { LENSES } from "../plot/lenses/lenses.js";
import { asLine, frameOf } from "./frames.js";
import { Points } from "./points.js";
import { Reel } from "./reel.js";
import { Scorer } from "./scorer.js";

/** @import { Frame, Model, Scene } from "../types.js" */

export class Stage {
  /** The optimum or the person's own line, shown in place of the run. @type {Frame | null} */
  overlay = null;
  /** The line on its way from an earlier one. @type {{ from: Model, share: number } | null} */
  glide = null;
  /** The id of the point under the pointer, in whichever view. @type {number | null} */
  hover = null;
  /** @type {Set<number>} */
  selection = new Set();
  /** What the open panel adds to the plot. @type {import("../plot/layers.js").Layer | null} */
  decoration = null;
  /** Lines kept from earlier, in the data's own units.
   * @type {{ name: string, own: number[], updates: number, features: string }[]} */
  pins = [];
  /** A remark in the status line, until the next step. */
  remark = "";
  panel = "update";
  tool = "move";
  /** The class that new points get. */
  brush = 1;
  /** Changes when the points are other points, not the same ones edited. */
  dataKey = "";
  /** Called once for each picture, in order. @type {(() => void)[]} */
  painters = [];
  /** @type {(problem?: string) => void} */
  onReel = () => {};

  /** What the views keep in the URL. `address.js` lists the names. @type {import("../types.js").Settings} */
  options = {};
  /** How many answers have come, so that whatever draws from one knows to draw again. */
  replies = 0;

  #scheduled = false;
  #scorer = new Scorer(this);
  #refocused = watcher();
  #glided = watcher();
  /** @type {Model | undefined} */
  #between;
  /** @type {InstanceType<typeof LENSES.flat> | undefined} */
  #lens;

  /** @param {Scene} scene */
  constructor(scene) {
    const cast = this.#cast(scene);
    this.scene = scene;
    this.facts = cast.facts;
    this.points = cast.points;
    this.optimum = cast.optimum;
    this.reel = cast.reel;
    /** The run's frame under the playhead. */
    this.frame = cast.frame;
  }

  /** @param {Scene} scene */
  #cast(scene) {
    const reel = new Reel(scene, (problem) => this.onReel(problem));
    const [points, optimum] = [
      new Points(scene.points, scene.data),
      scene.optimum && frameOf(scene.optimum),
    ];
    return { facts: scene.story.facts, points, optimum, reel, frame: frameOf(reel.outline) };
  }

  /** @param {Scene} scene */
  open(scene) {
    this.reel.close();
    Object.assign(this, this.#cast(scene), { scene, overlay: null, glide: null, remark: "" });
    this.selection = new Set([...this.selection].filter((id) => this.points.find(id) >= 0));
    this.brush = Math.min(this.brush, scene.data.classes.length - 1);
    this.invalidate();
  }

  /** The last part of the URL's path. */
  get page() {
    return "lesson" in this.options ? "lessons" : this.scene.data.worded ? "words" : "";
  }

  /** Whether a link has hidden this part of the screen. @param {string} part */
  hides(part) {
    return (this.options.hide ?? "").split(",").includes(part);
  }

  /** The run's frame, or the optimum or manual line that replaces it. The URL describes this one. */
  get selected() {
    return this.overlay ?? this.frame;
  }

  /** The frame that is drawn: `selected`, unless the open panel draws a comparison instead. */
  get shown() {
    return this.decoration?.frame ?? this.selected;
  }

  get lens() {
    const { lenses } = this.scene;
    const info = lenses.find(({ name }) => name === this.options.view) ?? lenses[0];
    if (this.#refocused(info) || !this.#lens) this.#lens = new LENSES[info.kind](info, this);
    return this.#lens;
  }

  /** The classifier to draw, which lags `shown` during a glide. Texts have none. */
  get model() {
    const {
      glide,
      shown: { lines },
    } = this;
    if (!glide || !lines || this.decoration?.frame) return lines;
    const { from, share } = glide;
    if (this.#glided(lines, share))
      this.#between = lines.map((end, k) => from[k] + share * (end - from[k]));
    return this.#between;
  }

  /** `model`, where it is one line in the plane. */
  get line() {
    return asLine(this.model ?? [0, 0, 0]);
  }

  get scoring() {
    return this.#scorer.scoring;
  }

  /** Whether the scores are still those of an earlier classifier. */
  get lagging() {
    return !this.model && !this.#scorer.remote.fresh;
  }

  /** Every α above 0, by the point's id. @returns {Map<number, number>} */
  get support() {
    const { shown } = this;
    return shown === this.frame ? this.reel.support(shown.at.update) : (shown.support ?? new Map());
  }

  /** The pinned lines that belong on these axes. */
  get ghosts() {
    return this.pins.filter(
      ({ features }) => this.scene.data.simple && features === `${this.scene.data.features}`,
    );
  }

  /** The score at which the line on show cuts the run's own line. */
  get threshold() {
    return this.shown.at.threshold ?? 0;
  }

  /** The position of the point under the pointer, or else of the example in hand, or −1. */
  get focus() {
    const [held] = this.shown.hand;
    return this.hover === null && held !== undefined ? this.points.find(held) : this.hovered;
  }

  /** The position of the point under the pointer, or −1. */
  get hovered() {
    return this.hover === null ? -1 : this.points.find(this.hover);
  }

  /** @param {Partial<Pick<Stage, "options" | "pins" | "hover" | "selection" | "remark" | "panel" | "tool" | "brush" | "overlay">>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.invalidate();
  }

  /** An empty text leaves an option out of the URL. @param {import("../types.js").Settings} options */
  choose(options) {
    this.set({ options: { ...this.options, ...options } });
  }

  invalidate = () => {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      for (const paint of this.painters) paint();
    });
  };
}

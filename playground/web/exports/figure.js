/** The plot as a figure that stands alone: a caption, the picture with its axes, and a legend. */
import { number, percent, whole } from "../lib/format.js";
import { palette } from "../lib/palette.js";
import { layersOf, paintLayers, paintPoints } from "../plot/picture.js";
import { key } from "./key.js";
import { Sheet, VectorSheet } from "./sheets.js";

/** @import { Camera } from "../plot/camera.js" */
/** @import { Stage } from "../state/stage.js" */

const [MARGIN, CAPTION] = [14, 25];
const SHARP = 2400; // pixels across a PNG

export class Figure {
  /** It has the size of the camera's view. @param {Stage} stage @param {Camera} camera */
  constructor(stage, camera) {
    const { left, right, bottom } = camera.area;
    this.stage = stage;
    this.camera = camera;
    this.layers = layersOf(stage);
    this.key = key(stage, this.layers, right);
    this.keyTop = bottom + (left > 2 ? 42 : 6);
    this.width = Math.ceil(right + 2 * MARGIN);
    this.height = Math.ceil(CAPTION + this.keyTop + this.key.height + 1.5 * MARGIN);
  }

  /** Which line this is, and how good. */
  get caption() {
    const { kind, at, caption } = this.stage.shown;
    const run = this.stage.frame.at;
    const step = `Step ${whole(run.step)}${run.update === run.step ? "" : `, update ${whole(run.update)}`}`;
    const trained = kind === "optimum" || at.slidOptimum ? "The exact optimum" : step;
    const slid = `${trained}, cut at z = ${number(this.stage.threshold, 3)}`;
    const placed = at.slidOptimum === undefined ? "A line placed by hand" : slid;
    const which = caption ?? (kind === "hand" ? placed : trained);
    const mistakes = `${at.sampled ? "≈" : ""}${whole(at.mistakes)} mistake${at.mistakes === 1 ? "" : "s"}`;
    return [which, at.accuracy >= 0 ? `${mistakes} · ${percent(at.accuracy)} right` : ""];
  }

  get title() {
    return this.caption.filter(Boolean).join(": ");
  }

  svg() {
    return this.#draw(new VectorSheet(this.camera, this.width, this.height)).svg(this.title);
  }

  /** @param {number} density pixels for each of the screen's */
  sheet(density = Math.ceil(SHARP / this.width)) {
    return this.#draw(new Sheet(this.camera, this.width, this.height, density));
  }

  /** @template {Sheet} Kind @param {Kind} pen */
  #draw(pen) {
    const { stage, layers } = this;
    const { left, right } = this.camera.area;
    const [which, score] = this.caption;
    pen.ink.fillStyle = palette.paper;
    pen.ink.fillRect(0, 0, this.width + 1, this.height + 1);
    pen.ink.translate(MARGIN, CAPTION + MARGIN / 2);
    pen.text(which, left, -10, { colour: palette.ink, align: "left", size: 13, bold: true });
    pen.text(score, right, -10, { align: "right", size: 12.5 });
    paintLayers(pen, stage, layers, "under");
    paintPoints(pen, stage);
    paintLayers(pen, stage, layers, "over");
    this.key.draw(pen, this.keyTop);
    return pen;
  }
}

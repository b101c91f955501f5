/**
 * Many features, projected onto a plane. A position there does not in general determine a score, so
 * each point's surroundings take the colour of its own prediction. The plane is divided into
 * regions only for a classifier that depends on nothing but the two axes.
 */
import { classColour, faded } from "../../lib/palette.js";
import { triples } from "../../state/frames.js";
import { score } from "../../state/points.js";
import { VoronoiCells } from "../cells.js";
import { createRamp, packColour } from "../pixels.js";
import { Flat, TINT } from "./flat.js";

/** @import { Model } from "../../types.js" */

const EXACT_TOLERANCE = 1e-7; // relative to the size of a point's scores

export class Projected extends Flat {
  #cells = new VoronoiCells();
  /** @type {WeakMap<Model, boolean>} */
  #exactness = new WeakMap();

  /** The scores over the slice that `info.probes` spans. @override @param {Model | undefined} model */
  sections(model = new Float64Array()) {
    const { probes = new Float64Array() } = this.info;
    return triples(score(probes, probes.length / 3, model, 0)).map(([origin, right, above]) => [
      right - origin,
      above - origin,
      origin,
    ]);
  }

  /** Whether the slice gives every drawn point its true scores. @param {Model | undefined} model */
  #isExact(model) {
    if (model && !this.#exactness.has(model))
      this.#exactness.set(model, this.#matchesScores(model));
    return !model || Boolean(this.#exactness.get(model));
  }

  /** @param {Model} model */
  #matchesScores(model) {
    const { points } = this.stage;
    const { features = new Float64Array() } = points.columns;
    const [u, v] = [this.info.u ?? points.pair[0], this.info.v ?? points.pair[1]];
    const [width, sections] = [points.data.features.length, this.sections(model)];
    return u.every((_, index) => {
      const z = score(features.subarray(index * width, (index + 1) * width), width, model, 0);
      const errors = sections.map(([a, b, c], k) => a * u[index] + b * v[index] + c - z[k]);
      // With many classes, an error that all the scores share changes no prediction.
      const shared = errors.length > 1 ? errors[0] : 0;
      const tolerance = EXACT_TOLERANCE * Math.hypot(...z, ...sections.flat());
      return errors.every((error) => Math.abs(error - shared) <= tolerance);
    });
  }

  /** One line can be labelled as a slice. Many would read as the classifier's regions.
   * @override @param {Model | undefined} model */
  canOutline(model) {
    return this.stage.scene.data.lines === 1 || this.#isExact(model);
  }

  /** @override @type {Flat["tint"]} */
  tint(pen, model, colourOf) {
    if (this.#isExact(model)) return super.tint(pen, model, colourOf);
    const { points, scoring } = this.stage;
    if (colourOf && points.data.lines === 1) {
      const getColour = createRamp(colourOf);
      return this.#cells.draw(pen, points, (index) => getColour(scoring.z[index]));
    }
    const colours = points.data.classes.map((_, k) => packColour(faded(classColour(k), 2 * TINT)));
    this.#cells.draw(pen, points, (index) => colours[scoring.predicted[index]] ?? 0);
  }

  /** @override @type {Flat["outline"]} */
  outline(pen, model, style, level = 0) {
    if (this.canOutline(model)) super.outline(pen, model, style, level);
  }

  /** @override @type {Flat["pave"]} */
  pave(pen, model) {
    if (this.#isExact(model)) super.pave(pen, model);
  }
}

/** What a story can ask the plot to draw. A new layer is one definition and one line here. */
import { ghost, hand, line, mistakes, normal, ramp, regions, target } from "./layers/boundary.js";
import { axes, axis, ellipses, means } from "./layers/projection.js";
import { pair, street, support } from "./layers/street.js";
import { runner, sum } from "./layers/sum.js";

/**
 * @typedef {(pen: import("./pen.js").Pen, stage: import("../state/stage.js").Stage) => void} Painter
 * @typedef {object} Layer
 * @property {import("../types.js").Frame} [frame]  the classifier that it draws in place of the run
 * @property {Painter} [under]  drawn under the points
 * @property {Painter} [over]  drawn over them
 * @property {boolean} [shades]  whether it colours the whole plane, which only one layer may do
 * @property {(stage: import("../state/stage.js").Stage) => boolean} [applies]
 * @property {boolean} [busy]  whether it gives way to a panel that needs a `quiet` plot
 * @property {boolean} [quiet]
 * @property {boolean} [alone]  whether it takes the place of the run
 * @property {Set<number>} [only]  the ids of the only points to draw
 * @property {(i: number) => string} [about]  a line for the tooltip of the point at this position
 * @property {unknown} [version]  changes when the layer has something new to draw
 * @property {string} [caption]  what an exported figure must say, since it has no panel beside it
 * @property {[swatch: string, text: string][]} [legend]
 */

/** @type {Record<string, Layer>} */
export const LAYERS = {
  regions,
  ramp,
  target,
  ghost,
  line,
  normal,
  mistakes,
  hand,
  sum,
  runner,
  street,
  support,
  pair,
  ellipses,
  axis,
  means,
  axes,
};

/** The data's own plane under a feature map. Python maps a grid, and the boundary is traced on it. */
import { borders, contour } from "../../lib/contours.js";
import { classColour, faded } from "../../lib/palette.js";
import { linear } from "../../lib/scales.js";
import { score } from "../../state/points.js";
import { Query } from "../../state/query.js";
import { patches } from "../patches.js";
import { createRamp } from "../pixels.js";
import { Flat, TINT } from "./flat.js";

/** @import { Model } from "../../types.js" */
/** @import { Pen } from "../pen.js" */
/** @typedef {{ box: number[], side: number, features: Float64Array }} Grid */

const FINER = 3; // shades to each cell of the grid

export class Curved extends Flat {
  /** @type {Query<Grid>} */
  query = new Query(this.stage, "grid");

  /** @override */
  get waiting() {
    return !this.query.fresh;
  }

  /** Each line's scores over the grid, and where its cells are. @param {Pen} pen @param {Model | undefined} model */
  #field({ camera }, model) {
    const { points } = this.stage;
    const { left, top, right, bottom } = camera.area;
    const box = [
      ...[left, right].map((x) => points.own(camera.u(x), 0)),
      ...[bottom, top].map((y) => points.own(camera.v(y), 1)),
    ];
    const grid = this.query.ask({ box });
    const width = points.data.features.length;
    if (!grid || !model) return null;
    const { side } = grid;
    const z = score(grid.features, width, model, 0);
    const ends = grid.box.map((own, k) =>
      k < 2 ? camera.x(points.scaled(own, 0)) : camera.y(points.scaled(own, 1)),
    );
    const lines = Array.from({ length: z.length / side ** 2 }, (_, k) =>
      z.subarray(k * side ** 2, (k + 1) * side ** 2),
    );
    return {
      side,
      lines,
      pixel: [linear(0, side - 1, ends[0], ends[1]), linear(0, side - 1, ends[2], ends[3])],
    };
  }

  /** @override @param {Pen} pen @param {Model | undefined} model @param {(z: number) => string} [colourOf] */
  tint(pen, model, colourOf) {
    const field = this.#field(pen, model);
    if (!field) return;
    const { side, lines, pixel } = field;
    const [x, y] = pixel;
    if (colourOf && lines.length === 1) {
      const area = { left: x(0), top: y(side - 1), right: x(side - 1), bottom: y(0) };
      return pen.paste(shades(lines[0], side, colourOf), area);
    }
    const strength = model?.some(Boolean) ? TINT : TINT / 3;
    const rivals = lines.length > 1 ? lines : [new Float64Array(side ** 2), lines[0]];
    for (const [k, patch] of patches(rivals, side).entries())
      pen.path(patch.map((value, j) => pixel[j % 2](value))).fill(faded(classColour(k), strength));
  }

  /** @override @param {Pen} pen @param {Model | undefined} model @param {import("../../lib/surface.js").Stroke} style */
  outline(pen, model, style, level = 0) {
    const field = this.#field(pen, model);
    if (!field || !model?.some(Boolean)) return;
    const { side, lines, pixel } = field;
    const pieces = lines.length > 1 ? borders(lines, side) : contour(lines[0], side, level);
    pen
      .path(pieces.map((value, j) => pixel[j % 2](value)))
      .stroke(lines.length > 1 ? { ...style, width: 0.7 * (style.width ?? 1) } : style);
  }

  /** @override */
  pave() {}

  /** @override */
  get line() {
    return null;
  }
}

/** A picture of the scores over the grid.
 * @param {Float64Array} z @param {number} side @param {(z: number) => string} colourOf */
function shades(z, side, colourOf) {
  const getColour = createRamp(colourOf);
  const size = FINER * (side - 1);
  const image = new ImageData(size, size);
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0; row < size; row++) {
    const up = ((row % FINER) + 0.5) / FINER;
    for (let column = 0; column < size; column++) {
      const cell = Math.floor(row / FINER) * side + Math.floor(column / FINER);
      const across = ((column % FINER) + 0.5) / FINER;
      const below = z[cell] + across * (z[cell + 1] - z[cell]);
      const above = z[cell + side] + across * (z[cell + side + 1] - z[cell + side]);
      pixels[(size - 1 - row) * size + column] = getColour(below + up * (above - below));
    }
  }
  return image;
}

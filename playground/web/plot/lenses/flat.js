/** A plane in which boundaries are straight. */
import { classColour, faded, palette } from "../../lib/palette.js";
import { affine, clip, minus } from "../../lib/polygons.js";
import { asLine, triples } from "../../state/frames.js";
import { drawAxes } from "../axes.js";

/** @import { Model } from "../../types.js" */
/** @import { Pen } from "../pen.js" */
/** @import { Stroke } from "../../lib/surface.js" */

export const TINT = 0.11;

/** The other lenses extend this one. */
export class Flat {
  /** Whether the points move with the classifier, so that no other classifier can be drawn among them. */
  moving = false;
  /** The part of the plane to frame, if not the points' own extent. @type {number[] | null} */
  box = null;
  /** Whether the axes may have different scales even where they need not. */
  stretched = false;
  /** What a drag on the background does, if not pan. @type {((dx: number, dy: number) => void) | null} */
  turn = null;

  /** @param {import("../../types.js").LensInfo} info @param {import("../../state/stage.js").Stage} stage */
  constructor(info, stage) {
    this.info = info;
    this.stage = stage;
  }

  /** Whether this is the data's own plane, in which a hand can place points. */
  get editable() {
    return this.info.name === "plane" && !this.stage.hides("tools");
  }

  /** Whether the last picture lacked something that is on its way from the server. */
  get waiting() {
    return false;
  }

  /** Whether a classifier other than the one on show can be drawn. @param {Model | undefined} _model */
  canOutline(_model) {
    return !this.moving;
  }

  /** Put the points where this lens shows them. Called before each picture. */
  place() {
    const { points } = this.stage;
    const [u, v] = [this.info.u ?? points.pair[0], this.info.v ?? points.pair[1]];
    if (points.u !== u || points.v !== v) points.place(u, v);
  }

  /** @param {Pen} pen */
  axes(pen) {
    const { points } = this.stage;
    const { features, shown } = points.data;
    if (this.info.axes)
      drawAxes(
        pen,
        this.info.axes,
        (value) => value,
        (value) => value,
      );
    else
      drawAxes(
        pen,
        shown.map((j) => features[j]),
        points.own,
        points.scaled,
      );
  }

  /** Each line's score over this plane, as two slopes and a constant. @param {Model | undefined} model */
  sections(model = new Float64Array()) {
    return triples(model).map((line) => [...line]);
  }

  /** Where each class wins. @param {Pen} pen @param {number[][]} lines */
  #regions({ camera }, lines) {
    const { left, top, right, bottom } = camera.area;
    const view = [
      [left - 9, top - 9],
      [right + 9, top - 9],
      [right + 9, bottom + 9],
      [left - 9, bottom + 9],
    ];
    const all = view.map(([x, y]) => [camera.u(x), camera.v(y)]);
    return lines.map((own, k) =>
      lines.reduce((region, other, j) => {
        const lead = minus(own, other);
        return lead.some(Boolean) ? clip(region, affine(lead)) : j < k ? [] : region;
      }, all),
    );
  }

  /** Colour each side of the boundary: evenly or, of two classes, by `colourOf` the score.
   * @param {Pen} pen @param {Model | undefined} model @param {(z: number) => string} [colourOf] */
  tint(pen, model, colourOf) {
    const lines = this.sections(model);
    if (lines.length > 1) {
      const opacity = model?.some(Boolean) ? 1.3 * TINT : TINT / 3;
      for (const [k, region] of this.#regions(pen, lines).entries())
        pen.through(region.flat()).fill(faded(classColour(k), opacity));
      return;
    }
    const line = asLine(lines[0]);
    if (colourOf) return pen.shade(line, colourOf);
    const fires = line.b > 0 || (line.b === 0 && this.stage.scene.story.fires);
    if (!line.w1 && !line.w2)
      return pen.flood(faded(classColour(+fires), line.b ? TINT : TINT / 3));
    pen.band(line, -Infinity, 0, faded(classColour(0), TINT));
    pen.band(line, 0, Infinity, faded(classColour(1), TINT));
  }

  /** Draw the boundary or, of two classes, where the score is `level`.
   * @param {Pen} pen @param {Model | undefined} model @param {Stroke} style */
  outline(pen, model, style, level = 0) {
    const lines = this.sections(model);
    if (lines.length === 1) return pen.line(asLine(lines[0]), style, level);
    const edges = this.#regions(pen, lines).flatMap((region) => [
      ...region.flat(),
      ...(region[0] ?? []),
      NaN,
      NaN,
    ]);
    pen.through(edges).stroke({ ...style, width: 0.7 * (style.width ?? 1) });
  }

  /** Lighten the SVM's street. @param {Pen} pen @param {Model | undefined} model */
  pave(pen, model) {
    pen.band(asLine(this.sections(model)[0]), -1, 1, faded(palette.paper, 0.55));
  }

  /** Whatever must be drawn over the boundary. @param {Pen} _pen */
  finish(_pen) {}

  /** The line in this plane, if there is just one and it is straight. */
  get line() {
    const lines = this.sections(this.stage.model);
    return lines.length === 1 ? asLine(lines[0]) : null;
  }
}

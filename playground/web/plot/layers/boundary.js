/** The layers that most algorithms share: the boundary, its sides, and who is on the wrong one. */
import { classColour, faded, palette } from "../../lib/palette.js";
import { clamp, interpolate } from "../../lib/scales.js";
import { markRadius } from "../scatter.js";

/** @import { Layer } from "../layers.js" */

export const MOST_MARKED = 500;

/** @type {Layer} */
export const regions = {
  shades: true,
  under: (pen, { lens, model }) => lens.tint(pen, model),
};

/** The probability of each class. @type {Layer} */
export const ramp = {
  shades: true,
  under(pen, { lens, model, scene }) {
    lens.tint(pen, model, (z) => {
      const lean = 2 * interpolate(scene.story.ramp, clamp(z, -8, 8)) - 1;
      return faded(classColour(+(z > 0)), 0.24 * Math.abs(lean));
    });
  },
  legend: [["ramp", "probability"]],
};

/** @type {Layer} */
export const target = {
  applies: ({ optimum, lens }) => optimum !== null && lens.canOutline(optimum.lines),
  over(pen, { optimum, shown, lens }) {
    if (shown.kind !== "optimum")
      lens.outline(pen, optimum?.lines, {
        colour: faded(palette.optimum, 0.8),
        width: 1.8,
        dash: [2, 5],
      });
  },
  legend: [["target", "optimum"]],
};

/** @type {Layer} */
export const ghost = {
  busy: true,
  applies: ({ lens, frame }) => frame.old !== undefined && lens.canOutline(frame.old),
  over(pen, { shown, lens }) {
    if (shown.at.changed)
      lens.outline(pen, shown.old, { colour: faded(palette.ink, 0.35), width: 1.5, dash: [7, 6] });
  },
  legend: [["ghost", "previous"]],
};

/** @type {Layer} */
export const line = {
  over(pen, { lens, model, shown, scoring }) {
    const colour = {
      step: palette.ink,
      optimum: palette.optimum,
      comparison: palette.optimum,
      hand: palette.now,
    }[shown.kind];
    lens.outline(pen, model, { colour, width: 2.6 });
    lens.finish(pen);
    const traced = lens.line && pen.camera.trace(lens.line);
    const absent = `No boundary${shown.kind === "optimum" ? "" : " yet"}: w = 0`;
    const note = scoring.length
      ? traced && outOfView(pen, traced) && "The line is out of view"
      : absent;
    if (note)
      pen.text(note, pen.camera.middle[0], pen.camera.area.bottom - 12, { size: 14, halo: true });
  },
};

/** @param {import("../pen.js").Pen} pen @param {{ nx: number, ny: number, offset: number }} traced */
function outOfView({ camera: { area } }, { nx, ny, offset }) {
  return (
    2 * Math.abs(offset) >
    Math.abs(nx) * (area.right - area.left) + Math.abs(ny) * (area.bottom - area.top)
  );
}

/** The direction of w, from the line. @type {Layer} */
export const normal = {
  over(pen, stage) {
    const { camera } = pen;
    const traced = camera.trace(stage.line);
    if (!traced) return;
    const [dx, dy] = [stage.line.w1 * camera.kx, -stage.line.w2 * camera.ky];
    const scale = 58 / Math.hypot(dx, dy);
    const { x, y } = traced;
    pen.arrow(x, y, x + scale * dx, y + scale * dy, { colour: palette.ink, width: 2 });
    pen.text("w", x + 1.18 * scale * dx, y + 1.18 * scale * dy, {
      colour: palette.ink,
      size: 16,
      bold: true,
      halo: true,
    });
  },
};

/** A test point's ring is fainter, since the readout does not count it. @type {Layer} */
export const mistakes = {
  busy: true,
  over(pen, { points, scoring: { predicted, length } }) {
    if (!length) return;
    const { camera } = pen;
    const crowd = points.n > 1000;
    const radius = markRadius(points.n) + (crowd ? 1.2 : 3.2);
    const stamps = [1, 0.35].map((opacity) =>
      pen.stamp(radius, { colour: faded(palette.mistake, opacity), width: crowd ? 1 : 1.5 }),
    );
    let marked = 0;
    points.scan((i) => {
      if (predicted[i] === points.k[i] || predicted[i] < 0) return false;
      const [x, y] = [camera.x(points.u[i]), camera.y(points.v[i])];
      if (!camera.sees(x, y)) return false;
      stamps[points.columns.held[i]](x, y);
      return ++marked === MOST_MARKED;
    });
    if (marked < MOST_MARKED) return;
    const { right, bottom } = camera.area;
    pen.text(`${MOST_MARKED} of the mistakes are ringed`, right - 8, bottom - 11, {
      align: "right",
      halo: true,
    });
  },
  legend: [["mistake", "mistake"]],
};

/** The example or the batch that this step looks at. @type {Layer} */
export const hand = {
  applies: ({ scene }) => scene.story.stepsPerPass > 1,
  over(pen, { shown, points }) {
    const radius = markRadius(points.n);
    const alone = shown.hand.length === 1;
    const places = shown.hand
      .map((id) => points.find(id))
      .filter((i) => i >= 0)
      .map((i) => [points.u[i], points.v[i]]);
    // Where the plot is thinned, the example may not be among its points.
    for (const [u, v] of alone && points.data.simple ? [[shown.at.x1, shown.at.x2]] : places) {
      pen.ring(u, v, radius + (alone ? 8 : 4)).fill(faded(palette.now, 0.16));
      pen.stroke({ colour: palette.now, width: alone ? 2.5 : 1.5 });
    }
  },
  legend: [["hand", "in hand"]],
};

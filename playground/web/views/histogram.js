/** Each class's projections onto w, with the threshold. Dragging on it moves the threshold. */
import { h, setText, watcher } from "../lib/dom.js";
import { classColour, faded, palette } from "../lib/palette.js";
import { clamp, extent, linear, ticks } from "../lib/scales.js";
import { Surface } from "../lib/surface.js";

/** @param {import("../types.js").App} app @returns {import("../types.js").View} */
export function histogram({ stage, hand }) {
  const surface = new Surface(
    stage.invalidate,
    "Each class's projections onto w, with the threshold",
  );
  const [name, formula] = [h("span"), h("small")];
  const changed = watcher();

  /** The score at a pixel, under the line that was last drawn. */
  let scoreAt = (/** @type {number} */ _pixel) => NaN;
  // A comparison's classifier has no threshold to move.
  surface.onDrag((pixel) => stage.decoration?.frame || hand.cutAt(scoreAt(pixel)));

  /** The axis, as its low end, its length, and the place on it where the score is 0. */
  function span() {
    const {
      points,
      scoring,
      line: { w1, w2, b },
    } = stage;
    if (!points.data.simple) {
      // Centred on the threshold, and a power of two wide so that it seldom changes.
      const [low, high] = extent(scoring.z);
      const reach = 2 ** Math.ceil(Math.log2(Math.max(-low, high) / scoring.length || 1));
      return [-reach, 2 * reach, 0];
    }
    // Centred on the data and, where the units allow, as wide in every direction.
    const [u0, u1, v0, v1] = points.box;
    const [across, up] = [(u1 - u0) / 2, (v1 - v0) / 2];
    const along = (Math.abs(w1) * across + Math.abs(w2) * up) / scoring.length;
    const reach =
      (points.n > 12 ? 1.04 : 2) *
        (Math.max(across / up, up / across) < 6 ? Math.hypot(across, up) : along) || 1;
    return [
      (w1 * (u0 + across) + w2 * (v0 + up)) / scoring.length - reach,
      2 * reach,
      -b / scoring.length,
    ];
  }

  function draw() {
    const { points, scoring, hovered } = stage;
    if (!changed(points, scoring, hovered, surface.version) || !surface.clear()) return;
    const { width, height, ink } = surface;
    const { length, z } = scoring;
    const { lines, simple, classes } = points.data;
    setText(name, lines > 1 ? "Lead over the best rival" : "Projections onto w");
    setText(formula, lines > 1 ? "below 0 is a mistake" : simple ? "w·x / ‖w‖" : "z / ‖w‖");
    const [top, bottom] = [4, height - 16];
    const middle = lines > 1 ? bottom : Math.round((top + bottom) / 2);
    surface.path([0, middle + 0.5, width, middle + 0.5]).stroke({ colour: palette.grid });
    scoreAt = () => NaN;
    if (!length || !points.n)
      return surface.text("Nothing to project onto while w = 0", width / 2, height / 2 - 20);

    const [low, size, zero] = span();
    const x = linear(low, low + size, 0, width);
    const uncut = stage.threshold - zero * length;
    scoreAt = linear(0, width, low * length + uncut, (low + size) * length + uncut);

    // A bin's edge falls on the threshold, so no bar straddles it.
    const bar = points.n > 2000 ? 5 : 9;
    const cut = x(zero);
    const shift = (((cut % bar) + bar) % bar || 0) - bar;
    const bins = Math.ceil(width / bar) + 2;
    const counts = classes.map(() => new Int32Array(bins));
    const { k, n, columns } = points;
    const [slope, offset] = [width / (size * length * bar), (cut - shift) / bar];
    for (let i = 0; i < n; i++) {
      const bin = (z[i] * slope + offset) | 0;
      if (bin >= 0 && bin < bins && !columns.held[i]) counts[k[i]][bin] += 1;
    }
    // Two classes stand on opposite sides of the axis, and more are stacked.
    const totals = counts[0].map((_, bin) =>
      counts.reduce((sum, own) => (lines > 1 ? sum + own[bin] : Math.max(sum, own[bin])), 0),
    );
    const scale = (middle - top) / Math.max(...totals, 3);
    const floors = new Float64Array(bins).fill(middle);
    for (const [code, own] of counts.entries()) {
      const down = lines === 1 && code === 0;
      ink.beginPath();
      for (const [bin, count] of own.entries()) {
        const tall = count && Math.max(count * scale, lines > 1 ? 0 : 1.5);
        if (tall)
          ink.rect(shift + bin * bar + 0.5, down ? middle + 1 : floors[bin] - tall, bar - 1, tall);
        if (!down) floors[bin] -= tall;
      }
      surface.fill(faded(classColour(code), 0.9));
    }
    for (const { value, label } of ticks(low, low + size, width / 75)) {
      if (x(value) > 14 && x(value) < width - 14)
        surface.text(label, x(value), height - 6, { size: 11 });
    }
    const seen = clamp(cut, 1, width - 1);
    if (seen === cut) surface.path([cut, 0, cut, bottom]).stroke({ colour: palette.ink, width: 2 });
    const label = seen === cut ? "threshold" : cut < 0 ? "← threshold" : "threshold →";
    const leftward = seen < 64;
    surface.text(label, seen + (leftward ? 6 : -6), top + 5, {
      align: leftward ? "left" : "right",
      size: 11,
      halo: true,
    });
    if (hovered >= 0)
      surface
        .circle(x(z[hovered] / length + zero), middle, 5)
        .stroke({ colour: palette.now, width: 2.5 });
  }

  const title = h("figcaption", {}, name, formula);
  return { element: h("figure", { class: "chart" }, title, surface.canvas), draw };
}

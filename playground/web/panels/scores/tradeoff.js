/** The ROC curve, or precision against recall. Dragging along either moves the threshold. */
import { watcher } from "../../lib/dom.js";
import { faded, palette } from "../../lib/palette.js";
import { linear } from "../../lib/scales.js";
import { Surface } from "../../lib/surface.js";

/** @param {import("../../types.js").App} app @param {"roc" | "precision"} kind */
export function tradeOff({ stage, hand }, kind) {
  const roc = kind === "roc";
  const [across, up] = roc ? ["false positive rate", "recall"] : ["recall", "precision"];
  const surface = new Surface(stage.invalidate, `${up} against ${across}`);
  const changed = watcher();
  /** @type {{ x: number, y: number, threshold: number }[]} */
  let stops = [];
  surface.onDrag((x, y) => {
    const far = (/** @type {(typeof stops)[0]} */ stop) => Math.hypot(stop.x - x, stop.y - y);
    const [nearest] = stops.filter((stop) => far(stop) >= 0).sort((a, b) => far(a) - far(b));
    if (nearest) hand.cutAt(nearest.threshold);
  });

  /** @param {import("./scorecard.js").Scorecard} reply */
  function draw(reply) {
    if (!changed(reply, surface.version) || !surface.clear()) return;
    const { curves, current, prevalence } = reply;
    const [x, y] = [linear(0, 1, 16, surface.width - 6), linear(0, 1, surface.height - 17, 6)];
    surface.path([x(0), y(0), x(1), y(0), x(1), y(1), x(0), y(1), x(0), y(0)]).fill(palette.paper);
    surface.stroke({ colour: palette.grid });
    const guess = roc ? [x(0), y(0), x(1), y(1)] : [x(0), y(prevalence), x(1), y(prevalence)];
    surface.path(guess).stroke({ colour: faded(palette.muted, 0.7), dash: [3, 4] });
    const [xs, ys] = roc
      ? [curves.false_positive_rate, curves.recall]
      : [curves.recall, curves.precision];
    stops = [...curves.thresholds].map((threshold, k) => ({ x: x(xs[k]), y: y(ys[k]), threshold }));
    surface
      .path(stops.flatMap((stop) => [stop.x, stop.y]))
      .stroke({ colour: palette.ink, width: 1.6 });
    surface.circle(stops[current].x, stops[current].y, 5).fill(palette.now);
    const small = { size: 11 };
    // The curve starts at precision 1 by convention, while the table gives 0 for the same 0/0.
    if (!roc && current === 0)
      surface.text("no positives: 0/0", x(0) + 9, y(1) + 9, {
        ...small,
        colour: palette.now,
        align: "left",
        halo: true,
      });
    surface.text(roc ? `ROC: ${across}` : across, x(0.5), y(0) + 10, small);
    for (const end of [0, 1]) surface.text(`${end}`, x(end), y(0) + 10, small);
    surface.ink.translate(6, y(0.5));
    surface.ink.rotate(-Math.PI / 2);
    surface.text(up, 0, 0, small);
  }
  return { element: surface.canvas, draw };
}

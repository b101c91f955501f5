/** The perceptron's answer depends on the order of the examples. The SVM's does not. */
import { h, setText, watcher } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { faded, palette } from "../../lib/palette.js";
import { extent, linear, ticks } from "../../lib/scales.js";
import { Surface } from "../../lib/surface.js";
import { asLine, triples } from "../../state/frames.js";
import { Query } from "../../state/query.js";
import { createComparisonLayer } from "./classifier.js";

/** @typedef {{ lines: Float64Array, margins: Float64Array, converged: number, separable: boolean, svm: import("./race.js").Scored & import("./classifier.js").Classifier }} Orders */

/** @type {import("../panels.js").Maker} */
export function orders({ stage }) {
  /** @type {Query<Orders>} */
  const query = new Query(stage, "orders");
  const surface = new Surface(
    stage.invalidate,
    "The margin of each perceptron, and that of the SVM",
  );
  const [told, verdict] = [
    h("p", {}, "Training 50 perceptrons…"),
    h("p", { "data-testid": "margins" }),
  ];
  const changed = watcher();
  /** @type {import("../../plot/layers.js").Layer | undefined} */
  let layer;
  return {
    element: h("div", { class: "column" }, told, surface.canvas, verdict),
    get layer() {
      return query.current ? layer : undefined;
    },
    queries: () => [query],
    draw() {
      const reply = query.ask();
      if (!reply || !changed(reply, surface.version)) return;
      const { lines, margins, svm, converged, separable } = reply;
      layer = createComparisonLayer(svm, {
        under(pen) {
          for (const line of triples(lines))
            pen.line(asLine(line), { colour: faded(palette.now, 0.3) });
        },
        legend: [
          ["axis", "a perceptron's answer"],
          ["exact", "the SVM"],
        ],
      });
      const [least, most] = extent(margins);
      setText(
        told,
        separable
          ? `The perceptron met the same points in ${margins.length} orders, and found a separating line in ${converged}. It stops at the first that works; the SVM finds the widest street.`
          : `No line separates these points, so the perceptron never settles: these are its lines after three passes in each of ${margins.length} orders. The SVM has C = 1.`,
      );
      setText(
        verdict,
        `The perceptrons' margins run from ${number(least, 3)} to ${number(most, 3)}. The SVM's is ${number(svm.margin, 3)}.`,
      );
      if (!surface.clear()) return;
      const [low, high] = extent([0, least, most, svm.margin]);
      const [x, floor] = [linear(low, high, 16, surface.width - 24), surface.height - 32];
      surface.path([0, floor, surface.width, floor]).stroke({ colour: palette.grid });
      for (const { value, label } of ticks(low, high, 5))
        surface.text(label, x(value), floor + 10, { size: 11 });
      surface.text("margin", surface.width / 2, floor + 25);
      /** @type {Record<number, number>} */
      const piles = {};
      for (const margin of margins) {
        const pile = Math.round(x(margin) / 10);
        piles[pile] = (piles[pile] ?? 0) + 1;
        surface.circle(10 * pile, floor + 4 - 10 * piles[pile], 4.2).fill(faded(palette.now, 0.8));
      }
      surface
        .path([x(svm.margin), 18, x(svm.margin), floor])
        .stroke({ colour: palette.optimum, width: 2.5 });
      surface.text("SVM", x(svm.margin), 8, { colour: palette.optimum, bold: true });
    },
  };
}

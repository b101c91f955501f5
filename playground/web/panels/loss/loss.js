/** The Loss panel: the points riding on a loss, and the neuron that scores them. */
import { fill, h, segmented, watcher } from "../../lib/dom.js";
import { evaluate } from "../../lib/expression.js";
import { classColour, faded, palette } from "../../lib/palette.js";
import { clamp } from "../../lib/scales.js";
import { Query } from "../../state/query.js";
import { neuron } from "./neuron.js";
import { riders } from "./riders.js";

/**
 * @typedef {import("../../lib/expression.js").Tree} Tree
 * @typedef {{ title: string, formula: string, value: Tree, slope: Tree, countsMistakes: boolean, working: import("../../types.js").Passage }} Loss
 * @typedef {{ title: string, gives: string, value: Tree }} Activation
 * @typedef {{ x: Float64Array, losses: Record<string, Loss>, activations: Record<string, Activation>, loss: string }} Curves
 */

/** @param {Record<string, { title: string }>} entries */
const titles = (entries) =>
  Object.fromEntries(Object.entries(entries).map(([name, { title }]) => [name, title]));

/** @type {import("../panels.js").Maker} */
export function loss(app) {
  const { stage } = app;
  /** @type {Query<Curves>} */
  const query = new Query(stage, "curves");
  const chosen = { loss: "", activation: "" };
  const [chart, diagram] = [riders(app), neuron(app)];
  const [lossRow, activationRow, formula] = [
    h("div", { class: "row" }),
    h("div", { class: "row" }),
    h("span", { class: "formula" }),
  ];
  const [arrived, rechosen] = [watcher(), watcher()];
  /** @type {ReturnType<typeof segmented>[]} */
  let menus = [];

  /** @type {import("../../plot/layers.js").Layer} */
  const layer = {
    shades: true,
    under(pen, { lens, model }) {
      if (!query.reply) return;
      const { value } = query.reply.activations[chosen.activation];
      lens.tint(pen, model, (z) => {
        const output = evaluate(value, z);
        if (chosen.activation === "relu") return faded(palette.class1, 0.07 * clamp(output, 0, 8));
        return faded(classColour(+(z > 0)), 0.24 * Math.abs(2 * output - 1));
      });
    },
  };

  return {
    element: h(
      "div",
      { class: "loss" },
      lossRow,
      h("figure", {}, chart.element, formula, chart.caption),
      activationRow,
      diagram.element,
    ),
    layer,
    queries: () => [query],
    draw() {
      const curves = query.ask();
      if (!curves) return;
      if (arrived(true)) {
        menus = [
          segmented("Loss", titles(curves.losses), (curve) => stage.choose({ curve })),
          segmented("Activation", titles(curves.activations), (activation) =>
            stage.choose({ activation }),
          ),
        ];
        fill(lossRow, menus[0].element);
        fill(activationRow, h("b", {}, "The neuron"), menus[1].element);
      }
      const { curve, activation } = stage.options;
      const usual = curves.loss === "log" ? "sigmoid" : "step";
      chosen.loss = Object.hasOwn(curves.losses, curve) ? curve : curves.loss;
      chosen.activation = Object.hasOwn(curves.activations, activation) ? activation : usual;
      if (rechosen(chosen.loss, chosen.activation)) {
        menus[0].show(chosen.loss);
        menus[1].show(chosen.activation);
        formula.innerHTML = curves.losses[chosen.loss].formula;
        layer.version = {};
      }
      chart.draw(curves, chosen.loss);
      diagram.draw(curves, chosen.activation);
    },
  };
}

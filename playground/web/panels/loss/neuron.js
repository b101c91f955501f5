/** The classifier as a neuron, with the numbers of the example in hand. */
import { h, setText, watcher } from "../../lib/dom.js";
import { evaluate } from "../../lib/expression.js";
import { FORMATS, number, whole } from "../../lib/format.js";
import { palette } from "../../lib/palette.js";
import { linear } from "../../lib/scales.js";
import { Surface } from "../../lib/surface.js";
import { scoreExample } from "./example.js";

const MAX_PRINTED_TERMS = 2;
const MIN_SUM_X = 192; // px, clear of the longest weight label
const NARROW_WIDTH = 380; // px

/** The sentence that works out the example's score, and tells it from the one before the step.
 * @param {import("../../state/stage.js").Stage} stage @param {import("./example.js").Example} example */
function describeScore({ points, shown: { at, hand } }, { index, x, line, z }) {
  const factor = (/** @type {number} */ value) => FORMATS.p(value, points.data);
  const terms = [...x].map((feature, j) => `${factor(line[j])}·${factor(feature)}`);
  const sum =
    x.length > MAX_PRINTED_TERMS ? "" : `${terms.join(" + ")} + ${factor(line[x.length])} = `;
  const name = FORMATS.r(points.columns.rows[index], points.data);
  const wasUpdated = at.changed && "z" in at && hand[0] === points.columns.ids[index];
  const subject = wasUpdated
    ? `${name} scored ${number(at.z)} before this step. After it,`
    : `${name} scores`;
  return `${subject} z = ${sum}${number(z)}`;
}

/** @param {import("../../types.js").App} app */
export function neuron({ stage }) {
  const surface = new Surface(stage.invalidate, "Inputs, weights, their sum and its activation");
  const caption = h("figcaption");
  const changed = watcher();

  /** @param {import("./loss.js").Curves} curves @param {string} name */
  function draw(curves, name) {
    const { points, shown: frame, focus } = stage;
    if (!changed(name, points, focus, frame, surface.version)) return;
    const example = scoreExample(stage);
    if (!example || !surface.clear()) return;
    const { index: i, line: model, z, isPositive } = example;
    const { value, gives } = curves.activations[name];
    const written = number(name === "step" ? +isPositive : evaluate(value, z), 4);
    const { width, height } = surface;
    const [middle, sum] = [height / 2, Math.max(0.47 * width, MIN_SUM_X)];
    const box = Math.max(0.62 * width, sum + 28);
    const [side, arrowLength] = width < NARROW_WIDTH ? [44, 12] : [64, 24];
    const strong = { colour: palette.ink, size: 13.5 };

    // Of many inputs, the two that add most to this score.
    const all = [...model.subarray(0, -1).keys()];
    const share = (/** @type {number} */ j) => Math.abs(model[j] * points.feature(i, j));
    const shown = all.length > 2 ? all.sort((a, b) => share(b) - share(a)).slice(0, 2) : all;
    const index = (/** @type {number} */ j) =>
      [...`${j + 1}`].map((digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]).join("");
    const inputs = [
      ...shown.map((j) => [
        `x${index(j)} = ${number(points.feature(i, j), 4)}`,
        `w${index(j)}`,
        model[j],
      ]),
      ["1", "b", model[all.length]],
    ];
    const heaviest = Math.max(...inputs.map(([, , weight]) => Math.abs(Number(weight)))) || 1;
    if (all.length > 2) surface.text(`and ${whole(all.length - 2)} more inputs`, sum, middle - 36);
    inputs.forEach(([input, symbol, weight], k) => {
      const y = middle + (k - 1) * (middle - 20) + 6;
      const thickness = 1 + (4 * Math.abs(Number(weight))) / heaviest;
      surface
        .path([80, y, sum - 52, y, sum, middle])
        .stroke({ colour: palette.grid, width: thickness + 1 });
      surface.text(`${input}`, 74, y, { ...strong, align: "right", most: 74 });
      surface.text(`${symbol} = ${number(Number(weight), 4)}`, 84, y - 11, {
        ...strong,
        align: "left",
      });
    });
    surface.path([sum, middle, box, middle]).stroke({ colour: palette.muted, width: 1.5 });
    surface.circle(sum, middle, 19).fill(palette.paper);
    surface.stroke({ colour: palette.ink, width: 1.5 });
    surface.text("Σ", sum, middle + 1, { ...strong, size: 19 });
    surface.text(`z = ${number(z, 4)}`, sum + 26, middle + 36, {
      ...strong,
      bold: true,
      colour: palette.now,
    });

    surface.ink.beginPath();
    surface.ink.roundRect(box, middle - 26, side, 52, 8);
    surface.fill(palette.paper);
    surface.stroke({ colour: palette.ink, width: 1.5 });
    const x = linear(-4, 4, box + 7, box + side - 7);
    const y = linear(0, name === "relu" ? 4 : 1, middle + 16, middle - 16);
    const at = (/** @type {number} */ score) => [x(score), y(evaluate(value, score))];
    surface
      .path([...curves.x].filter((score) => Math.abs(score) <= 4).flatMap(at))
      .stroke({ colour: palette.ink, width: 1.8 });
    const [dotX, dotY] = at(Math.max(-4, Math.min(z, 4)));
    surface.circle(dotX, dotY, 4).fill(palette.now);
    surface.arrow(box + side, middle, box + side + arrowLength, middle, {
      colour: palette.muted,
      width: 1.5,
    });
    const outputX = box + side + arrowLength + 5;
    surface.text(written, outputX, middle, {
      colour: palette.now,
      size: 18,
      bold: true,
      align: "left",
      most: width - outputX,
    });
    setText(caption, `${describeScore(stage, example)}, which becomes ${gives}: ${written}.`);
  }
  return { element: h("figure", { class: "neuron" }, surface.canvas, caption), draw };
}

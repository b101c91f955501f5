/** The Weights panel in the plane: a loss and the 0/1 loss over a slice of weight space, with the run's path. */
import { fill, h, segmented, setText, watcher } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { Orbit } from "../../lib/orbit.js";
import { palette } from "../../lib/palette.js";
import { asLine, columnOf } from "../../state/frames.js";
import { Query } from "../../state/query.js";
import { contourMap } from "./map.js";
import { relief } from "./relief.js";
import { SYMBOLS } from "./terrain.js";

/**
 * @typedef {object} Landscape  what `playground/scene/landscape.py` sends
 * @property {number[]} box  the ends of the first axis, then of the second
 * @property {number[]} anchor  a line in the slice
 * @property {number[]} axes  which two of w₁, w₂ and b vary
 * @property {string} anchored
 * @property {(number[] | null)[]} optima  the line to mark on each map
 * @property {number | null} minimum  the least value of `loss`, if a line attains it
 * @property {string} loss
 * @property {Record<string, string>} titles
 * @property {number | false} sampled
 * @property {Float64Array[]} heights
 * @property {Float64Array} [solutions]
 *
 * @typedef {object} Sights  what moves over a landscape
 * @property {Landscape} land
 * @property {number[][]} path  lines, up to the playhead
 * @property {number[]} here
 * @property {number[] | null} best
 * @property {number} height  the true loss of `here`
 * @property {number[] | null} gradient
 */

const SLICES = { w1w2: "w₁ w₂", w1b: "w₁ b", w2b: "w₂ b" };
/** @type {Map<string, number[]>} */
const AXES = new Map([
  ["w1b", [0, 2]],
  ["w2b", [1, 2]],
]);

/** @type {import("../panels.js").Maker} */
export function landscape(app) {
  const { stage, director, hand } = app;
  /** @type {Query<Landscape>} */
  const lands = new Query(stage, "landscape");
  /** @type {Query<{ heights: number[], gradient: number[] }>} */
  const slopes = new Query(stage, "slope");
  /** The line that the slice must pass through. The URL holds it in the data's own units. */
  const getThrough = () => {
    const own = (stage.options.through ?? "").split(",").map(Number);
    const isValid = own.length === 3 && own.every((value) => Math.abs(value) <= 1e100);
    return isValid ? Object.values(stage.points.scaledLine(own)) : null;
  };
  /** @param {number[] | null | undefined} line */
  const setThrough = (line) =>
    stage.choose({ through: line ? stage.points.ownLine(asLine(line)).join() : "" });
  /** The line that updates move, which for the pocket is not the one on show. */
  const moving = () => {
    const { at } = stage.shown;
    return "to1" in at ? [at.to1, at.to2, at.to_b] : [at.w1, at.w2, at.b];
  };

  /** @type {import("../../plot/layers.js").Layer} */
  const layer = {};
  /** @param {number[] | null} line the one under the pointer */
  const preview = (line) => {
    layer.over = line
      ? (pen) =>
          pen.line(
            { w1: line[0], w2: line[1], b: line[2] },
            { colour: palette.now, width: 1.5, dash: [5, 4] },
          )
      : undefined;
    layer.version = line;
    stage.invalidate();
  };
  /** @param {number[]} line */
  const start = ([w1, w2, b]) => {
    if (!("start" in director.settings)) return hand.place({ w1, w2, b });
    if (!getThrough()) setThrough(lands.reply?.anchor);
    director.change({
      start: stage.points
        .ownLine({ w1, w2, b })
        .map((value) => Number(value.toPrecision(4)))
        .join(),
    });
  };

  const orbit = new Orbit();
  const maps = [0, 1].map((which) => contourMap(app, which, preview, start));
  const reliefs = [0, 1].map((which) => relief(app, which, orbit));
  const slices = segmented("Slice", SLICES, (slice) => stage.choose({ slice }));
  const menu = h("select", {
    "aria-label": "Loss shown",
    onchange: ({ target }) => stage.choose({ surface: target.value }),
  });
  const cut = h("button", { onclick: () => setThrough(getThrough() ? null : moving()) });
  const heights = ["smooth", "zero_one"].map((name) => h("b", { "data-height": name }));
  const note = h("small");
  const [arrived, outlined] = [watcher(), watcher()];
  /** @type {{ updates: number[], lines: number[][] }} */
  let whole = { updates: [], lines: [] };

  return {
    element: h(
      "div",
      { class: "weights" },
      h("div", { class: "row" }, slices.element, cut),
      h("div", { class: "heading" }, menu, heights[0]),
      h("div", { class: "heading" }, h("span", {}, "0/1 loss"), heights[1]),
      ...[...maps, ...reliefs].map(({ element }) => element),
      note,
    ),
    layer,
    queries: () => (lands.reply ? [lands, slopes] : [lands]),
    draw() {
      const { reel, shown } = stage;
      if (outlined(reel.outline)) {
        const names = reel.outline.names.includes("to1")
          ? ["to1", "to2", "to_b"]
          : ["w1", "w2", "b"];
        const columns = names.map((name) => columnOf(reel.outline, name));
        const updates = columnOf(reel.outline, "update");
        whole = { updates, lines: updates.map((_, row) => columns.map((column) => column[row])) };
      }
      // The frame is set by the path, so it is redone when the path has doubled or ended.
      const { updates, ending } = reel.progress;
      const land = lands.ask({
        through: getThrough(),
        loss: stage.options.surface || null,
        axes: AXES.get(stage.options.slice) ?? [0, 1],
        updates: ending ? updates : 2 ** Math.floor(Math.log2(updates || 1)),
      });
      if (!land) return;
      const here = moving();
      const slope = slopes.ask({ line: here, loss: land.loss, minimum: land.minimum });
      if (arrived(land)) {
        slices.show(land.axes.map((axis) => ["w1", "w2", "b"][axis]).join(""));
        fill(
          menu,
          ...Object.entries(land.titles).map(([value, title]) =>
            h("option", { value }, `${title} loss`),
          ),
        );
        menu.value = land.loss;
        setText(cut, getThrough() ? "Slice through the answer" : "Slice through this line");
      }
      const fixed = 3 - land.axes[0] - land.axes[1];
      setText(
        note,
        `The slice has ${SYMBOLS[fixed]} = ${number(land.anchor[fixed], 3)}, as at ${land.anchored}. The dot has ${SYMBOLS[fixed]} = ${number(here[fixed], 3)}, and stands at its true loss. Click a map to ${"start" in director.settings ? "start there" : "try that line"}.${land.sampled ? ` Drawn from ${land.sampled} points.` : ""}`,
      );
      const path =
        shown.kind === "step"
          ? [...whole.lines.filter((_, row) => whole.updates[row] < shown.at.update), here]
          : [];
      for (const which of [0, 1]) {
        const height = slope?.heights[which] ?? NaN;
        const sights = {
          land,
          path,
          here,
          best: land.optima[which],
          height,
          gradient: which ? null : (slope?.gradient ?? null),
        };
        setText(heights[which], number(height, 4));
        maps[which].draw(sights);
        reliefs[which].draw(sights);
      }
    },
  };
}

/** A problem's parts, as both the panel and the printed sheet show them. */
import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { swatch } from "../lib/marks.js";
import { passage } from "../views/passage.js";

/**
 * @typedef {object} Problem
 * @property {string} kind
 * @property {number} seed
 * @property {string} title
 * @property {string} task  the project's own markup
 * @property {[x1: number, x2: number, y: number][]} points
 * @property {import("./blanks.js").Blank[]} blanks
 * @property {string} precision
 * @property {{ told: import("../types.js").Passage, place: number | "end" | "optimum" }[]} solution
 * @property {string[]} answer  in exact fractions
 * @property {Float64Array} line
 * @property {import("../types.js").Settings} settings
 * @property {string} edits
 *
 * @typedef {{ kinds: Record<string, string>, suited: string, lastSeed: number, most: number }} Kinds
 */

/** The task, and a table with a column for each point. @param {Problem} problem */
export function statement({ task, points }) {
  /** @param {string} name @param {(point: number[]) => string} write */
  const row = (name, write) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("i", {}, name)),
      ...points.map((point) => h("td", {}, write(point))),
    );
  const heads = points.map(([, , y], i) => h("th", { scope: "col" }, swatch(y), `${i + 1}`));
  return h(
    "div",
    { class: "statement" },
    passage({ title: "", sentence: task, lines: [] }).lead,
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, h("th", { scope: "row" }, "point"), ...heads)),
      h(
        "tbody",
        {},
        row("x₁", ([x1]) => number(x1)),
        row("x₂", ([, x2]) => number(x2)),
        row("y", ([, , y]) => (y > 0 ? "+1" : "−1")),
      ),
    ),
  );
}

/** @param {Problem["solution"][number]} stage */
export const worked = ({ told }) => h("li", {}, passage(told).element);

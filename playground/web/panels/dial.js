/** Fisher's dial: turn the axis by hand, and watch J(θ). */
import { fill, h, setText, watcher } from "../lib/dom.js";
import { evaluate } from "../lib/expression.js";
import { number } from "../lib/format.js";
import { faded, palette } from "../lib/palette.js";
import { extent } from "../lib/scales.js";
import { Surface } from "../lib/surface.js";
import { axis, drawEllipses, drawMeans } from "../plot/layers/projection.js";
import { Query } from "../state/query.js";
import { passage } from "../views/passage.js";

/**
 * @typedef {object} Dial
 * @property {Float64Array} degrees
 * @property {Float64Array} criterion  J at each of the `degrees`, for drawing
 * @property {Record<"gap" | "within", import("../lib/expression.js").Tree>} formulas  of a unit w
 * @property {{ title: string, mark: string, degrees: number }[]} snaps
 * @property {import("../types.js").Passage} passage
 * @property {import("../types.js").Slots} facts
 */

const READINGS = {
  degrees: "angle θ",
  gap: "gap between means",
  within: "scatter within",
  criterion: "J = gap² / scatter",
};
const RADIAN = Math.PI / 180;

/** @type {import("./panels.js").Maker} */
export function dial({ stage, hand }) {
  /** @type {Query<Dial>} */
  const query = new Query(stage, "dial");
  const surface = new Surface(stage.invalidate, "J in every direction. Drag to turn the axis.");
  const values = Object.keys(READINGS).map((name) => h("dd", { "data-dial": name }));
  const [snaps, working] = [h("div", { class: "actions" }), h("div", { class: "proofs" })];
  const [arrived, changed] = [watcher(), watcher()];

  /** The cut goes halfway between the means. @param {number} degrees */
  const turn = (degrees) => {
    if (!query.reply) return;
    const { facts } = query.reply;
    const [w1, w2] = [Math.cos(degrees * RADIAN), Math.sin(degrees * RADIAN)].map((entry) =>
      Math.abs(entry) < stage.scene.rounding ? 0 : entry,
    );
    hand.place({
      w1,
      w2,
      b: -(w1 * (facts.m_pos1 + facts.m_neg1) + w2 * (facts.m_pos2 + facts.m_neg2)) / 2,
    });
  };
  surface.onDrag((x, y) =>
    turn(Math.atan2(surface.height / 2 - y, x - surface.width / 2) / RADIAN),
  );
  surface.canvas.style.touchAction = "none";
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 360,
    "aria-label": "Angle",
    oninput: ({ target }) => turn(target.valueAsNumber),
  });

  /** Fisher's own run draws these itself, stage by stage. */
  const own = () => stage.scene.story.layers.includes("axis");
  /** @type {import("../plot/layers.js").Layer} */
  const layer = {
    under(pen) {
      if (own() || !query.current) return;
      drawEllipses(pen, stage);
      axis.under?.(pen, stage);
    },
    over: (pen) => !own() && query.current && drawMeans(pen, stage),
  };

  /** @param {Dial} reply @param {number} degrees */
  function drawDial({ degrees: all, criterion, snaps: marks }, degrees) {
    const [cx, cy, radius] = [
      surface.width / 2,
      surface.height / 2,
      Math.min(surface.width, surface.height) / 2 - 16,
    ];
    const peak = extent(criterion)[1] || 1;
    /** @param {number} angle @param {number} out */
    const at = (angle, out) =>
      /** @type {[number, number]} */ ([
        cx + out * radius * Math.cos(angle * RADIAN),
        cy - out * radius * Math.sin(angle * RADIAN),
      ]);
    surface.circle(cx, cy, radius).fill(palette.paper);
    surface.stroke({ colour: palette.grid });
    const lobes = [];
    for (let k = 0; k < all.length; k += 3)
      lobes.push(...at(all[k], Math.min(criterion[k] / peak, 1)));
    surface.path(lobes).fill(faded(palette.optimum, 0.22));
    surface.stroke({ colour: palette.optimum, width: 1.4 });
    for (const { mark, degrees: angle } of marks.filter((snap) => snap.mark)) {
      surface
        .path([...at(angle, 0.94), ...at(angle, 1.04)])
        .stroke({ colour: palette.ink, width: 1.5 });
      surface.text(mark, ...at(angle, 1.13), {
        colour: palette.ink,
        size: 11,
        bold: true,
      });
    }
    surface.text("J(θ)", 2, 8, { colour: palette.optimum, bold: true, align: "left" });
    if (Number.isNaN(degrees))
      return surface.text("Drag to choose an axis", cx, cy, { colour: palette.ink, halo: true });
    surface.path([...at(degrees, -1), ...at(degrees, 1)]).stroke({ colour: palette.now, width: 2 });
    surface.circle(...at(degrees, 1), 7).fill(palette.now);
  }

  const readings = Object.values(READINGS).map((label, k) =>
    h("div", {}, h("dt", {}, label), values[k]),
  );
  return {
    element: h(
      "div",
      { class: "dial" },
      surface.canvas,
      h("div", {}, h("dl", {}, ...readings), slider),
      snaps,
      working,
    ),
    layer,
    queries: () => [query],
    draw() {
      const reply = query.ask();
      if (!reply) return;
      if (arrived(reply)) {
        const view = passage(reply.passage);
        view.fill(reply.facts, stage.scene.data);
        fill(working, view.element);
        fill(
          snaps,
          ...reply.snaps.map(({ title, mark, degrees }) =>
            h(
              "button",
              { onclick: () => turn(degrees), title: mark !== "" && `${mark} on the dial` },
              title,
            ),
          ),
        );
        layer.version = reply;
      }
      const [w1, w2] = stage.shown.lines ?? [0, 0];
      const degrees = w1 || w2 ? (Math.atan2(w2, w1) / RADIAN + 360) % 360 : NaN;
      if (!changed(reply, degrees, surface.version)) return;
      const unit = [w1, w2].map((entry) => entry / Math.hypot(w1, w2));
      const [sum, within] = [reply.formulas.gap, reply.formulas.within].map((tree) =>
        evaluate(tree, ...unit),
      );
      const gap =
        Math.abs(sum) < stage.scene.rounding * Math.hypot(reply.facts.apart1, reply.facts.apart2)
          ? 0
          : sum;
      const texts = [gap, within, gap ** 2 / within].map((value) => number(value, 4));
      for (const [k, text] of [w1 || w2 ? `${degrees.toFixed(1)}°` : "–", ...texts].entries())
        setText(values[k], text);
      slider.valueAsNumber = degrees || 0;
      if (surface.clear()) drawDial(reply, degrees);
    },
  };
}

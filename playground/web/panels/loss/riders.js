/** Every loss against the margin y·z, with the points on the chosen one. Size shows their pull. */
import { h, watcher } from "../../lib/dom.js";
import { evaluate } from "../../lib/expression.js";
import { number } from "../../lib/format.js";
import { classColour, faded, palette } from "../../lib/palette.js";
import { clamp, linear } from "../../lib/scales.js";
import { Surface } from "../../lib/surface.js";
import { createPassageSwitcher } from "../../views/passage.js";
import { scoreExample } from "./example.js";

const [LOW, HIGH, TOP] = [-3, 4, 4];
const MOST_RIDERS = 200;

/** @param {import("../../types.js").App} app */
export function riders({ stage }) {
  const surface = new Surface(
    stage.invalidate,
    "Each loss against the margin, with the points on the chosen one",
  );
  const working = createPassageSwitcher();
  const changed = watcher();
  /** @type {{ i: number, x: number, y: number }[]} */
  let drawn = [];
  surface.onHover((x, y) => {
    const [nearest] = drawn
      .filter((it) => Math.hypot(it.x - x, it.y - y) < 12)
      .sort((a, b) => Math.abs(a.x - x) - Math.abs(b.x - x));
    stage.set({ hover: nearest ? stage.points.columns.ids[nearest.i] : null });
  });

  /** @param {import("./loss.js").Curves} curves @param {string} chosen */
  function draw(curves, chosen) {
    const { points, scoring, focus, shown: frame } = stage;
    if (
      !changed(curves, chosen, points, scoring, focus, frame, surface.version) ||
      !surface.clear()
    )
      return;
    const area = { left: 20, top: 11, right: surface.width - 11, bottom: surface.height - 32 };
    const [x, y] = [
      linear(LOW, HIGH, area.left, area.right),
      linear(0, TOP, area.bottom, area.top),
    ];
    surface
      .path([area.left, area.top, x(0), area.top, x(0), area.bottom, area.left, area.bottom])
      .fill(faded(palette.mistake, 0.06));
    surface
      .path([
        x(0),
        area.top,
        x(0),
        area.bottom,
        NaN,
        NaN,
        area.left,
        area.bottom,
        area.right,
        area.bottom,
      ])
      .stroke({ colour: palette.grid });
    for (let m = LOW; m <= HIGH; m++) surface.text(number(m), x(m), area.bottom + 13, { size: 11 });
    for (let level = 0; level < TOP; level++)
      surface.text(`${level}`, area.left - 10, y(level), { size: 11 });
    surface.text("← wrong      margin m = y·z      right →", x(0), area.bottom + 26);

    surface.within({ ...area, bottom: area.bottom + 3 }, () => {
      for (const [name, { value }] of Object.entries(curves.losses)) {
        const xy = [];
        for (const m of curves.x) if (m >= LOW && m <= HIGH) xy.push(x(m), y(evaluate(value, m)));
        surface
          .path(xy)
          .stroke(
            name === chosen
              ? { colour: palette.ink, width: 2 }
              : { colour: faded(palette.muted, 0.35) },
          );
      }
    });

    const loss = curves.losses[chosen];
    /** @param {number} i */
    const rider = (i, z = scoring.z[i], isPositive = scoring.predicted[i] === 1) => {
      const m = points.y[i] * z;
      const isWrong = isPositive !== points.y[i] > 0;
      const cost = loss.countsMistakes ? +isWrong : evaluate(loss.value, m);
      const pull = evaluate(loss.slope, m);
      return { i, m, cost, pull, x: x(clamp(m, LOW, HIGH)), y: y(clamp(cost, 0, TOP)) };
    };
    /** @type {ReturnType<typeof rider>[]} */
    const riding = [];
    points.scan((i) => !points.columns.held[i] && riding.push(rider(i)) >= MOST_RIDERS);
    drawn = riding;
    for (const sign of [-1, 1]) {
      surface.ink.beginPath();
      for (const it of riding) {
        if (points.y[it.i] === sign)
          surface.mark(it.x, it.y, sign, 2.8 + 3 * Math.sqrt(Math.min(Math.abs(it.pull), 3)));
      }
      surface.fill(faded(classColour(sign), 0.7));
    }
    const shown =
      riding.length < points.n - stage.scene.data.tested ? `${riding.length} of the points. ` : "";
    surface.text(`${shown}A bigger mark pulls harder.`, area.right, area.top + 36, {
      align: "right",
      halo: true,
    });
    const example = scoreExample(stage);
    if (!example) return;
    const { index, z, isPositive } = example;
    const { m, cost, pull } = rider(index, z, isPositive);
    const slots = { row: points.columns.rows[index], y: points.y[index], z, m };
    working.show(loss.working, { ...slots, loss: cost, slope: pull }, points.data);
    const it = rider(index);
    surface.circle(it.x, it.y, 9).stroke({ colour: palette.now, width: 2.5 });
    const reach = -26 * clamp(it.pull, -2, 2);
    surface.arrow(it.x, it.y, it.x + reach, it.y, { colour: palette.now, width: 2 });
  }
  return { element: surface.canvas, caption: h("figcaption", {}, working.element), draw };
}

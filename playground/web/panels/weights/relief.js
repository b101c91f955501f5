/** A landscape as a surface that can be turned. The dot stands at its true height, on or off it. */
import { Cursor } from "../../lib/cursor.js";
import { h, watcher } from "../../lib/dom.js";
import { faded, palette } from "../../lib/palette.js";
import { clamp, linear } from "../../lib/scales.js";
import { Surface } from "../../lib/surface.js";
import { SYMBOLS, terrain } from "./terrain.js";

const RISE = 1.25; // of the cube's 2

/** @param {import("../../types.js").App} app @param {number} which @param {import("../../lib/orbit.js").Orbit} orbit */
export function relief({ stage }, which, orbit) {
  const [ground, over] = [
    new Surface(stage.invalidate),
    new Surface(stage.invalidate, "The loss over the weights, as a surface. Drag to turn it."),
  ];
  const [resurveyed, changed] = [watcher(), watcher()];
  /** @type {ReturnType<typeof terrain>} */
  let scale;
  let last = [0, 0];
  over.onDrag((x, y, first) => {
    if (!first) orbit.drag(x - last[0], y - last[1]);
    last = [x, y];
    stage.invalidate();
  });
  const keys = new Cursor("The surface", "Arrows turn it.", (_, stride) => {
    if (stride) orbit.drag(...stride);
    stage.invalidate();
    return Boolean(stride);
  });
  const projector = () =>
    orbit.projector(
      over.width / 2,
      0.52 * over.height,
      Math.min(over.width / 2.95, over.height / 2.6),
    );
  const lift = (/** @type {number} */ height) => RISE * (Math.max(scale.share(height), -0.2) - 0.5);

  /** @param {import("./landscape.js").Landscape} land */
  function survey(land) {
    const heights = land.heights[which];
    const { side } = scale;
    const project = projector();
    const stride = 2;
    const place = linear(0, side - 1, -1, 1);
    const floor = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
      [-1, -1],
    ];
    ground
      .path(floor.flatMap(([x, y]) => project(x, y, -RISE / 2).slice(0, 2)))
      .stroke({ colour: palette.grid });
    const tiles = [];
    for (let row = 0; row < side - 1; row += stride) {
      for (let column = 0; column < side - 1; column += stride) {
        const middle = heights[(row + 1) * side + column + 1];
        const corners = [
          [column, row],
          [column + stride, row],
          [column + stride, row + stride],
          [column, row + stride],
        ];
        const levels = corners.map(([c, r]) => heights[r * side + c]);
        const drop = Math.min(...levels, middle);
        // The 0/1 loss is flat between its jumps, so each of its tiles is level, on a riser.
        const top = corners.map(([c, r], k) =>
          project(place(c), place(r), lift(which ? middle : levels[k])),
        );
        const foot =
          which && drop < middle
            ? corners.map(([c, r]) => project(place(c), place(r), lift(drop)))
            : null;
        tiles.push({
          top,
          foot,
          share: scale.share(middle),
          depth: project(place(column + 1), place(row + 1), 0)[2],
        });
      }
    }
    for (const { top, foot, share } of tiles.sort((a, b) => b.depth - a.depth)) {
      const colour = `rgb(${scale.colour(share)})`;
      if (foot) {
        const [left, right] = [Math.min, Math.max].map((end) =>
          top.findIndex(([x]) => x === end(...top.map(([it]) => it))),
        );
        ground
          .path(
            [top[left], top[right], foot[right], foot[left]].flatMap((corner) =>
              corner.slice(0, 2),
            ),
          )
          .fill(`rgb(${scale.colour(share).map((channel) => 0.72 * channel)})`);
      }
      ground.path([...top, top[0]].flatMap((corner) => corner.slice(0, 2))).fill(colour);
      ground.stroke(
        which ? { colour, width: 0.6 } : { colour: faded(palette.ink, 0.16), width: 0.6 },
      );
    }
    [
      [0, -1.28],
      [1.28, 0],
    ].forEach(([x, y], k) => {
      const [px, py] = project(x, y, -RISE / 2);
      ground.text(SYMBOLS[land.axes[k]], px, py, { colour: palette.ink, bold: true, halo: true });
    });
  }

  /** @param {import("./landscape.js").Sights} sights */
  function draw({ land, path, here, best, height }) {
    if (resurveyed(land, orbit.version, ground.version, over.version)) {
      scale = terrain(land.heights[which]);
      if (ground.clear()) survey(land);
    }
    if (!changed(land, ...here, height, path.length, orbit.version, over.version) || !over.clear())
      return;
    const project = projector();
    /** A line's place on the slice's surface or, given a height, above or below it.
     * @param {number[]} line @param {number} [level] */
    const at = (line, level) => {
      const [x, y] = land.axes.map((axis, k) =>
        linear(land.box[2 * k], land.box[2 * k + 1], -1, 1)(line[axis]),
      );
      const [column, row] = [x, y].map((value) =>
        Math.round(((clamp(value, -1, 1) + 1) / 2) * (scale.side - 1)),
      );
      const [px, py] = project(x, y, lift(level ?? land.heights[which][row * scale.side + column]));
      return Math.max(Math.abs(x), Math.abs(y)) > 1 ? [NaN, NaN] : [px, py];
    };
    over
      .path(path.flatMap((line) => at(line)))
      .stroke({ colour: faded(palette.ink, 0.6), width: 1.2 });
    if (best)
      over.circle(at(best)[0], at(best)[1], 7.5).stroke({ colour: palette.optimum, width: 2.2 });
    const [x, y] = at(here, height);
    over.path([...at(here), x, y]).stroke({ colour: palette.now, width: 1.5, dash: [2, 3] });
    over.circle(x, y, 4.5).stroke({ colour: palette.paper, width: 3 });
    over.fill(palette.now);
    if (scale.share(height) > 1.1)
      over.text("↑ higher", x + 8, y, { colour: palette.now, align: "left", halo: true });
  }
  return { element: h("div", { class: "stack" }, ground.canvas, over.canvas, keys.element), draw };
}

/** A landscape from above: contours or terraces, half-planes, the path and the gradient. */
import { contour } from "../../lib/contours.js";
import { Cursor } from "../../lib/cursor.js";
import { h, watcher } from "../../lib/dom.js";
import { classColour, faded, palette } from "../../lib/palette.js";
import { linear, ticks } from "../../lib/scales.js";
import { Surface } from "../../lib/surface.js";
import { SYMBOLS, terrain } from "./terrain.js";

const MOST_HALF_PLANES = 40;

/**
 * @param {import("../../types.js").App} app
 * @param {number} which 0 for the chosen loss, 1 for the 0/1 loss
 * @param {(line: number[] | null) => void} preview
 * @param {(line: number[]) => void} start
 */
export function contourMap({ stage }, which, preview, start) {
  const [ground, over] = [
    new Surface(stage.invalidate),
    new Surface(stage.invalidate, "The loss over the weights, from above"),
  ];
  const [resurveyed, changed] = [watcher(), watcher()];
  /** @type {import("./landscape.js").Landscape} */
  let land;
  const area = () => ({ left: 26, top: 1, right: over.width - 1, bottom: over.height - 15 });
  /** @returns {[(value: number) => number, (value: number) => number]} */
  const scales = () => {
    const { left, top, right, bottom } = area();
    return [
      linear(land.box[0], land.box[1], left, right),
      linear(land.box[2], land.box[3], bottom, top),
    ];
  };
  /** @param {number} x @param {number} y */
  const lineAt = (x, y) => {
    const { left, top, right, bottom } = area();
    if (!land || !(x >= left && x <= right && y >= top && y <= bottom)) return null;
    const place = [
      linear(left, right, land.box[0], land.box[1])(x),
      linear(bottom, top, land.box[2], land.box[3])(y),
    ];
    return land.anchor.map((fixed, k) => place[land.axes.indexOf(k)] ?? fixed);
  };
  over.onHover((x, y) => preview(lineAt(x, y)));
  over.canvas.addEventListener("click", (event) => {
    const line = lineAt(...over.locate(event));
    if (line) start(line);
  });
  const aim = () => {
    cursor.keepWithin(area());
    preview(lineAt(cursor.x, cursor.y));
  };
  /** @type {Cursor} */
  const cursor = new Cursor("Cursor on the map", "Arrows move. Enter clicks.", (event, stride) => {
    const line = event.key === "Enter" && lineAt(cursor.x, cursor.y);
    if (line) start(line);
    if (!stride) return Boolean(line);
    cursor.moveTo(cursor.x + stride[0], cursor.y + stride[1]);
    aim();
    return true;
  });
  cursor.element.addEventListener("focus", aim);
  cursor.element.addEventListener("blur", () => preview(null));

  /** The edge of the half-plane in which point i is right, and a third corner far inside it. @param {number} i */
  function halfPlane(i) {
    const { points } = stage;
    const input = [points.u[i], points.v[i], 1].map((value) => value * points.y[i]);
    const [x, y] = scales();
    const [centreX, centreY] = [(land.box[0] + land.box[1]) / 2, (land.box[2] + land.box[3]) / 2];
    const centre = land.anchor.map((fixed, k) => [centreX, centreY][land.axes.indexOf(k)] ?? fixed);
    const [gx, gy] = [input[land.axes[0]] / (x(1) - x(0)), input[land.axes[1]] / (y(1) - y(0))];
    const slope = Math.hypot(gx, gy);
    const out = centre.reduce((sum, weight, k) => sum + weight * input[k], 0) / slope;
    const [nx, ny, far] = [gx / slope, gy / slope, 2000];
    const [px, py] = [x(centreX) - out * nx, y(centreY) - out * ny];
    return [
      px - far * ny,
      py + far * nx,
      px + far * ny,
      py - far * nx,
      px + far * nx,
      py + far * ny,
    ];
  }

  function survey() {
    const heights = land.heights[which];
    const { side, low, high, share, colour } = terrain(heights);
    const { left, top, right, bottom } = area();
    const image = new ImageData(side, side);
    for (const [k, height] of heights.entries()) {
      const pixel = 4 * ((side - 1 - Math.floor(k / side)) * side + (k % side));
      image.data.set(colour(share(height)), pixel);
      image.data[pixel + 3] = 255;
    }
    const picture = new OffscreenCanvas(side, side);
    picture.getContext("2d")?.putImageData(image, 0, 0);
    ground.ink.imageSmoothingEnabled = which === 0;
    ground.ink.drawImage(
      picture,
      0.5,
      0.5,
      side - 1,
      side - 1,
      left,
      top,
      right - left,
      bottom - top,
    );
    const [x, y] = scales();
    const cell = [linear(0, side - 1, left, right), linear(0, side - 1, bottom, top)];
    ground.within(area(), () => {
      for (let k = 1; k <= 10 && which === 0 && !land.solutions; k++) {
        const pieces = contour(heights, side, low + (high - low) * (k / 10.5) ** 2.5);
        ground
          .path(pieces.map((value, j) => cell[j % 2](value)))
          .stroke({ colour: faded(palette.ink, 0.25) });
      }
      if (which || !land.solutions) return;
      let drawn = 0;
      stage.points.scan((i) => {
        if (stage.points.columns.held[i]) return false;
        ground
          .path(halfPlane(i).slice(0, 4))
          .stroke({ colour: faded(classColour(stage.points.y[i]), 0.55) });
        return ++drawn >= MOST_HALF_PLANES;
      });
      ground
        .path(land.solutions.map((value, j) => (j % 2 ? y(value) : x(value))))
        .fill(faded(palette.optimum, 0.55));
      const found = land.solutions.length
        ? "green: right for every point"
        : "no solution in this slice";
      ground.text(found, right - 3, bottom - 8, { size: 11, align: "right", halo: true });
    });
    for (const { value, label } of ticks(land.box[0], land.box[1], 3)) {
      if (x(value) < right - 26) ground.text(label, x(value), bottom + 9, { size: 10.5 });
    }
    for (const { value, label } of ticks(land.box[2], land.box[3], 3)) {
      if (y(value) > top + 18)
        ground.text(label, left - 3, y(value), { size: 10.5, align: "right", most: left - 3 });
    }
    ground.text(SYMBOLS[land.axes[0]], right - 2, bottom + 8, {
      colour: palette.ink,
      bold: true,
      align: "right",
    });
    ground.text(SYMBOLS[land.axes[1]], left - 4, top + 6, {
      colour: palette.ink,
      bold: true,
      align: "right",
    });
  }

  /** @param {import("./landscape.js").Sights} sights */
  function draw({ land: now, path, here, best, gradient }) {
    land = now;
    if (resurveyed(land, ground.version, over.version) && ground.clear()) survey();
    if (!changed(land, ...here, path.length, gradient, stage.focus, over.version) || !over.clear())
      return;
    const [x, y] = scales();
    const at = (/** @type {number[]} */ line) => [x(line[land.axes[0]]), y(line[land.axes[1]])];
    over.within(area(), () => {
      if (land.solutions && stage.focus >= 0) {
        over
          .path(halfPlane(stage.focus))
          .fill(faded(classColour(stage.points.y[stage.focus]), 0.22));
        over.stroke({ colour: classColour(stage.points.y[stage.focus]), width: 2 });
      }
      over.path(path.flatMap(at)).stroke({ colour: palette.ink, width: 1.4 });
      if (best)
        over
          .circle(x(best[land.axes[0]]), y(best[land.axes[1]]), 7.5)
          .stroke({ colour: palette.optimum, width: 2.5 });
      const [px, py] = at(here);
      const [dx, dy] = [x, y].map(
        (toPixels, axis) => -(gradient?.[land.axes[axis]] ?? 0) * (toPixels(1) - toPixels(0)),
      );
      if (dx || dy) {
        const scale = 30 / Math.hypot(dx, dy);
        over.arrow(px, py, px + scale * dx, py + scale * dy, {
          colour: palette.mistake,
          width: 1.8,
        });
        over.text("−∇", px + 1.4 * scale * dx, py + 1.4 * scale * dy, {
          colour: palette.mistake,
          bold: true,
          halo: true,
        });
      }
      over.circle(px, py, 4.5).stroke({ colour: palette.paper, width: 3 });
      over.fill(palette.now);
    });
  }
  return {
    element: h("div", { class: "stack map" }, ground.canvas, over.canvas, cursor.element),
    draw,
  };
}

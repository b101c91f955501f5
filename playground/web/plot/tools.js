/** What a press on the plot does with each tool. A tool returns the gesture that it begins. */
import { palette } from "../lib/palette.js";
import { markRadius } from "./scatter.js";

/** @import { App } from "../types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Placed, Points } from "../state/points.js" */

/**
 * @typedef {object} Gesture
 * @property {(x: number, y: number) => void} [move]
 * @property {(moved: boolean) => void} [end]
 * @property {import("./layers.js").Painter} [paint]
 *
 * @typedef {{ app: App, camera: Camera, x: number, y: number, reach: number, extend: boolean }} Press
 * @typedef {{ title: string, key: string, help: string, press: (press: Press) => Gesture }} Tool
 */

const BRUSH = 22; // pixels

/** The positions of the points within `reach` of a pixel, nearest first.
 * @param {Points} points @param {Camera} camera @param {number} x @param {number} y @param {number} reach */
export function near({ u, v, n }, camera, x, y, reach) {
  const [u0, v0, most] = [camera.u(x), camera.v(y), (reach + markRadius(n)) ** 2];
  const found = [];
  for (let i = 0; i < n; i++) {
    const squared = ((u[i] - u0) * camera.kx) ** 2 + ((v[i] - v0) * camera.ky) ** 2;
    if (squared <= most) found.push([squared, i]);
  }
  return found.sort((a, b) => a[0] - b[0]).map(([, i]) => i);
}

/** Whether a pixel is on the line. @param {Press} press */
export function onLine({ app, camera, x, y, reach }) {
  const traced = camera.trace(app.stage.line);
  return (
    app.stage.scene.data.simple &&
    traced !== null &&
    Math.abs((x - traced.x) * traced.nx + (y - traced.y) * traced.ny) <= reach
  );
}

/** The place under a pixel, with no more decimals than a pixel can tell.
 * @param {Press} press @param {number} x @param {number} y */
function placeAt({ app, camera }, x, y) {
  const { points } = app.stage;
  const [x1, x2] = [
    [camera.u(x), camera.kx],
    [camera.v(y), camera.ky],
  ].map(([scaled, pixels], axis) => {
    const power = Math.floor(Math.log10((1.5 * points.spread(axis)) / pixels));
    return Number(`${Math.round(points.own(scaled, axis) / 10 ** power)}e${power}`);
  });
  return { x1, x2 };
}

/** @param {Press} press @param {number} grabbed the point's position @returns {Gesture} */
function dragPoints(press, grabbed) {
  const { app, camera } = press;
  const { stage, editor } = app;
  const { points, selection } = stage;
  const id = points.columns.ids[grabbed];
  const carried = selection.has(id) ? [...selection].map((other) => points.find(other)) : [grabbed];
  const offsets = carried.map((i) => [
    camera.x(points.u[i]) - press.x,
    camera.y(points.v[i]) - press.y,
  ]);
  return {
    move(x, y) {
      /** @type {(i: number, k: number) => [number, Placed]} */
      const moved = (i, k) => [
        points.columns.ids[i],
        { ...placeAt(press, x + offsets[k][0], y + offsets[k][1]), k: points.k[i] },
      ];
      editor.change(new Map(carried.map(moved)), true);
    },
    end(moved) {
      const steers =
        toolInUse(stage) === "move" &&
        stage.scene.story.takesPicks &&
        !points.columns.held[grabbed];
      if (!moved && steers) app.director.pick(id);
      if (!moved && stage.tool === "select") {
        const chosen = new Set(press.extend ? selection : []);
        stage.set({ selection: chosen.delete(id) ? chosen : chosen.add(id) });
      }
    },
  };
}

/** Near its middle the line slides; further out it turns about its middle. @param {Press} press @returns {Gesture} */
function dragLine({ app, camera, x: x0, y: y0 }) {
  const traced = camera.trace(app.stage.line);
  if (!traced) return {};
  const { nx, ny, slope } = traced;
  const along = (x0 - traced.x) * ny - (y0 - traced.y) * nx;
  const slides = Math.abs(along) < (camera.area.right - camera.area.left) / 7;
  return {
    move(x, y) {
      const [dx, dy] = [x - traced.x, y - traced.y];
      const arm = Math.sign(along) * Math.hypot(dx, dy);
      if (slides)
        app.hand.place(camera.untrace(traced.x + x - x0, traced.y + y - y0, nx, ny, slope));
      else app.hand.place(camera.untrace(traced.x, traced.y, -dy / arm, dx / arm, slope));
      if (app.stage.panel === "update" || app.stage.decoration?.frame)
        app.stage.set({ panel: "line" });
    },
  };
}

/** A new line from the press to the pointer, facing the positive points. @param {Press} press @returns {Gesture} */
function drawLine({ app, camera, x: x0, y: y0 }) {
  const { points } = app.stage;
  const lean = [0, 0];
  for (let i = 0; i < points.n; i++) {
    const share = points.y[i] / (points.data.counts[+(points.y[i] > 0)] || 1);
    lean[0] += share * (camera.x(points.u[i]) - x0);
    lean[1] += share * (camera.y(points.v[i]) - y0);
  }
  return {
    move(x, y) {
      const length =
        Math.hypot(x - x0, y - y0) * (Math.sign((y - y0) * lean[0] - (x - x0) * lean[1]) || 1);
      const { w1, w2, b } = camera.untrace(x0, y0, (y - y0) / length, (x0 - x) / length, 1);
      const norm = Math.hypot(w1, w2);
      app.hand.place({ w1: w1 / norm, w2: w2 / norm, b: b / norm });
      if (app.stage.decoration?.frame) app.stage.set({ panel: "line" });
    },
  };
}

/** Change each point that the pointer passes, once. @param {Press} press @param {(point: Placed) => Placed | null} change @returns {Gesture} */
function sweep(press, change) {
  const { app, camera, x: x0, y: y0, reach } = press;
  const { stage, editor } = app;
  const done = new Set();
  /** @param {number[]} found */
  const touch = (found) => {
    const { points } = stage;
    const fresh = found.filter((i) => !done.has(points.columns.ids[i]));
    for (const i of fresh) done.add(points.columns.ids[i]);
    editor.change(new Map(fresh.map((i) => [points.columns.ids[i], change(points.placed(i))])));
  };
  const first = pointAt(press);
  if (first !== undefined) touch([first]);
  let [lastX, lastY] = [x0, y0];
  return {
    move(x, y) {
      const hops = Math.ceil(Math.hypot(x - lastX, y - lastY) / reach); // a fast hand skips pixels
      const path = Array.from({ length: hops }, (_, k) => [
        x + ((lastX - x) * k) / hops,
        y + ((lastY - y) * k) / hops,
      ]);
      touch([...new Set(path.flatMap(([px, py]) => near(stage.points, camera, px, py, reach)))]);
      [lastX, lastY] = [x, y];
    },
  };
}

/** @param {Press} press @returns {Gesture} */
function pan({ app, camera, x: lastX, y: lastY }) {
  return {
    move(x, y) {
      if (app.stage.lens.turn) app.stage.lens.turn(x - lastX, y - lastY);
      else camera.pan(x - lastX, y - lastY);
      [lastX, lastY] = [x, y];
    },
    end: (moved) => moved || app.stage.set({ selection: new Set() }),
  };
}

/** Outside the data's own plane, a press can only move the view. @param {import("../state/stage.js").Stage} stage */
export const toolInUse = (stage) => (stage.lens.editable ? stage.tool : "move");

/** Of several points under a press, the one that is lit. @param {Press} press */
function pointAt({ app: { stage }, camera, x, y, reach }) {
  const found = near(stage.points, camera, x, y, reach);
  return found.includes(stage.hovered) ? stage.hovered : found.at(0);
}

/** @param {import("../state/stage.js").Stage} stage @param {number} k */
export const nextClass = (stage, k) => (k + 1) % stage.scene.data.classes.length;

/** @param {import("../state/stage.js").Stage} stage */
export const relabelled = (stage) => (/** @type {Placed} */ point) => ({
  ...point,
  k: nextClass(stage, point.k),
});

/** The class that a press paints with. @param {Press} press */
const paint = ({ app: { stage }, extend }) =>
  extend ? nextClass(stage, stage.brush) : stage.brush;

/** @type {Record<string, Tool>} */
export const TOOLS = {
  move: {
    title: "Move",
    key: "v",
    help: "Drag a point, the line or the plane. Scroll or pinch to zoom.",
    press(press) {
      const i = pointAt(press);
      if (i !== undefined && press.app.stage.lens.editable) return dragPoints(press, i);
      if (i !== undefined) return { ...pan(press), end: dragPoints(press, i).end };
      return onLine(press) && !press.app.stage.hides("tools") ? dragLine(press) : pan(press);
    },
  },
  add: {
    title: "Add",
    key: "a",
    help: "Click to add a point of the chosen class; with Shift, of the next.",
    press(press) {
      const { editor } = press.app;
      const id = editor.newId();
      /** @type {(x: number, y: number, follow?: boolean) => void} */
      const put = (x, y, follow) =>
        editor.change(new Map([[id, { ...placeAt(press, x, y), k: paint(press) }]]), follow);
      put(press.x, press.y);
      return { move: (x, y) => put(x, y, true) };
    },
  },
  spray: {
    title: "Spray",
    key: "s",
    help: "Hold and move to spray points of the chosen class.",
    press(press) {
      const { editor } = press.app;
      let { x, y } = press;
      const puff = () => {
        const [angle, out] = [
          2 * Math.PI * Math.random(),
          BRUSH * Math.sqrt(-Math.log(1 - 0.98 * Math.random())),
        ];
        const place = placeAt(press, x + out * Math.cos(angle), y + out * Math.sin(angle));
        editor.change(new Map([[editor.newId(), { ...place, k: paint(press) }]]));
      };
      for (let k = 0; k < 4; k++) puff();
      const timer = setInterval(puff, 45);
      return { move: (...to) => ([x, y] = to), end: () => clearInterval(timer) };
    },
  },
  erase: {
    title: "Erase",
    key: "e",
    help: "Click or sweep over points to erase them.",
    press: (press) => sweep(press, () => null),
  },
  relabel: {
    title: "Relabel",
    key: "r",
    help: "Click or sweep over points to give them the next class.",
    press: (press) => sweep(press, relabelled(press.app.stage)),
  },
  select: {
    title: "Select",
    key: "m",
    help: "Drag a box around points. Then drag them together, or press Erase or Relabel.",
    press(press) {
      const grabbed = pointAt(press);
      if (grabbed !== undefined) return dragPoints(press, grabbed);
      const {
        app: { stage },
        camera,
        x: x0,
        y: y0,
      } = press;
      const kept = press.extend ? [...stage.selection] : [];
      let [x1, y1] = [x0, y0];
      stage.set({ selection: new Set(kept) });
      return {
        move(x, y) {
          [x1, y1] = [x, y];
          const { u, v, columns } = stage.points;
          /** @type {(at: number, from: number, to: number) => boolean} */
          const between = (at, from, to) => (at - from) * (at - to) <= 0;
          const boxed = columns.ids.filter(
            (id, i) => id >= 0 && between(camera.x(u[i]), x0, x) && between(camera.y(v[i]), y0, y),
          );
          stage.set({ selection: new Set([...kept, ...boxed]) });
        },
        paint: (pen) =>
          pen
            .path([x0, y0, x1, y0, x1, y1, x0, y1, x0, y0])
            .stroke({ colour: palette.muted, dash: [4, 4] }),
      };
    },
  },
  line: {
    title: "Line",
    key: "l",
    help: "Draw your own line. Drag its middle to slide it, and its ends to turn it.",
    press: (press) => (onLine(press) ? dragLine(press) : drawLine(press)),
  },
};

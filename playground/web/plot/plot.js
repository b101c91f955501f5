/** The main plot: three canvases, of which the middle one, the points, is seldom redrawn. */
import { h, setAttribute, watcher } from "../lib/dom.js";
import { Camera } from "./camera.js";
import { keyboard } from "./keyboard.js";
import { legend } from "./legend.js";
import { Pen } from "./pen.js";
import { areaOf, layersOf, paintLayers, paintPoints } from "./picture.js";
import { listen } from "./pointer.js";
import { toolbar } from "./toolbar.js";
import { toolInUse } from "./tools.js";
import { tooltip } from "./tooltip.js";
import { votes } from "./votes.js";

/** @import { App, View } from "../types.js" */
/** @import { Layer } from "./layers.js" */
/** @import { Stage } from "../state/stage.js" */

/** The view that the person has steered to. A page has one plot. */
export const camera = new Camera();

/** @param {App} app @returns {View} */
export function plot(app) {
  const { stage } = app;
  const [under, middle] = [0, 1].map(() => new Pen(stage.invalidate, camera));
  const over = new Pen(
    stage.invalidate,
    camera,
    "The points and the line. The Points table lists them.",
  );
  const [words, key] = [votes(app), legend(app)];
  const tip = tooltip(app, camera);
  const [pointer, keys] = [listen(app, over), keyboard(app, camera, tip.element)];
  const gesture = () => pointer() ?? keys.gesture();
  const tools = toolbar(app, () => {
    fit(false);
    stage.invalidate();
  });
  const frame = h(
    "div",
    { class: "plot", "data-testid": "plot" },
    under.canvas,
    middle.canvas,
    over.canvas,
    keys.element,
    words.element,
    key.chooser,
    tip.element,
  );
  // Like the attributes that `describe` sets, but too large for them.
  Object.assign(frame, {
    getDrawing: () => ({ model: stage.model, ...stage.points.columns, data: stage.scene.data }),
  });
  const [resized, reloaded, moved, recast, changed, reframed] = Array.from({ length: 6 }, watcher);
  const [newSource, opened] = [watcher(), watcher()];

  /** @param {boolean} gently */
  function fit(gently) {
    const { lens, points } = stage;
    camera.fit(lens.box ?? points.box, gently, lens.stretched);
  }

  function aim() {
    const { points, scene, dataKey, lens } = stage;
    const { width, height } = over;
    const { features, shown, standardised } = scene.data;
    const area = areaOf(stage, width, height);
    if (resized(width, height, area.left)) camera.layOut(area);
    const { data, file } = scene.recipe.link;
    const same = !newSource(
      data,
      file,
      ...shown.map((j) => features[j]),
      standardised,
      lens.info.name,
    );
    const widened = reframed(`${lens.box}`) && !camera.steered;
    if (reloaded(dataKey, width > 0) || !same || widened) return fit(same && !lens.box);
    // A typed point may land far away; one placed by hand is in view already.
    const [u0, u1, v0, v1] = points.box;
    const lost =
      points.n > 0 &&
      !(camera.sees(camera.x(u0), camera.y(v0)) && camera.sees(camera.x(u1), camera.y(v1)));
    if (opened(scene) && lost && !camera.steered && !gesture()) fit(false);
  }

  function paint(/** @type {Layer[]} */ layers) {
    const { points, decoration, lens } = stage;
    const placed = [points, points.version, lens, camera.version];
    if (moved(...placed, middle.version, decoration?.only) && middle.clear()) {
      paintPoints(middle, stage);
      describe(frame, stage);
    }
    const picture = [
      ...placed,
      over.version,
      stage.shown,
      stage.scoring,
      stage.facts,
      stage.replies,
      decoration,
      decoration?.version,
    ];
    if (recast(...picture) && under.clear()) paintLayers(under, stage, layers, "under");
    const active = gesture();
    const marked = [stage.optimum, stage.pins, stage.hover, stage.selection, active];
    if ((changed(...picture, ...marked) || active?.paint) && over.clear()) {
      paintLayers(over, stage, [...layers, { over: active?.paint?.bind(active) }], "over");
    }
  }

  function draw() {
    const layers = layersOf(stage);
    stage.lens.place();
    aim();
    paint(layers);
    for (const part of [tools, tip, keys, words]) part.draw();
    key.draw(layers);
    setAttribute(frame, "data-tool", toolInUse(stage));
    setAttribute(frame, "aria-busy", stage.lagging);
  }

  return {
    element: h(
      "section",
      { class: "board", "aria-label": "Plot" },
      tools.element,
      frame,
      key.element,
    ),
    draw,
  };
}

/** Say which part of the plane is where, for programs that point at it.
 * @param {HTMLElement} frame @param {Stage} stage */
function describe(frame, { points, lens }) {
  const own = lens.info.axes ? Number : points.own;
  const { left, top, right, bottom } = camera.area;
  const ends = [
    own(camera.u(left), 0),
    own(camera.v(top), 1),
    own(camera.u(right), 0),
    own(camera.v(bottom), 1),
  ];
  Object.assign(frame.dataset, {
    pixels: [left, top, right, bottom].join(),
    plane: ends.join(),
    points: points.n,
  });
}

/** The player: every view of one stage, drawn together once a frame. */
import { lessons } from "./lessons/lessons.js";
import { h, setAttribute } from "./lib/dom.js";
import { followTheme } from "./lib/palette.js";
import { desk } from "./net/desk.js";
import { PANELS, panels } from "./panels/panels.js";
import { plot } from "./plot/plot.js";
import { Director } from "./state/director.js";
import { banner } from "./views/banner.js";
import { curve } from "./views/curve.js";
import { histogram } from "./views/histogram.js";
import { listenToKeys } from "./views/keys.js";
import { masthead } from "./views/masthead.js";
import { narrator } from "./views/narrator.js";
import { readouts } from "./views/readouts.js";
import { screen } from "./views/screen.js";
import { status } from "./views/status.js";
import { transport } from "./views/transport.js";

const OFFLINE =
  "The server is out of reach. Your points and your step are kept, and the page will carry on when it is back.";

export const root = h("div", { class: "lp player" }, banner.element);
export const director = new Director(Object.keys(PANELS), mount);
desk.onConnection = (connected) => (connected ? banner.retract(OFFLINE) : banner.say(OFFLINE));

// Streamlit reconnects without rerunning the page, and only a rerun sets up a new desk.
desk.onForgotten = () => director.reconnect();

/** @param {import("./types.js").App} app */
function mount(app) {
  const { stage, playhead } = app;
  // The panel goes first, because it may add to the plot.
  const views = [
    panels,
    plot,
    readouts,
    histogram,
    curve,
    transport,
    status,
    masthead,
    lessons,
  ].map((view) => view(app));
  const [panel, board, numbers, projections, progress, controls, news, top, lesson] = views.map(
    ({ element }) => element,
  );
  const side = h(
    "div",
    { class: "side" },
    panel,
    h("div", { class: "charts" }, projections, progress),
  );
  const main = h("div", { class: "main" }, board, numbers);
  const [whole, voice] = [screen(app, root), narrator(app)];
  root.append(
    lesson,
    h("div", { class: "frame" }, h("div", { class: "layout" }, top, controls, main, side, news)),
    whole.element,
    voice.element,
  );
  root.dataset.testid = "player";
  stage.painters.push(
    () => playhead.tick(),
    whole.draw,
    ...views.map(({ draw }) => draw),
    voice.draw,
    () => {
      setAttribute(root, "data-step", stage.frame.at.step);
      setAttribute(root, "data-shown", stage.shown.kind);
      setAttribute(root, "aria-busy", director.opening || playhead.goal !== null);
      director.writeAddress();
    },
  );
  listenToKeys(app);
  followTheme(root, stage.invalidate);
}

/**
 * Streamlit calls this on each rerun.
 * @param {{ parentElement: HTMLElement, data: import("./state/settings-client.js").Report, setTriggerValue: (name: string, value: unknown) => void }} component
 * @param {URL} routes
 */
export function render({ parentElement, data, setTriggerValue }, routes) {
  if (root.parentElement !== parentElement) parentElement.append(root);
  desk.root = routes;
  director.send = (message) => setTriggerValue("change", message);
  director.receive(data);
}

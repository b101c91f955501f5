/** The panels. One is open at a time, and a closed one costs nothing. */
import { exercises } from "../exercises/exercises.js";
import { fill, h, setAttribute, setText, watcher } from "../lib/dom.js";
import { compare } from "./compare/compare.js";
import { dial } from "./dial.js";
import { line } from "./line.js";
import { loss } from "./loss/loss.js";
import { byData } from "./parts.js";
import { points } from "./points.js";
import { proof } from "./proof.js";
import { scores } from "./scores/scores.js";
import { update } from "./update.js";
import { bars } from "./weights/bars.js";
import { landscape } from "./weights/landscape.js";
import { templates } from "./weights/templates.js";

/** @import { App, View } from "../types.js" */

/**
 * @typedef {object} Extras
 * @property {import("../plot/layers.js").Layer} [layer]  what it adds to the plot
 * @property {() => { fresh: boolean, refusal: string }[]} [queries]  what it is waiting on
 * @property {() => string} [conceals]  what the rest of the screen must not give away
 * @property {boolean} [needsRun]  false if it works with points that cannot be trained on
 * @typedef {(app: App) => View & Extras} Maker
 */

/** @typedef {(data: import("../types.js").Description) => string | false} Excuse */

/** @type {Excuse} */
const twoClasses = ({ lines }) =>
  lines > 1 && "This panel needs two classes. Set one against another, or against the rest.";
/** @type {Excuse} */
const plane = ({ simple }) =>
  !simple && "This panel needs two classes and two features, with no feature map.";

/**
 * Those without a title have no tab: the plot's tools open them. One with an `excuse` for the data
 * has no tab either, and a link to it shows the excuse.
 * @type {Record<string, { make: Maker, title?: string, tall?: boolean, excuse?: Excuse }>}
 */
export const PANELS = {
  update: { make: update, title: "Update" },
  loss: {
    make: loss,
    title: "Loss",
    tall: true,
    excuse: (data) =>
      twoClasses(data) || (data.worded && "For texts, the Votes view shows the neuron's sum."),
  },
  weights: {
    make: byData(({ simple, picture }) => (simple ? landscape : picture ? templates : bars)),
    title: "Weights",
    tall: true,
  },
  scores: { make: scores, title: "Scores", tall: true },
  compare: { make: compare, title: "Compare", tall: true },
  dial: { make: dial, title: "Dial", tall: true, excuse: plane },
  proof: { make: proof, title: "Proof", tall: true, excuse: twoClasses },
  exercises: { make: exercises, tall: true },
  line: { make: line, tall: true, excuse: plane },
  points: {
    make: points,
    tall: true,
    excuse: ({ planar }) => !planar && "Only points with two features can be edited.",
  },
};

/** @param {App} app @returns {View} */
export function panels(app) {
  const { stage } = app;
  const names = Object.keys(PANELS).filter((name) => PANELS[name].title);
  const tabs = names.map((name) =>
    h("button", { role: "tab", onclick: () => stage.set({ panel: name }) }, PANELS[name].title),
  );
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key }) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const shown = tabs.filter((tab) => !tab.hidden);
    const next =
      way && shown.at((shown.indexOf(tabs[names.indexOf(stage.panel)]) + way) % shown.length);
    if (next) [next.focus(), next.click()];
  };
  const body = h("div", { class: "panel", role: "tabpanel", tabindex: 0 });
  const excuse = h("p", { class: "excuse" });
  const element = h(
    "div",
    { class: "panels" },
    h("div", { class: "tabs", role: "tablist", onkeydown }, ...tabs),
    body,
  );
  /** @type {Map<string, ReturnType<Maker>>} */
  const made = new Map();
  const switched = watcher();
  return {
    element,
    draw() {
      const { panel: name, scene } = stage;
      const panel = made.get(name) ?? PANELS[name].make(app);
      made.set(name, panel);
      const blocked =
        PANELS[name].excuse?.(scene.data) || (panel.needsRun === false ? "" : scene.obstacle);
      for (const [k, tab] of tabs.entries())
        tab.hidden = names[k] !== name && Boolean(PANELS[names[k]].excuse?.(scene.data));
      // A panel must read the run, not a comparison that the previous panel drew in its place.
      stage.decoration = null;
      if (!blocked) panel.draw();
      const queries = blocked ? [] : (panel.queries?.() ?? []);
      const refusal = blocked || queries.find((query) => query.refusal)?.refusal || "";
      stage.decoration = blocked ? null : (panel.layer ?? null);
      setText(excuse, refusal);
      // The stylesheets could ask with :has(), but that is checked again in every frame.
      setAttribute(document.body, "data-open", name);
      setAttribute(document.body, "data-conceals", panel.conceals?.() ?? "");
      setAttribute(
        body,
        "aria-busy",
        queries.some((query) => !query.fresh),
      );
      // The Update panel needs the room too when it has several classes' lines to show.
      element.classList.toggle("tall", Boolean(PANELS[name].tall) || scene.data.lines > 1);
      if (!switched(name, refusal || panel.element)) return;
      fill(body, refusal ? excuse : panel.element);
      body.dataset.panel = name;
      body.ariaLabel = PANELS[name].title ?? name;
      tabs.forEach((tab, k) => {
        tab.ariaSelected = `${names[k] === name}`;
        tab.tabIndex = names[k] === name || (!k && !names.includes(name)) ? 0 : -1;
      });
    },
  };
}

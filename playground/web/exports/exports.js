/** The Export dialog: the figure, the run, its steps and its code, each as a file. */
import { dialog } from "../lib/dialog.js";
import { h, segmented } from "../lib/dom.js";
import { whole } from "../lib/format.js";
import { desk } from "../net/desk.js";
import { standalonePage } from "../sharing/standalone.js";
import { nameOf } from "./names.js";
import { Offer } from "./offer.js";
import { animationOffer, figureOffer } from "./pictures.js";

/** @import { App } from "../types.js" */
/** @import { Stage } from "../state/stage.js" */

const TABLES = { csv: "CSV", tex: "LaTeX", md: "Markdown" };
const PROGRAMS = { py: "Script", ipynb: "Notebook" };
/** @type {Record<string, string>} */
const OVERLAY_NOTES = {
  hand: ", not the line that you placed",
  comparison: ", not the line that the panel draws",
};

/** @param {App} app */
export function showExports(app) {
  const { stage, playhead } = app;
  playhead.pause();
  const [figure, film] = [figureOffer(stage), animationOffer(stage)];
  const others = h("div", {}, pageOffer(app), film.element, tableOffer(app), codeOffer(stage));
  const box = dialog("Export", h("div", { class: "exports" }, figure.element, others));
  box.classList.add("exporting");
  stage.painters.push(figure.draw);
  box.addEventListener("close", () => {
    film.abandon();
    stage.painters.splice(stage.painters.indexOf(figure.draw), 1);
  });
}

/** A file that the server writes. @param {Stage} stage @param {string} question @param {object} details */
async function written(stage, question, details) {
  const { file, notes } = await desk.ask(question, stage.scene.recipe, details);
  return { file: new Blob([file]), notes };
}

/** @param {App} app */
function pageOffer(app) {
  const offer = new Offer("Web page", "One file that plays and steps this run, with no server.");
  offer.button("HTML", async () => ({
    file: await standalonePage(app),
    name: nameOf(app.stage, "html"),
  }));
  return offer.element;
}

/** @param {App} app */
function tableOffer({ stage, playhead, director }) {
  const offer = new Offer("Steps", "A row for each: the example, the weights and the mistakes.");
  let every = playhead.every;
  const rows = segmented("Rows", { false: "Updates", true: "Every example" }, (value) => {
    every = value === "true";
    rows.show(value);
  });
  rows.show(`${every}`);
  // An algorithm that has no order of examples updates at every step.
  if (director.algorithmNames.includes("shuffle")) offer.actions.before(rows.element);
  for (const [kind, label] of Object.entries(TABLES))
    offer.button(label, async () => ({
      ...(await written(stage, "steps_table", { kind, every })),
      name: nameOf(stage, kind),
    }));
  return offer.element;
}

/** A line that was placed by hand has no algorithm, so the code gives the run's own.
 * @param {Stage} stage */
function codeOffer(stage) {
  const trained = () => {
    const { selected, optimum, frame } = stage;
    return ((selected.kind === "optimum" || selected.at.slidOptimum) && optimum) || frame;
  };
  const { kind: shown, at } = trained();
  const aim = shown === "optimum" ? "the exact optimum" : `the weights of step ${whole(at.step)}`;
  const instead = OVERLAY_NOTES[stage.shown.kind] ?? "";
  const offer = new Offer("Code", `The real algorithm in NumPy. It gives ${aim}${instead}.`);
  for (const [kind, label] of Object.entries(PROGRAMS))
    offer.button(label, async () => {
      const frame = trained();
      const step = frame.kind === "optimum" ? null : frame.at.step;
      return {
        ...(await written(stage, "program", { kind, step })),
        name: nameOf(stage, kind, frame),
      };
    });
  return offer.element;
}

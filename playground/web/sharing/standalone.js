/** The run on show, as one web page. `offline.js` is what runs in it. */
import { desk } from "../net/desk.js";

/** @import { Frame } from "../types.js" */

const CARRIED = ["step", "view", "speed", "every", "hide", "pins"];

/** @param {import("../types.js").App} app @returns {Promise<Blob>} */
export async function standalonePage({ stage, director }) {
  const { settings, view } = director.snapshot;
  const carried = Object.entries(view).filter(([name]) => CARRIED.includes(name));
  const overlay = serializeOverlay(stage.shown);
  const { html } = await desk.ask("standalone", stage.scene.recipe, {
    step: stage.frame.at.step,
    text: stage.options.say ?? null,
    line: overlay?.subject ?? null,
    opens_on: { settings, view: Object.fromEntries(carried), overlay },
  });
  return new Blob([html], { type: "text/html" });
}

/** A drawn frame that is neither a step nor the optimum, less the readouts that Python records.
 * @param {Frame} frame */
function serializeOverlay({ kind, told, caption, subject, support, at }) {
  if (kind === "step" || kind === "optimum") return null;
  const { threshold, uncut, slidOptimum } = at;
  const cut = { threshold, uncut, slidOptimum };
  return { kind, told, caption, subject, cut, support: [...(support ?? [])] };
}

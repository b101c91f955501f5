/** What a link holds beside the settings and the points: written from the stage, and put back. */
import { asLine } from "./frames.js";

/** @import { App, Recipe, Settings } from "../types.js" */
/** @import { Place } from "./playhead.js" */

/** As a link spells it. @param {App} app @param {Place} place @param {Recipe["picks"]} picks @returns {Settings} */
export function viewOf({ stage, playhead, director }, place, picks) {
  const { overlay, frame, scene } = stage;
  const { threshold = 0, slidOptimum } = overlay?.kind === "hand" ? overlay.at : {};
  const own = overlay?.kind === "hand" && scene.data.simple && slidOptimum === undefined;
  const rests = place === "end" && playhead.atEnd && !director.opening;
  const isAtOptimum = Boolean(slidOptimum) || place === "optimum";
  const view = {
    step: `${slidOptimum ? "optimum" : (rests ? frame.at.step : place) || ""}`,
    run_step: `${(isAtOptimum && stage.scene.recipe === director.recipe && frame.at.step) || ""}`,
    line: own ? stage.points.ownLine(asLine(overlay.lines ?? [])).join() : "",
    cut: `${(!own && threshold) || ""}`,
    panel: stage.panel === "update" ? "" : stage.panel,
    picks: Object.entries(picks)
      .map((pair) => pair.join(":"))
      .join(),
    pins: stage.ghosts.map(({ own, updates, name }) => [...own, updates, name].join()).join(";"),
    ...stage.options,
  };
  return Object.fromEntries(Object.entries(view).filter(([, text]) => text));
}

/** With no text, the Votes view shows its example. @param {Settings} options @param {string} text */
export function setTypedText(options, text) {
  if (text) options.say = text;
  else delete options.say;
}

/** Clear the options that have no meaning in `scene`, which is about to replace the stage's.
 * @param {import("./stage.js").Stage} stage @param {import("../types.js").Scene} scene @param {boolean} isOtherData */
export function resetOptions(stage, { recipe, story }, isOtherData) {
  if (isOtherData) stage.set({ selection: new Set() });
  if (isOtherData) stage.choose({ through: "", weights_class: "" });
  if (recipe.link.algorithm !== stage.scene.recipe.link.algorithm) stage.choose({ through: "" });
  if (story.lossName !== stage.scene.story.lossName)
    stage.choose({ curve: "", activation: "", surface: "", through: "" });
}

/**
 * All but the place and the person's own line, which wait for the playhead.
 * @param {import("./stage.js").Stage} stage
 * @param {ReturnType<typeof import("./address.js").readAddress>} address
 * @param {Settings} screen  options that outlast the address
 */
export function restoreView(stage, { panel, options, pins }, screen) {
  const features = `${stage.scene.data.features}`;
  stage.set({
    panel,
    options: { ...options, ...screen },
    pins: pins.map((pin) => ({ ...pin, features })),
    tool: "move",
  });
}

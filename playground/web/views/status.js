/** The line along the bottom: how the run ended and what to try, or what is worth knowing. */
import { fill, h, watcher } from "../lib/dom.js";
import { whole } from "../lib/format.js";
import { desk, LONG_WAIT } from "../net/desk.js";

/** @import { App, Ending, View } from "../types.js" */

const PATIENCE = 250; // milliseconds before a wait is worth a word

/** @param {App} app @returns {View} */
export function status(app) {
  const { stage, playhead, director } = app;
  const sentence = h("p", { role: "status", "data-testid": "status" });
  const actions = h("div", { class: "actions" });
  const element = h("div", { class: "status" }, sentence, actions);
  const [reworded, reoffered] = [watcher(), watcher()];
  let waitingSince = 0;
  desk.onWait = stage.invalidate;

  /** @returns {Ending} */
  function news() {
    const { scene, shown, reel } = stage;
    const waiting = director.opening || playhead.goal !== null;
    if (waiting && !waitingSince) setTimeout(stage.invalidate, PATIENCE + 20);
    waitingSince = waiting ? waitingSince || performance.now() : 0;
    if (playhead.goal && performance.now() - waitingSince > PATIENCE) {
      const training = `Training: ${whole(reel.progress.reached)} steps so far.`;
      return { kind: "waiting", sentence: training, offers: [] };
    }
    if (desk.waited > LONG_WAIT || (waiting && performance.now() - waitingSince > PATIENCE)) {
      const seconds = Math.floor(desk.waited / 1000);
      return { kind: "waiting", sentence: `Working…${seconds ? ` ${seconds} s` : ""}`, offers: [] };
    }
    if (stage.remark && !scene.obstacle)
      return { kind: "remark", sentence: stage.remark, offers: [] };
    if (shown.caption) {
      const text = `${shown.caption}. The readouts judge it by this run's objective.`;
      return { kind: "idle", sentence: text, offers: [] };
    }
    if (shown.kind === "optimum") {
      return {
        kind: "converged",
        sentence: `The exact optimum. ${scene.verdict}`,
        offers: [],
      };
    }
    return shown === stage.frame && playhead.atEnd && reel.progress.ending
      ? reel.progress.ending
      : { kind: "idle", sentence: idle(app), offers: [] };
  }

  return {
    element,
    draw() {
      const { kind, sentence: text, offers } = news();
      const picked = Object.keys(stage.scene.recipe.picks).length > 0;
      const started = Boolean(stage.scene.recipe.link.start) && !desk.recorded;
      const stoppable = kind === "waiting" && (playhead.goal !== null || desk.waited > LONG_WAIT);
      const short = ["limit", "cycling"].includes(kind) && stage.optimum !== null;
      if (reworded(kind, text)) [element.dataset.kind, sentence.textContent] = [kind, text];
      if (!reoffered(JSON.stringify(offers), picked, stoppable, short, started)) return;
      fill(
        actions,
        ...offers.map(({ label, change }) =>
          h("button", { onclick: () => director.change(change) }, label),
        ),
        short && h("button", { onclick: () => playhead.jumpToOptimum() }, "Show the exact answer"),
        stoppable && h("button", { onclick: () => director.stop() }, "Stop"),
        started && h("button", { onclick: () => director.change({ start: "" }) }, "From zero"),
        picked &&
          h("button", { onclick: () => director.forgetPicks() }, "Forget my chosen examples"),
      );
    },
  };
}

/** @param {App} app */
function idle({ stage }) {
  if (stage.hides("tools")) return "Space plays, and ← → step.";
  if (stage.scene.data.worded)
    return "Type a text to see each word's vote. Space plays, and ← → step.";
  if (!stage.scene.data.planar && !stage.scene.data.standardised)
    return "Space plays, and ← → step.";
  return stage.scene.data.standardised
    ? "Training uses standardised columns, and so do the panels. The plot and its equation are in the data's own units."
    : matchMedia("(pointer: coarse)").matches
      ? "Drag a point or the line to see what depends on it."
      : "Space plays, and ← → step. Drag a point or the line to see what depends on it.";
}

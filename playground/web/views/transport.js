/** Play, step, scrub and speed. */
import { fill, h, setAttribute, setText, watcher } from "../lib/dom.js";
import { whole } from "../lib/format.js";
import { icon, iconButton } from "../lib/icons.js";
import { SPEEDS } from "../state/playhead.js";

/** @param {import("../types.js").App} app @returns {import("../types.js").View} */
export function transport({ stage, playhead }) {
  const play = h("button", {
    class: "play",
    title: "Play or pause (Space)",
    onclick: () => playhead.toggle(),
  });
  const back = iconButton("back", "Back", "Back (← or Page Up)", () => playhead.back());
  const step = h(
    "button",
    {
      class: "next",
      title: "On to the next update (→ or Page Down)",
      onclick: () => playhead.step(),
    },
    "Step",
    icon("step"),
  );
  const optimum = h(
    "button",
    {
      class: "optimum",
      "aria-label": "Jump to the optimum",
      title: "Jump to the exact optimum (O)",
      onclick: () => playhead.jumpToOptimum(),
    },
    icon("optimum"),
    h("span", {}, "Optimum"),
  );
  const scrubber = h("input", {
    type: "range",
    min: 0,
    value: 0,
    "aria-label": "Update",
    oninput: ({ target }) => playhead.scrub(target.valueAsNumber),
  });
  const [count, place, pace] = [h("b"), h("span"), h("span")];
  const speed = h("input", {
    type: "range",
    min: 0,
    max: SPEEDS.length - 1,
    value: 0,
    "aria-label": "Speed",
    oninput: ({ target }) => playhead.setSpeed(target.valueAsNumber),
  });
  const every = h("input", {
    type: "checkbox",
    onchange: ({ target }) => stage.choose({ every: target.checked ? "1" : "" }),
  });
  const element = h(
    "div",
    { class: "transport", role: "group", "aria-label": "Player" },
    h(
      "div",
      { class: "buttons" },
      iconButton("start", "Start", "To the start (Home)", () => playhead.go({ update: 0 })),
      back,
      play,
      step,
      iconButton("pass", "Next pass", "To the end of this pass over the data (Shift+→)", () =>
        playhead.nextPass(),
      ),
      iconButton("end", "End", "To the end of the run (End)", () =>
        playhead.go({ step: Infinity }),
      ),
      optimum,
    ),
    h("div", { class: "slider scrubber" }, h("div", { class: "caption" }, count, place), scrubber),
    h(
      "div",
      {
        class: "slider speed",
        title: "Updates a second (+ and −). Auto sets out slowly and gathers speed.",
      },
      h("div", { class: "caption" }, pace),
      speed,
    ),
    h(
      "label",
      { class: "every", title: "Also stop at examples that change nothing" },
      every,
      h("span", {}, "every example"),
    ),
  );

  const toggled = watcher();
  /** @param {HTMLInputElement} slider @param {number} value @param {number} most @param {string} spoken */
  const slide = (slider, value, most, spoken) => {
    setAttribute(slider, "max", most);
    if (slider.valueAsNumber !== value) slider.valueAsNumber = value;
    setAttribute(slider, "style", `--filled: ${((100 * value) / (most || 1)).toFixed(1)}%`);
    setAttribute(slider, "aria-valuetext", spoken);
  };
  return {
    element,
    draw() {
      const { playing, goal } = playhead;
      const { at } = stage.frame;
      const { updates, ending } = stage.reel.progress;
      const each = stage.scene.story.stepsPerPass;
      if (toggled(playing))
        fill(play, icon(playing ? "pause" : "play"), playing ? "Pause" : "Play");
      if (playhead.blurred) return;
      const counted = `update ${whole(at.update)} of ${whole(updates)}${ending ? "" : "+"}`;
      setText(count, counted);
      setText(
        place,
        `step ${whole(at.step)}${each > 1 ? ` · pass ${whole(Math.ceil(at.step / each))}` : ""}`,
      );
      slide(
        scrubber,
        goal && "update" in goal ? Math.min(goal.update, updates) : at.update,
        updates,
        counted,
      );
      every.checked = playhead.every;
      const spoken = playhead.speed ? `${whole(playhead.speed)}/s` : "auto";
      setText(pace, `speed ${spoken}`);
      slide(speed, SPEEDS.indexOf(playhead.speed), SPEEDS.length - 1, spoken);
      setAttribute(optimum, "aria-pressed", stage.selected.kind === "optimum");
      optimum.classList.toggle("absent", !stage.optimum && stage.scene.verdict !== "");
    },
  };
}

/** This step in a sentence, its rule, and the rule with this step's numbers in it. */
import { h, setText, watcher } from "../lib/dom.js";
import { number, whole } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { createClassWorking } from "../views/classes.js";
import { createPassageSwitcher } from "../views/passage.js";
import { showSource } from "../views/source.js";

/** @param {import("../types.js").Description} data */
function standardising({ features, centre, spread }) {
  if (features.length > 2) return "Each feature is standardised by its mean and SD (÷ n).";
  const rules = features.map(
    (name, j) => `x${"₁₂"[j]} = (${name} − ${number(centre[j], 7)}) / ${number(spread[j])}`,
  );
  return `Standardised by mean and SD (÷ n): ${rules.join(", ")}`;
}

/** @type {import("./panels.js").Maker} */
export function update(app) {
  const { stage } = app;
  const [working, classWorking] = [createPassageSwitcher(), createClassWorking(app)];
  const body = h("div", {}, working.element, classWorking.element);
  const note = h("small");
  const code = h(
    "button",
    { class: "link", onclick: () => showSource(stage.scene.recipe) },
    icon("code"),
    "Source",
  );
  const changed = watcher();
  return {
    element: h("div", { class: "update" }, body, h("footer", {}, note, code)),
    draw() {
      const { scene, shown, facts } = stage;
      if (app.playhead.blurred || !changed(scene, shown)) return;
      const { data, story } = scene;
      working.show(story.cases[shown.told], { ...facts, ...shown.at }, data);
      classWorking.draw();
      const shownCount = Object.keys(shown.at).filter((name) => /^feature\d$/.test(name)).length;
      const total = data.features.length;
      const lastEntry = `[data-slot$="${shownCount}"]:not([hidden] *)`;
      const isExcerpt = shownCount < total && body.querySelector(lastEntry);
      const excerpt = isExcerpt ? `Showing ${shownCount} of ${whole(total)} weights. ` : "";
      setText(note, excerpt + (data.standardised ? standardising(data) : ""));
    },
  };
}

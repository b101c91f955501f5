/** With many classes: each one's score for the current example, and one class's arithmetic. */
import { fill, h, setAttribute, setText, watcher } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { swatch } from "../lib/marks.js";
import { createPassageSwitcher } from "./passage.js";

/** The slots of class `index` under their plain names, and the rest as they are.
 * @param {import("../types.js").Slots} slots @param {number} index */
function selectClassSlots(slots, index) {
  const prefix = `class${index}_`;
  const own = Object.entries(slots).filter(([name]) => name.startsWith(prefix));
  return {
    ...slots,
    ...Object.fromEntries(own.map(([name, value]) => [name.slice(prefix.length), value])),
  };
}

/** @param {import("../types.js").App} app @returns {import("../types.js").View} */
export function createClassWorking({ stage }) {
  const tabs = h("div", { class: "class-tabs", role: "group", "aria-label": "Classes" });
  const working = createPassageSwitcher();
  const element = h("div", {}, tabs, working.element);
  const haveTabsChanged = watcher();
  /** The class that was clicked. Until then, the example's own or the first that moves. */
  let chosenIndex = -1;
  /** @type {{ tab: HTMLElement, score: HTMLElement }[]} */
  let cells = [];

  function draw() {
    const { at } = stage.shown;
    const { data, story } = stage.scene;
    const hasWorking = at.class0_case >= 0;
    const hasScores = Boolean(stage.facts.lists_scores) && "class0_z" in at;
    element.hidden = !at.step || !(hasWorking || hasScores);
    if (element.hidden) return;
    if (haveTabsChanged(`${data.classes}`, hasWorking, hasScores)) {
      chosenIndex = -1;
      cells = data.classes.map((name, index) => {
        const score = h("span", { "data-class": "score" });
        const onclick = () => {
          chosenIndex = index;
          draw();
        };
        const parts = [swatch(index), h("span", {}, name), score];
        return {
          score,
          tab: hasWorking ? h("button", { onclick }, ...parts) : h("span", {}, ...parts),
        };
      });
      fill(
        tabs,
        hasScores && h("i", { title: "The scores before the step" }, "z"),
        ...cells.map(({ tab }) => tab),
      );
    }
    const firstMoved = data.classes.findIndex((_, index) => at[`class${index}_moved`]);
    const usualIndex = at[`class${at.own}_moved`] || firstMoved < 0 ? (at.own ?? 0) : firstMoved;
    const openIndex = chosenIndex < 0 ? usualIndex : chosenIndex;
    cells.forEach(({ tab, score }, index) => {
      setText(score, hasScores ? number(at[`class${index}_z`]) : "");
      setAttribute(tab, "data-moved", Boolean(at[`class${index}_moved`]));
      if (hasWorking) setAttribute(tab, "aria-pressed", index === openIndex);
    });
    working.element.hidden = !hasWorking;
    if (!hasWorking) return;
    const slots = selectClassSlots({ ...stage.facts, ...at }, openIndex);
    working.show(story.classCases[slots.case], slots, data);
  }
  return { element, draw };
}

/** How many predictions were right. Only the first go at a question counts. */
import { h, setText } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";

/** @typedef {import("./blanks.js").Verdict["outcome"]} Outcome */
/** @typedef {Record<string, Record<number, Outcome>>} Outcomes  by scene, then by step */

const STORAGE_KEY = "exercise tally";

export function tally() {
  /** `cleared` is what Reset deleted, until the next answer is counted.
   * @type {{ outcomes: Outcomes, cleared: Outcomes | null }} */
  let state = recall(STORAGE_KEY) ?? { outcomes: {}, cleared: null };
  const count = h("span", { "data-testid": "tally" });
  const onclick = () =>
    setState({ outcomes: state.cleared ?? {}, cleared: state.cleared ? null : state.outcomes });
  const reset = h("button", { type: "button", class: "link", onclick });
  const element = h("span", { class: "tally" }, count, reset);

  /** @param {typeof state} next */
  function setState(next) {
    state = next;
    remember(STORAGE_KEY, state);
    const outcomes = Object.values(state.outcomes).flatMap(Object.values);
    const markedCount = outcomes.filter((outcome) => outcome !== "open").length;
    const rightCount = outcomes.filter((outcome) => outcome === "right").length;
    count.hidden = !markedCount;
    element.hidden = !markedCount && !state.cleared;
    setText(count, `${rightCount} of ${markedCount} right`);
    setText(reset, state.cleared ? "Undo reset" : "Reset");
  }

  setState(state);
  return {
    element,
    /** @param {string} scene @param {number} step @param {import("./blanks.js").Verdict} verdict */
    note(scene, step, { outcome }) {
      const steps = { [step]: outcome, ...state.outcomes[scene] };
      setState({ outcomes: { ...state.outcomes, [scene]: steps }, cleared: null });
    },
  };
}

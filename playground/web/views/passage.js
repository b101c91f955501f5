/** A story's passage on the page. Its markup is the project's own; its slots are filled as text. */
import { h, setText } from "../lib/dom.js";
import { FORMATS } from "../lib/format.js";

/** @import { Passage, Slots } from "../types.js" */

const LONG = 6; // slots, from which the numbers go under their rule, not beside it

/** @param {"p" | "dt" | "dd"} tag @param {string} html */
const typeset = (tag, html) => Object.assign(h(tag), { innerHTML: html });

/** @param {Passage} told */
export function passage({ title, sentence, lines }) {
  const rows = lines.map(([rule, numbers]) =>
    h(
      "div",
      { class: numbers.split("data-slot").length > LONG && "long" },
      typeset("dt", rule),
      typeset("dd", numbers),
    ),
  );
  const lead = typeset("p", sentence);
  const element = h(
    "div",
    { class: "passage" },
    title && h("h3", {}, title),
    lead,
    h("dl", { class: "maths" }, ...rows),
  );
  const slots = [...element.querySelectorAll("span")].filter((span) => span.dataset.slot);
  /** @type {Slots} */
  let latest = {};
  element.addEventListener("pointerover", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.slot)
      target.title = `${latest[target.dataset.slot]}`;
  });
  return {
    element,
    lead,
    /** @param {Slots} values @param {import("../types.js").Description} data */
    fill(values, data) {
      latest = values;
      for (const slot of slots) {
        const { slot: name = "", format = "" } = slot.dataset;
        setText(slot, FORMATS[format](values[name], data));
      }
    },
  };
}

/** An element that shows one passage at a time, and builds each passage only once. */
export function createPassageSwitcher() {
  const element = h("div");
  /** @type {WeakMap<Passage, ReturnType<typeof passage>>} */
  const views = new WeakMap();
  return {
    element,
    /** @param {Passage} told @param {Slots} values @param {import("../types.js").Description} data */
    show(told, values, data) {
      const view = views.get(told) ?? passage(told);
      views.set(told, view);
      if (element.firstChild !== view.element) element.replaceChildren(view.element);
      view.fill(values, data);
    },
  };
}

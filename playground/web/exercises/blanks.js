/** Boxes for an answer, and the verdict on it. */
import { fill, h, setText } from "../lib/dom.js";
import { number, typed } from "../lib/format.js";
import { icon } from "../lib/icons.js";

/**
 * @typedef {{ name: string, about: string }} Blank
 * @typedef {object} Verdict
 * @property {"right" | "wrong" | "open"} outcome  an open answer is not counted
 * @property {string} reason
 * @property {string} sentence
 * @property {boolean[]} [marks]  whether each typed number agrees
 */

const HEADINGS = { right: "Right.", wrong: "Not quite.", open: "" };

/** @param {Blank} blank */
function box({ name, about }) {
  const input = h("input", {
    "aria-label": about ? `${name}, ${about}` : name,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const truth = h("b", { class: "truth" });
  const caption = h("span", {}, h("i", {}, name), truth);
  const aside = h("small", { title: about }, about);
  return { name, input, truth, element: h("label", {}, caption, input, aside) };
}

/** @param {() => void} changed */
export function blanks(changed) {
  /** @type {ReturnType<typeof box>[]} */
  let boxes = [];
  const precision = h("p", { class: "precision", "data-testid": "precision" });
  const element = h("div", {
    class: "blanks",
    oninput({ target }) {
      target.ariaInvalid = null;
      delete target.dataset.agrees;
      changed();
    },
  });
  const verdict = h("p", { class: "marking", role: "status", "data-testid": "marking" });
  const values = () => boxes.map(({ input }) => typed(input.value));

  /** @param {Verdict | null} told */
  function say(told) {
    Object.assign(verdict.dataset, { outcome: told?.outcome ?? "", reason: told?.reason ?? "" });
    const heading = told && HEADINGS[told.outcome];
    fill(
      verdict,
      heading && h("b", {}, icon(told.outcome === "right" ? "tick" : "close"), `${heading} `),
      told?.sentence,
    );
    if (heading) verdict.scrollIntoView({ block: "nearest" });
    for (const [k, agrees] of told?.marks?.entries() ?? []) {
      boxes[k].input.dataset.agrees = `${agrees}`;
      boxes[k].input.ariaInvalid = `${!agrees}`;
    }
  }

  /** Something that is not a verdict on the answer. @param {string} sentence */
  const remark = (sentence) => say({ outcome: "open", reason: "remark", sentence });

  return {
    element,
    precision,
    verdict,
    values,
    getTexts: () => boxes.map(({ input }) => input.value),
    say,
    remark,
    /** Start afresh. @param {{ blanks: Blank[], precision: string }} question @param {string[]} [texts] */
    ask({ blanks: asked, precision: sentence }, texts = []) {
      const focused = element.contains(document.activeElement);
      boxes = asked.map(box);
      for (const [k, { input }] of boxes.entries()) {
        input.value = texts[k] ?? "";
        input.setAttribute("aria-description", sentence);
      }
      setText(precision, sentence);
      element.style.setProperty(
        "--across",
        `${asked.length > 5 ? asked.length / 2 : asked.length}`,
      );
      fill(element, ...boxes.map((it) => it.element));
      say(null);
      if (focused) this.focus();
    },
    focus: () => boxes[0]?.input.focus({ preventScroll: true }),
    /** The numbers, or null after pointing at a box that holds none. */
    read() {
      const unread = boxes[values().findIndex(Number.isNaN)];
      if (!unread) return values();
      unread.input.ariaInvalid = "true";
      unread.input.focus();
      remark(`Give ${unread.name} as a number, such as −2, 0.75 or 3/2.`);
      return null;
    },
    /** Close the boxes, each with the number that belongs in it. @param {number[]} truths */
    reveal(truths) {
      for (const [k, { input, truth }] of boxes.entries()) {
        input.readOnly = true;
        if (!input.dataset.agrees) input.value = number(truths[k]);
        if (input.dataset.agrees === "false") setText(truth, `= ${number(truths[k])}`);
      }
    },
  };
}

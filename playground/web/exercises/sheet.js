/** A sheet of problems for a lab, with its solutions on pages of their own. */
import { dialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { desk, latestOnly, reason } from "../net/desk.js";
import { grid } from "./grid.js";
import { statement, worked } from "./statement.js";

/** @import { Kinds, Problem } from "./statement.js" */

/** @param {Problem} problem @param {number} k */
const heading = ({ title, seed }, k) =>
  h("h3", {}, `${k + 1}. ${title}`, h("small", {}, `problem ${seed}`));

/** @param {Problem} problem @param {number} k */
function question(problem, k) {
  const gaps = problem.blanks.map(({ name }) => h("span", {}, h("i", {}, name), " ="));
  const text = h("div", {}, statement(problem), h("p", { class: "gaps" }, ...gaps));
  return h("article", {}, heading(problem, k), text, grid(problem, false));
}

/** @param {Problem} problem @param {number} k */
function solution(problem, k) {
  const [w1, w2, b] = problem.answer;
  const answer = h("p", { class: "answer" }, `w = (${w1}, ${w2}), b = ${b}`);
  return h(
    "article",
    {},
    heading(problem, k),
    h("div", {}, statement(problem), answer),
    grid(problem, true),
    h("ol", { class: "worked" }, ...problem.solution.map(worked)),
  );
}

/** @param {string} title @param {string} aside @param {HTMLElement[]} articles */
const part = (title, aside, articles) =>
  h("section", {}, h("h2", {}, title, h("small", {}, aside)), ...articles);

/** @param {Problem[]} problems @param {boolean} solved */
function pages(problems, solved) {
  const rule = "Throughout, z = w·x + b and y = ±1. Give exact fractions";
  return [
    part("Linear classifiers by hand", rule, problems.map(question)),
    solved && part("Solutions", rule, problems.map(solution)),
  ];
}

/** @param {string} title @param {boolean} checked */
function tick(title, checked) {
  const input = h("input", { type: "checkbox", checked });
  return { input, element: h("label", {}, input, title) };
}

/** @param {import("../types.js").Recipe} recipe @param {Kinds} catalogue @param {Problem} first */
export function showSheet(recipe, { kinds, most }, first) {
  const chosen = Object.entries(kinds).map(([kind, title]) => ({
    kind,
    ...tick(title, kind === first.kind),
  }));
  const solved = tick("With solutions", false);
  const counts = Array.from({ length: most }, (_, k) =>
    h("option", { selected: k === 3 }, `${k + 1}`),
  );
  const count = h("select", { "aria-label": "Problems" }, ...counts);
  const button = h("button", { class: "primary", onclick: () => print() }, "Print");
  const preview = h("div", { class: "lp sheet", role: "document", "aria-label": "The sheet" });
  // The page prints a copy of its own, since a dialog cannot flow over several pages.
  const printed = h("div", { class: "lp sheet printed" });
  const run = latestOnly();

  async function make() {
    const wanted = chosen.filter(({ input }) => input.checked).map(({ kind }) => kind);
    const details = { kinds: wanted, seed: `${first.seed}`, count: Number(count.value) };
    preview.ariaBusy = "true";
    try {
      const { problems } = await desk.ask("paper_sheet", recipe, details);
      for (const copy of [preview, printed]) fill(copy, ...pages(problems, solved.input.checked));
    } catch (error) {
      fill(preview, h("p", { class: "excuse", role: "status" }, reason(error)));
      fill(printed);
    }
    button.disabled = !printed.firstChild;
    preview.ariaBusy = "false";
  }

  const options = h(
    "div",
    { class: "sheet-options", onchange: () => run(make) },
    h("div", { role: "group", "aria-label": "Kinds" }, ...chosen.map(({ element }) => element)),
    h("div", {}, h("label", {}, count, "problems"), solved.element, button),
  );
  const scroller = h("div", { class: "sheet-preview", tabindex: 0 }, preview);
  dialog("A sheet of problems", options, scroller).addEventListener("close", () => {
    printed.remove();
    document.documentElement.classList.remove("printing");
  });
  document.documentElement.classList.add("printing");
  document.body.append(printed);
  void run(make);
}

/** A problem for pencil and paper: its statement, a check of the answer, and its working. */
import { fill, h, segmented, setText, watcher } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { desk, reason } from "../net/desk.js";
import { hrefOf } from "../state/address.js";
import { keyOf } from "../state/ledger.js";
import { Query } from "../state/query.js";
import { blanks } from "./blanks.js";
import { getDraft, updateDraft } from "./drafts.js";
import { problemLayer } from "./layers.js";
import { showSheet } from "./sheet.js";
import { statement, worked } from "./statement.js";

/** @import { Kinds, Problem } from "./statement.js" */

/** The `exercise` of whichever kind suits the algorithm on show. */
export const ANY_KIND = "paper";

const MEMORABLE = 9999; // the highest number that Another picks

/** @param {Problem} problem */
const getProblemKey = ({ kind, seed }) => `${kind} ${seed}`;

/** @type {import("../panels/panels.js").Maker} */
export function paper({ stage, playhead, director }) {
  /** @type {Query<Kinds>} */
  const catalogue = new Query(stage, "paper_kinds");
  /** @type {Query<Problem>} */
  const wanted = new Query(stage, "paper_problem");
  /** @type {Problem | null} */
  let problem = null;
  /** The answer that was last checked. @type {Float64Array | null} */
  let yours = null;
  /** @type {import("../plot/layers.js").Layer | undefined} */
  let layer;
  let checking = false;

  let kinds = segmented("Kind of problem", {}, () => {});
  const seed = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    "aria-label": "Problem number",
    title: "The same number always gives the same problem",
    onchange: ({ target }) => stage.choose({ problem: target.value.trim() }),
  });
  const another = () => stage.choose({ problem: `${Math.ceil(Math.random() * MEMORABLE) || 1}` });
  const [menu, stated, why] = [h("div"), h("div"), h("p", { class: "excuse", role: "status" })];
  /** @param {import("./drafts.js").Draft} changes */
  const saveDraft = (changes) => problem && updateDraft(getProblemKey(problem), changes);
  /** @type {ReturnType<typeof blanks>} */
  const boxes = blanks(() => saveDraft({ texts: boxes.getTexts(), isChecked: false }));
  const steps = h("ol", { class: "worked", "aria-live": "polite" });
  const more = h("button", { onclick: () => reveal(steps.children.length + 1) });
  const all = h("button", { class: "link", onclick: () => reveal(Infinity) }, "Show all");
  const cover = h("button", { class: "link", onclick: () => reveal(0) }, "Hide");
  const open = h("button", { type: "button", onclick: visit }, "Open in the playground");
  const print = h(
    "button",
    {
      class: "link",
      onclick: () =>
        problem && catalogue.reply && showSheet(stage.scene.recipe, catalogue.reply, problem),
    },
    icon("table"),
    "Print a sheet",
  );
  const body = h(
    "div",
    {},
    stated,
    h(
      "form",
      { "aria-label": "Your answer", onsubmit: check },
      boxes.element,
      boxes.precision,
      h("div", { class: "actions" }, h("button", { class: "primary" }, "Check"), open),
      boxes.verdict,
    ),
    steps,
    h("div", { class: "actions unfold" }, more, all, cover),
  );
  const [relisted, renumbered, recast] = [watcher(), watcher(), watcher()];

  /** Whether the playground has this problem's very points and settings. */
  function onPlot() {
    const { link, edits, picks } = stage.scene.recipe;
    return (
      problem?.edits === edits &&
      keyOf(problem.settings) === keyOf(link) &&
      !Object.keys(picks).length
    );
  }

  /** Where the run is at the last step of the working that is on show. */
  const place = () => problem?.solution[steps.children.length - 1]?.place ?? 0;

  function keepUp() {
    const at = place();
    if (at !== "optimum") playhead.go({ step: at === "end" ? Infinity : at });
    else if (stage.shown.kind !== "optimum") playhead.jumpToOptimum();
  }

  function visit() {
    if (!problem) return;
    const { settings, edits, kind } = problem;
    const own = { panel: "exercises", exercise: kind, problem: `${problem.seed}` };
    const view = { ...stage.options, ...own, step: `${place()}` };
    void director.visit(hrefOf({ settings, edits, view }));
  }

  /** Show this many steps of the working. @param {number} count */
  function reveal(count) {
    if (!problem) return;
    const fresh = problem.solution.slice(steps.children.length, count).map(worked);
    if (count) steps.append(...fresh);
    else fill(steps);
    saveDraft({ revealedCount: steps.children.length });
    if (onPlot()) keepUp();
    label();
    // The button that was pressed may just have gone.
    const rest = more.hidden ? cover : more;
    rest.focus({ preventScroll: true });
    (fresh.length > 1 ? fresh[0] : rest).scrollIntoView({ block: "nearest" });
  }

  function label() {
    const [shown, total] = [steps.children.length, problem?.solution.length ?? 0];
    setText(more, shown ? `Next step, ${shown + 1} of ${total}` : "Show the first step");
    more.hidden = all.hidden = shown === total;
    cover.hidden = !shown;
  }

  /** @param {SubmitEvent} [event] */
  async function check(event) {
    event?.preventDefault();
    const [asked, answer] = [problem, boxes.read()];
    if (!asked || !answer) return;
    saveDraft({ isChecked: true });
    checking = true;
    stage.invalidate();
    const details = { kind: asked.kind, seed: `${asked.seed}`, answer };
    const verdict = await desk
      .ask("mark_problem", stage.scene.recipe, details)
      .catch((error) => void boxes.remark(reason(error)));
    checking = false;
    stage.invalidate();
    if (!verdict || asked !== problem) return;
    boxes.say(verdict);
    yours = Float64Array.from(answer);
  }

  /** Take up another problem. If the last was on the plot, this one follows it there.
   * @param {Problem} next */
  function take(next) {
    const following = onPlot();
    [problem, yours] = [next, null];
    fill(stated, statement(next));
    const { texts, isChecked, revealedCount = 0 } = getDraft(getProblemKey(next));
    fill(steps, ...next.solution.slice(0, revealedCount).map(worked));
    boxes.ask(next, texts);
    label();
    if (isChecked) void check();
    if (following) visit();
  }

  return {
    element: h(
      "div",
      { class: "on-paper" },
      menu,
      h(
        "div",
        { class: "actions" },
        h("label", {}, "Problem", seed),
        h("button", { onclick: another }, "Another"),
        print,
      ),
      why,
      body,
    ),
    get layer() {
      return layer;
    },
    conceals: () => (onPlot() ? "optimum" : ""),
    queries: () => [{ fresh: catalogue.fresh && wanted.fresh && !checking, refusal: "" }],
    draw() {
      const [known, kind] = [catalogue.ask(), stage.options.exercise];
      const number = stage.options.problem || "1";
      if (known && relisted(JSON.stringify(known.kinds))) {
        kinds = segmented("Kind of problem", known.kinds, (exercise) => stage.choose({ exercise }));
        fill(menu, kinds.element);
      }
      kinds.show(kind);
      if (renumbered(number)) seed.value = number;
      if (kind !== ANY_KIND) wanted.ask({ kind, seed: number });
      else if (known && catalogue.fresh) stage.choose({ exercise: known.suited, problem: number });
      const { reply, refusal, fresh } = wanted;
      if (fresh && reply && (reply.kind !== problem?.kind || reply.seed !== problem.seed))
        take(reply);
      setText(why, refusal);
      why.hidden = !refusal;
      body.hidden = print.hidden = Boolean(refusal) || !problem;
      const here = onPlot();
      open.hidden = here;
      if (recast(here, yours, stage.scene, stage.frame.old, stage.lens))
        layer = here ? problemLayer(stage, yours) : undefined;
    },
  };
}

/** Predict the next update. The playhead waits before the step, and takes it once it is marked. */
import { fill, h, setAttribute, setText, watcher } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { recall, remember } from "../lib/memory.js";
import { wasOpenedByLink } from "../lib/navigation.js";
import { desk, reason } from "../net/desk.js";
import { TOOLS } from "../plot/tools.js";
import { keyOf } from "../state/ledger.js";
import { Query } from "../state/query.js";
import { passage } from "../views/passage.js";
import { blanks } from "./blanks.js";
import { getDraft, updateDraft } from "./drafts.js";
import { stepLayer } from "./layers.js";
import { tally } from "./tally.js";

/** @import { App, Model, Passage, Scene, Slots } from "../types.js" */
/** @import { Blank, Verdict } from "./blanks.js" */

/**
 * @typedef {{ told: Passage, slots: Slots }} Filled
 *
 * @typedef {object} Question
 * @property {number | null} step  null where the run has no more
 * @property {Filled} given
 * @property {Blank[]} blanks
 * @property {string} precision
 * @property {number[]} hand
 * @property {string} tags  the letters that the examples in hand go by
 * @property {Model | null} before
 *
 * @typedef {Verdict & { truth: number[], working: Filled, after: Model | null, yours: Model | null }} Marked
 * @typedef {{ sceneKey: string, step: number, guess: object, texts: string[] }} SavedRound
 */

const ROUND_KEY = "exercise round";

const OVER = "There is nothing left to predict: this run makes no more updates.";
const AWAY = {
  playing: "The run is playing. Pause it, and predict the update that comes next.",
  optimum: "This is the optimum, which has no next update. Step returns to the run.",
};

/** @param {Scene} scene */
const getSceneKey = ({ recipe }) =>
  JSON.stringify([keyOf(recipe.link), recipe.edits, recipe.picks]);

/** @param {{ question: Question, scene: Scene }} round */
const getQuestionKey = ({ question, scene }) => `${question.step} ${getSceneKey(scene)}`;

/** The rules of this algorithm, with no numbers in them. @param {Scene} scene */
function rules({ story }) {
  const lines = story.cases.start.lines.map(
    ([rule]) => /** @type {[string, string]} */ ([rule, ""]),
  );
  return passage({ title: "", sentence: "", lines }).element;
}

/** @type {import("../panels/panels.js").Maker} */
export function predict(app) {
  const { stage, playhead, director } = app;
  /** @type {Query<Question>} */
  const next = new Query(stage, "prediction");
  /** The question on show, the scene that it is about, and what became of it.
   * @type {{ question: Question, scene: Scene, marked?: Marked } | null} */
  let round = null;
  let marking = false;
  /** The marked round that was on show before a reload. @type {SavedRound | null} */
  let savedRound = wasOpenedByLink() ? null : recall(ROUND_KEY);
  let isRestoring = false;

  const drawn = () => (stage.overlay?.kind === "hand" ? stage.overlay.lines : undefined);
  /** @type {ReturnType<typeof blanks>} */
  const boxes = blanks(() => {
    if (round) updateDraft(getQuestionKey(round), { texts: boxes.getTexts() });
    stage.set({ overlay: null, tool: "move" });
  });
  const score = tally();
  const submit = h("button", { class: "primary" });
  const sketch = h(
    "button",
    { type: "button", title: "Answer with a line drawn on the plot", onclick: toggleDrawing },
    icon("line"),
    "Draw it",
  );
  const tell = h("button", { type: "button", onclick: () => mark({}) }, "Show me");
  const [given, working, rule] = [h("div", { class: "given" }), h("div"), h("div")];
  const hint = h("details", {}, h("summary", {}, "The rule"), rule);
  const form = h(
    "form",
    { class: "predict", "aria-label": "Your prediction", onsubmit },
    given,
    boxes.element,
    boxes.precision,
    h("div", { class: "actions" }, submit, sketch, tell, score.element),
    boxes.verdict,
    hint,
    working,
  );
  const [why, again] = [
    h("p", { class: "excuse", role: "status" }),
    h("button", { onclick: () => playhead.go({ update: 0 }) }, icon("start"), "Start again"),
  ];
  const notice = h("div", { class: "notice" }, why, again);
  const [retold, recast, redrawn] = [watcher(), watcher(), watcher()];
  /** @type {import("../plot/layers.js").Layer | undefined} */
  let layer;

  function toggleDrawing() {
    const on = stage.tool !== "line";
    stage.set(on ? { tool: "line", remark: TOOLS.line.help } : { tool: "move", remark: "" });
    if (on) boxes.remark("Drag across the plot where the next line will be, then press Check.");
    else boxes.say(null);
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    if (round?.marked) return moveOn();
    const line = drawn();
    const answer = line ? null : boxes.read();
    if (line || answer) void mark(line ? { line: [...line] } : { answer });
  }

  function moveOn() {
    const typing = round?.marked?.marks?.length;
    round = null;
    follow();
    stage.set({ overlay: null });
    if (typing) boxes.focus();
  }

  /** @param {object} guess */
  async function mark(guess) {
    const asked = round;
    if (!asked?.question.step || marking || !next.fresh) return;
    const { scene, question } = asked;
    const step = asked.question.step;
    marking = true;
    stage.invalidate();
    /** @type {Marked | undefined} */
    const marked = await desk
      .ask("mark_prediction", scene.recipe, { step, ...guess })
      .catch((error) => void boxes.remark(reason(error)));
    marking = false;
    stage.invalidate();
    if (!marked || round?.question !== question || stage.scene !== scene) return;
    boxes.say(marked);
    // An answer that could not be judged leaves the question open.
    if (marked.outcome === "open" && Object.keys(guess).length) return;
    const sceneKey = getSceneKey(scene);
    remember(ROUND_KEY, { sceneKey, step, guess, texts: boxes.getTexts() });
    updateDraft(getQuestionKey(asked), { texts: [] });
    boxes.reveal(marked.truth);
    score.note(sceneKey, step, marked);
    round = { ...asked, marked };
    playhead.go({ step });
    if (document.activeElement === tell) submit.focus();
  }

  /** @param {SavedRound} saved */
  async function restoreRound({ step, guess, texts }) {
    const { scene } = stage;
    isRestoring = true;
    const replies = await Promise.all([
      desk.ask("prediction", scene.recipe, { step: step - 1, every: true }),
      desk.ask("mark_prediction", scene.recipe, { step, ...guess }),
    ]).catch((error) => void reason(error));
    isRestoring = false;
    stage.invalidate();
    if (!replies) return;
    const [question, marked] = replies;
    round = { question, scene, marked };
    showQuestion(round, texts);
    boxes.say(marked);
    boxes.reveal(marked.truth);
  }

  /** @param {{ question: Question, scene: Scene }} asked @param {string[]} [texts] */
  function showQuestion({ question, scene }, texts) {
    const told = passage(question.given.told);
    told.fill(question.given.slots, scene.data);
    told.lead.ariaLive = "polite";
    fill(given, told.element);
    fill(rule, rules(scene));
    boxes.ask(question, texts);
  }

  /** Keep the round in step with the playhead. A marked one lasts while its step is on show. */
  function follow() {
    const { scene, frame } = stage;
    if (playhead.playing || playhead.goal || director.opening) return;
    if (savedRound?.step === frame.at.step && savedRound.sceneKey === getSceneKey(scene))
      void restoreRound(savedRound);
    savedRound = null;
    if (isRestoring) return;
    next.ask({ step: frame.at.step, every: playhead.every });
    if (taken() || !next.fresh || (next.reply === round?.question && !round?.marked)) return;
    round = next.reply?.step ? { question: next.reply, scene } : null;
    remember(ROUND_KEY, null);
    if (round) showQuestion(round, getDraft(getQuestionKey(round)).texts);
  }

  /** Why there is no question, if there is none. */
  function excuse() {
    if (playhead.playing) return AWAY.playing;
    if (stage.shown.kind === "optimum" && !next.refusal) return AWAY.optimum;
    return round ? "" : next.refusal || (next.reply?.step === null ? OVER : "");
  }

  /** What to draw. Until a new scene has its question, that is just the line. */
  function picture() {
    if (round?.scene !== stage.scene) return { before: stage.frame.lines ?? null };
    return { ...round.question, ...round.marked, yours: drawn() ?? round.marked?.yours };
  }

  /** Whether the round is marked, and its step is the one on show. */
  const taken = () =>
    Boolean(round?.marked) &&
    round?.scene === stage.scene &&
    round.question.step === stage.frame.at.step;

  /** The run's own account of the step, once it has been taken. */
  function showWorking() {
    const { scene, frame, facts } = stage;
    if (!retold(taken() && frame)) return;
    if (!taken() || !round?.marked) return fill(working);
    const { told, slots } = round.marked.working;
    const lines = [...told.lines, ...scene.story.cases[frame.told].lines];
    const view = passage({ ...told, lines });
    view.fill({ ...facts, ...frame.at, ...slots }, scene.data);
    fill(working, view.element);
  }

  return {
    element: h("div", {}, form, notice),
    get layer() {
      return layer;
    },
    conceals() {
      // The plot then draws the perceptron's own line, and the readouts are the pocket's.
      const isOtherLine = layer && stage.scene.recipe.link.algorithm === "pocket" && !drawn();
      const isOpen = !form.hidden && !round?.marked;
      return [isOpen && "scores", isOtherLine && "readouts"].filter(Boolean).join(" ");
    },
    queries: () => [{ fresh: playhead.playing || (next.fresh && !marking), refusal: "" }],
    draw() {
      follow();
      const [said, line, marked] = [excuse(), drawn(), round?.marked];
      setText(why, said);
      notice.hidden = !said;
      again.hidden = said !== OVER || !stage.frame.at.step;
      form.hidden = Boolean(said) || !given.firstChild;
      setAttribute(form, "data-state", marked ? "marked" : line ? "drawn" : "open");
      setText(submit, marked ? "Next" : line ? "Check my line" : "Check");
      tell.hidden = hint.hidden = Boolean(marked);
      boxes.precision.hidden = Boolean(marked || line);
      sketch.hidden = tell.hidden || !(stage.scene.data.simple && stage.lens.editable);
      setAttribute(sketch, "aria-pressed", stage.tool === "line");
      if (redrawn(Boolean(line)) && line && !marked)
        boxes.remark("Drag its middle to slide it, and its ends to turn it. Or type numbers.");
      showWorking();
      if (recast(said, round, line, stage.scene, stage.lens))
        layer = said ? undefined : stepLayer(stage, picture());
    },
  };
}

/** A task: Python checks whatever is on show against the goal, as the reader works. */
import { fill, h, setText, watcher } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { Query } from "../state/query.js";
import { watchScene } from "./notice.js";
import { paragraphs, written } from "./prose.js";

/** @import { Check, Gauge, Sitting } from "./types.js" */

/** Two conditions on one reading share a row. @param {Gauge[]} goals */
function rows(goals) {
  return [...new Set(goals.map(({ key }) => key))].map((key) => {
    const own = goals.filter((goal) => goal.key === key);
    const met = own.every((goal) => goal.met);
    const wanted = own.map(({ sign, wanted }) => `${sign} ${written(wanted)}`.replace(/^= /, ""));
    return h(
      "li",
      { class: met && "met" },
      h("i", { role: "img", "aria-label": met ? "Met" : "Not met" }, met && icon("tick")),
      h("span", {}, own[0].label, h("small", {}, `goal: ${wanted.join(", ")}`)),
      h("b", {}, written(own[0].now)),
    );
  });
}

const UNMET = "You met this goal earlier, and the playground has changed since.";
const UNEXPLAINED = "Done. The explanation is about another solution, which “Show me” gives.";

/** @param {Sitting} sitting @returns {import("./types.js").Challenge} */
export function task({ app, guide, lesson, number, card, notice, show, finish, retract }) {
  const { stage, director } = app;
  /** @type {Query<Check>} */
  const query = new Query(stage, "lesson_check");
  const [gauges, astray] = [
    h("ul", { class: "gauges" }),
    h("p", { class: "astray", role: "status" }),
  ];
  const hint = h("div", { class: "hint", role: "status" });
  let helped = guide.getResponse(lesson, number)?.helped ?? false;
  const reveal = async () => {
    helped = true;
    await show();
  };
  const help = h(
    "div",
    { class: "actions" },
    card.hint.length > 0 &&
      h("button", { class: "link", onclick: () => fill(hint, ...paragraphs(card.hint)) }, "Hint"),
    h("button", { class: "link", onclick: reveal }, "Show me"),
  );
  const [isDue, replied] = [watchScene(app), watcher()];
  let shown = director.snapshot;
  return {
    element: h("div", { class: "task" }, gauges, astray, help, hint),
    reveal,
    draw() {
      if (isDue()) {
        shown = director.snapshot;
        query.ask({ source: lesson.source, slide: number, shown });
      }
      const { reply, refusal, fresh } = query;
      if (!replied(reply, refusal)) return;
      setText(astray, refusal || (reply?.astray ?? ""));
      if (reply) fill(gauges, ...rows(reply.goals));
      help.hidden = hint.hidden = Boolean(reply?.met && reply.explain);
      notice.show(!reply?.met && guide.getResponse(lesson, number) ? UNMET : "");
      if (!reply?.met) return retract();
      // An older reply is about an earlier snapshot than `shown`.
      if (fresh) guide.library.setResponse(lesson, number, { guess: null, shown, helped });
      if (reply.explain) finish("right", helped ? "Like this." : "Done.", reply.explain);
      else finish("right", UNEXPLAINED, []);
    },
  };
}

/** The confusion matrix, the scores beside a guess, the two curves, and the threshold. */
import { fill, h, setText, watcher } from "../../lib/dom.js";
import { number, typed, whole } from "../../lib/format.js";
import { banner } from "../../views/banner.js";
import { field } from "../../views/fields.js";
import { fourPlaces, scorecard, scoresIn } from "./scorecard.js";
import { tradeOff } from "./tradeoff.js";

const HEADINGS = /** @type {Record<string, string>} */ ({
  training: "train",
  test: "test",
  majority: "majority",
});

/** @type {import("../panels.js").Maker} */
export function card(app) {
  const { stage, hand } = app;
  const { query, ask } = scorecard(stage);
  const fields = ["holdout", "class_weight"].map((name) => field(app, name));
  const [matrix, table] = [h("table", { class: "confusion" }), h("table", { class: "figures" })];
  const charts = [tradeOff(app, "roc"), tradeOff(app, "precision")];
  const [reshaped, changed] = [watcher(), watcher()];
  /** @type {((reply: import("./scorecard.js").Scorecard) => void)[]} */
  let writers = [];

  const slider = h("input", {
    type: "range",
    step: "any",
    "aria-label": "Threshold",
    oninput: ({ target }) => hand.cutAt(target.valueAsNumber),
  });
  /** @param {string} label @param {(value: number) => unknown} use */
  const box = (label, use) =>
    h("input", {
      "aria-label": label,
      onchange: ({ target }) =>
        Number.isNaN(typed(target.value))
          ? banner.say(`${label} must be a number.`)
          : use(typed(target.value)),
    });
  const score = box("The threshold's score", (value) => hand.cutAt(value));
  // Converted here, not by the server, so that the threshold is in the URL at once.
  const chance = box("The threshold's probability", (probability) =>
    probability > 0 && probability < 1
      ? hand.cutAt(Math.log(probability / (1 - probability)))
      : banner.say("A probability must lie between 0 and 1."),
  );
  const odds = h("label", {}, "p >", chance);

  /** A cell that is rewritten with each reply.
   * @param {Record<string, string>} marks @param {(value: number) => string} format
   * @param {(reply: import("./scorecard.js").Scorecard) => number} getValue */
  const cell = (marks, format, getValue) => {
    const element = h("td", marks);
    writers.push((reply) => {
      setText(element, format(getValue(reply)));
      element.classList.toggle("none", "data-count" in marks && getValue(reply) === 0);
    });
    return element;
  };

  /** @param {import("./scorecard.js").Scorecard} reply */
  function build({ shown, columns }) {
    const { classes } = stage.scene.data;
    writers = [];
    const counts = classes.map((name, i) =>
      h(
        "tr",
        {},
        h("th", { title: name }, name),
        ...classes.map((_, j) =>
          cell(
            { class: i === j ? "right" : "wrong", "data-count": `${i} ${j}` },
            whole,
            (it) => it.confusion[i][j],
          ),
        ),
      ),
    );
    fill(
      matrix,
      h("caption", {}, `${HEADINGS[shown]}: true ↓ predicted →`),
      h("tr", {}, h("td"), ...classes.map((name) => h("th", { title: name }, name))),
      ...counts,
    );
    const parts = Object.keys(columns);
    const help = "Always guessing the class that is commonest in training";
    const head = h(
      "tr",
      {},
      h("td"),
      ...parts.map((part) => h("th", { title: part === "majority" && help }, HEADINGS[part])),
    );
    const rows = scoresIn(columns.majority).map(([name, title]) =>
      h(
        "tr",
        {},
        h("th", {}, title),
        ...parts.map((part) =>
          cell({ "data-score": `${part} ${name}` }, fourPlaces, (it) => it.columns[part][name]),
        ),
      ),
    );
    fill(table, h("thead", {}, head), h("tbody", {}, ...rows));
  }

  return {
    element: h(
      "div",
      { class: "card" },
      h("div", { class: "row" }, ...fields.map(({ element }) => element)),
      matrix,
      table,
      h("div", { class: "pair" }, ...charts.map(({ element }) => element)),
      h("div", { class: "row threshold" }, "Threshold", slider, h("label", {}, "z >", score), odds),
    ),
    queries: () => [query],
    draw() {
      for (const { draw } of fields) draw();
      const { classes } = stage.scene.data;
      const reply = ask();
      if (!reply || reply.confusion.length !== classes.length) return;
      for (const chart of classes.length > 2 ? [] : charts) chart.draw(reply);
      if (!changed(reply)) return;
      if (reshaped(reply.shown, ...classes)) build(reply);
      for (const write of writers) write(reply);
      matrix.parentElement?.classList.toggle("many", classes.length > 2);
      matrix.style.setProperty("--classes", `${classes.length}`);
      if (classes.length > 2) return;
      odds.hidden = reply.probability === null;
      const reach = 1.02 * Math.max(...reply.range.map(Math.abs)) || 1;
      if (!slider.matches(":active"))
        Object.assign(slider, { min: -reach, max: reach, valueAsNumber: stage.threshold });
      if (document.activeElement !== score) score.value = number(stage.threshold, 3);
      if (document.activeElement !== chance) chance.value = number(reply.probability ?? NaN, 3);
    },
  };
}

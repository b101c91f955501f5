/** The exact optimum for each C or λ, and its street. */
import { fill, h, setAttribute, setText, watcher } from "../../lib/dom.js";
import { number, percent, whole } from "../../lib/format.js";
import { faded, palette } from "../../lib/palette.js";
import { asLine } from "../../state/frames.js";
import { Query } from "../../state/query.js";
import { createComparisonLayer } from "./classifier.js";

/**
 * @typedef {import("./race.js").Scored & import("./classifier.js").Classifier & { value: number, width: number, support: number | null, change: import("../../types.js").Settings }} Rung
 * @typedef {{ symbol: string, rungs: Rung[] }} Sweep
 */

/** @type {import("../panels.js").Maker} */
export function sweep({ stage, director }) {
  /** @type {Query<Sweep>} */
  const query = new Query(stage, "sweep");
  const [head, body, label] = [h("thead"), h("tbody"), h("b")];
  const [arrived, moved] = [watcher(), watcher()];
  /** @type {import("../../plot/layers.js").Layer | undefined} */
  let layer;
  /** A hovered row only emphasises its line. A click or the slider selects it. */
  let hoveredIndex = -1;

  /** The row that `sweep=` names, or else the middle one. @param {Rung[]} rungs */
  const getSelectedIndex = (rungs) => {
    const index = rungs.findIndex(({ value }) => value === Number(stage.options.sweep));
    return index < 0 ? rungs.length >> 1 : index;
  };
  /** @param {number} index */
  const selectRow = (index) =>
    query.reply && stage.choose({ sweep: `${query.reply.rungs[index].value}` });
  /** @param {number} index */
  const hoverRow = (index) => {
    hoveredIndex = index;
    stage.invalidate();
  };
  const applySelection = () => {
    const rungs = query.reply?.rungs;
    if (rungs) director.change(rungs[getSelectedIndex(rungs)].change, "optimum");
  };
  const slider = h("input", {
    type: "range",
    "aria-label": "Sweep",
    oninput: ({ target }) => selectRow(target.valueAsNumber),
  });

  /** @param {Sweep} reply */
  function buildTable({ symbol, rungs }) {
    const titles = [
      symbol,
      "street",
      rungs[0].support === null ? `${stage.scene.story.loss} loss` : "support vectors",
      stage.scene.data.tested ? "test" : "accuracy",
    ];
    fill(head, h("tr", {}, ...titles.map((title) => h("th", {}, title))));
    const rows = rungs.map(({ value, width, support, loss, accuracy }, index) => {
      const figures = [
        number(width, 4),
        support === null ? number(loss, 4) : whole(support),
        percent(accuracy),
      ];
      return h(
        "tr",
        { onclick: () => selectRow(index), onpointerenter: () => hoverRow(index) },
        h("th", {}, number(value)),
        ...figures.map((text) => h("td", {}, text)),
      );
    });
    fill(body, ...rows);
    slider.max = `${rungs.length - 1}`;
  }
  body.addEventListener("pointerleave", () => hoverRow(-1));

  return {
    element: h(
      "div",
      { class: "column sweep" },
      h("div", { class: "row" }, label, slider, h("button", { onclick: applySelection }, "Use it")),
      h("table", { class: "figures" }, head, body),
    ),
    get layer() {
      return query.current ? layer : undefined;
    },
    queries: () => [query],
    draw() {
      const reply = query.ask();
      if (!reply) return;
      if (arrived(reply)) buildTable(reply);
      const { rungs, symbol } = reply;
      const selectedIndex = getSelectedIndex(rungs);
      if (!moved(reply, selectedIndex, hoveredIndex)) return;
      layer = createComparisonLayer(rungs[selectedIndex], {
        under(pen) {
          for (const [index, { line }] of rungs.entries()) {
            const [opacity, width] = index === hoveredIndex ? [0.9, 2.5] : [0.3, 1];
            pen.line(asLine(line), { colour: faded(palette.now, opacity), width });
          }
        },
        legend: [
          ["exact", "the optimum, with its street"],
          ["axis", "other values"],
        ],
      });
      const selection = `${symbol} = ${number(rungs[selectedIndex].value)}`;
      setText(label, selection);
      slider.valueAsNumber = selectedIndex;
      setAttribute(slider, "aria-valuetext", selection);
      for (const [index, row] of [...body.children].entries())
        row.classList.toggle("lit", index === selectedIndex);
    },
  };
}

/** The SVM, solved again with every point but its support vectors removed. */
import { fill, h, setText, watcher } from "../../lib/dom.js";
import { number, whole } from "../../lib/format.js";
import { palette } from "../../lib/palette.js";
import { MOST_MARKED } from "../../plot/layers/boundary.js";
import { markRadius } from "../../plot/scatter.js";
import { Query } from "../../state/query.js";
import { createComparisonLayer } from "./classifier.js";

/** @type {import("../panels.js").Maker} */
export function supportOnly({ stage }) {
  /** @type {Query<{ lines: number[][], classifiers: import("./classifier.js").Classifier[], ids: Int32Array, C: number }>} */
  const query = new Query(stage, "support_only");
  const isRemoved = () => stage.options.support_only === "1";
  const onclick = () => stage.choose({ support_only: isRemoved() ? "" : "1" });
  const [told, body, toggle] = [h("p"), h("tbody"), h("button", { class: "primary", onclick })];
  const changed = watcher();
  /** @type {import("../../plot/layers.js").Layer | undefined} */
  let layer;
  const head = h("tr", {}, ...["solved on", "w₁", "w₂", "b"].map((title) => h("th", {}, title)));
  return {
    element: h(
      "div",
      { class: "column" },
      told,
      h("div", { class: "actions" }, toggle),
      h("table", {}, h("thead", {}, head), body),
    ),
    get layer() {
      return query.current ? layer : undefined;
    },
    queries: () => [query],
    draw() {
      const [reply, removed] = [query.ask(), isRemoved()];
      if (!reply || !changed(reply, removed)) return;
      const [count, all] = [
        reply.ids.length,
        stage.scene.data.counts.reduce((sum, each) => sum + each),
      ];
      layer = createComparisonLayer(reply.classifiers[+removed], {
        only: removed ? new Set(reply.ids) : undefined,
        over(pen, { points }) {
          const ring = pen.stamp(markRadius(points.n) + 5, { colour: palette.ink, width: 1.6 });
          for (const id of reply.ids.slice(0, MOST_MARKED)) {
            const i = points.find(id);
            if (i >= 0) ring(pen.camera.x(points.u[i]), pen.camera.y(points.v[i]));
          }
        },
        legend: [
          ["exact", "the SVM, with its street"],
          ["free", "support vector"],
        ],
      });
      setText(
        told,
        `With C = ${number(reply.C)}, ${whole(count)} of the ${whole(all)} points are support vectors. The others have α = 0, so they play no part in w = Σ α y x.`,
      );
      setText(toggle, removed ? "Bring the others in again" : "Remove all the others");
      const names = [`all ${whole(all)}`, `only ${whole(count)}`];
      fill(
        body,
        ...reply.lines
          .slice(0, 1 + +removed)
          .map((line, k) =>
            h("tr", {}, h("th", {}, names[k]), ...line.map((value) => h("td", {}, number(value)))),
          ),
      );
    },
  };
}

/** The Weights panel beyond the plane: signed bars by name and, for pictures, templates. */
import { fill, h, setText, watcher } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { Query } from "../../state/query.js";

/** @type {import("../panels.js").Maker} */
export function bars({ stage }) {
  /** @type {Query<{ features: Int32Array, weights: Float64Array, own: Float64Array, bias: number }>} */
  const query = new Query(stage, "bars");
  const menu = h("select", {
    "aria-label": "Whose weights",
    onchange: ({ target }) => stage.choose({ weights_class: target.value }),
  });
  const [told, list] = [h("small"), h("div", { class: "bars" })];
  const [renamed, arrived] = [watcher(), watcher()];
  /** @type {HTMLElement[][]} */
  const rows = [];
  return {
    element: h("div", { class: "column" }, h("div", { class: "row" }, told, menu), list),
    queries: () => [query],
    draw() {
      const { classes, features, lines, standardised } = stage.scene.data;
      if (renamed(`${classes}`))
        fill(menu, ...classes.map((name, value) => h("option", { value }, name)));
      menu.hidden = lines === 1;
      const requested = Number(stage.options.weights_class);
      const row =
        Number.isInteger(requested) && requested >= 0 && requested < lines ? requested : 0;
      if (menu.selectedIndex !== row) menu.selectedIndex = row;
      query.ask({ line: stage.shown.subject, row });
      const reply = query.current;
      if (!reply || !arrived(reply)) return;
      const sides =
        lines === 1
          ? `Left votes “${classes[0]}”, right “${classes[1]}”.`
          : "Right raises this class's score.";
      const which =
        reply.features.length < features.length ? " These are the strongest on each side." : "";
      setText(
        told,
        `${sides}${which}${standardised ? " Bars are per SD; numbers are in own units." : ""}`,
      );
      const heaviest = Math.max(...reply.weights.map(Math.abs)) || 1;
      while (rows.length <= reply.features.length) {
        const parts = [h("span"), h("i"), h("b")];
        rows.push(parts);
        list.append(h("div", {}, parts[0], h("span", { class: "track" }, parts[1]), parts[2]));
      }
      rows.forEach(([name, bar, value], k) => {
        const [weight, last] = [reply.weights[k] ?? 0, k === reply.features.length];
        if (name.parentElement) name.parentElement.hidden = k > reply.features.length;
        setText(name, last ? "bias" : (features[reply.features[k]] ?? ""));
        setText(value, number(last ? reply.bias : reply.own[k]));
        const width = (48 * Math.abs(weight)) / heaviest;
        const colour = lines === 1 ? `class${+(weight > 0)}` : weight > 0 ? "now" : "muted";
        bar.style.cssText = `--side: var(--${colour}); left: ${weight > 0 ? 50 : 50 - width}%; width: ${width}%`;
      });
    },
  };
}

/** Things that go wrong with data, and the errors that expose them. */
import { fill, h, setText, watcher } from "../../lib/dom.js";
import { percent, whole } from "../../lib/format.js";
import { field } from "../../views/fields.js";
import { scorecard } from "./scorecard.js";

const CLEAN = { flip: "0", outliers: "0", unseen: "0", extra: "real", class_weight: "1" };
const SETTING = {
  ...CLEAN,
  data: "overlap",
  n: "500",
  balance: "0.5",
  noise: "1",
  seed: "0",
  holdout: "0.3",
  algorithm: "logistic",
};

/** Each sets up a case that shows its fault plainly. @type {[string, import("../../types.js").Settings, string][]} */
const CASES = [
  [
    "999 to 1",
    { n: "20000", balance: "0.001", holdout: "0.5" },
    "Almost no errors overall, yet the rare class is mostly missed. A balanced class weight trades one for the other.",
  ],
  [
    "Spurious",
    { extra: "spurious" },
    "The last feature follows the class in training only, so the line leans on it and fails the test.",
  ],
  [
    "Unseen",
    { data: "moons", unseen: "0.5" },
    "Training never met the right-hand part, and the line that suits the left is wrong there.",
  ],
  [
    "Mislabelled",
    { flip: "0.25" },
    "Training looks bad because its labels are. Scattered errors mostly cancel, so the test looks better.",
  ],
  [
    "Outlying",
    { outliers: "0.05", algorithm: "delta" },
    "A few far points swing the squared loss. The hinge loss minds them less.",
  ],
];

const INSTRUCTIONS =
  "Spoil the training points above, or open a case, which brings its own data. Test points stay true.";

/** A case's sentence holds only for that case's settings. @param {import("../../types.js").Settings} settings */
function describeCase(settings) {
  const match = CASES.find(([, overrides]) =>
    Object.entries({ ...SETTING, ...overrides }).every(([name, value]) => settings[name] === value),
  );
  return match?.[2] ?? INSTRUCTIONS;
}

/** @type {import("../panels.js").Maker} */
export function faults(app) {
  const { stage, director } = app;
  const { query, ask } = scorecard(stage);
  const fields = ["holdout", ...Object.keys(CLEAN)].map((name) => field(app, name));
  const [body, moral] = [h("tbody"), h("p")];
  const cases = CASES.map(([title, settings]) =>
    h("button", { onclick: () => director.change({ ...SETTING, ...settings }, "optimum") }, title),
  );
  const head = h("tr", {}, h("td"), h("th", {}, "training error"), h("th", {}, "test error"));
  const changed = watcher();
  return {
    element: h(
      "div",
      { class: "faults" },
      h("div", { class: "grid" }, ...fields.map(({ element }) => element)),
      h("table", { class: "figures" }, h("thead", {}, head), body),
      h("div", { class: "actions" }, ...cases),
      moral,
    ),
    queries: () => [query],
    draw() {
      for (const { draw } of fields) draw();
      setText(moral, describeCase(director.settings));
      const reply = ask();
      if (!reply || !changed(reply)) return;
      const rows = reply.groups.map(({ name, parts }) =>
        h(
          "tr",
          {},
          h("th", {}, name),
          ...parts.map(([error, size]) =>
            h("td", {}, h("span", {}, percent(error)), h("small", {}, ` of ${whole(size)}`)),
          ),
        ),
      );
      fill(body, ...rows);
    },
  };
}

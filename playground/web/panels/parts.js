/** Panels that are made of several, of which one shows at a time. */
import { fill, h, segmented, watcher } from "../lib/dom.js";

/** @import { Maker } from "./panels.js" */

/** Whichever panel `choose` names just now. Each is made once. @param {() => Maker} choose @returns {Maker} */
const chosenBy = (choose) => (app) => {
  /** @type {Map<Maker, ReturnType<Maker>>} */
  const made = new Map();
  const part = () => {
    const make = choose();
    const found = made.get(make) ?? make(app);
    made.set(make, found);
    return found;
  };
  return {
    get element() {
      return part().element;
    },
    get layer() {
      return part().layer;
    },
    queries: () => part().queries?.() ?? [],
    draw: () => part().draw(),
  };
};

/** The kind of data decides. @param {(data: import("../types.js").Description) => Maker} choose @returns {Maker} */
export const byData = (choose) => (app) => chosenBy(() => choose(app.stage.scene.data))(app);

/**
 * The person decides. The first part is the default.
 * @param {string} label
 * @param {{ key: string, title: string, make: Maker }[]} parts  `key` is the value of `part=` in a URL
 * @returns {Maker}
 */
export const inParts = (label, parts) => (app) => {
  const chosen = () => parts.find(({ key }) => key === app.stage.options.part) ?? parts[0];
  // Indices, since an object would move an integer key such as "50" to the front.
  const tabs = segmented(
    label,
    Object.fromEntries(parts.map(({ title }, index) => [index, title])),
    (index) => app.stage.choose({ part: Number(index) ? parts[Number(index)].key : "" }),
  );
  const part = chosenBy(() => chosen().make)(app);
  const [body, excuse] = [h("div"), h("p", { class: "excuse" })];
  const switched = watcher();
  const queries = () => part.queries?.() ?? [];
  const refusal = () => queries().find((query) => query.refusal)?.refusal ?? "";
  return {
    element: h("div", { class: "parts" }, tabs.element, body),
    get layer() {
      return refusal() ? undefined : part.layer;
    },
    // A part's refusal is shown in its own place, so that the other parts stay within reach.
    queries: () => queries().map(({ fresh }) => ({ fresh, refusal: "" })),
    draw() {
      part.draw();
      if (!switched(chosen(), refusal())) return;
      tabs.show(`${parts.indexOf(chosen())}`);
      excuse.textContent = refusal();
      fill(body, refusal() ? excuse : part.element);
    },
  };
};

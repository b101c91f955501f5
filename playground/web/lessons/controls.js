/** A setting that a slide hands to the reader, since the sidebar is put away. */
import { h, segmented, watcher } from "../lib/dom.js";

/** These each remember settings of their own, and the slide's must go with the reader. */
const SCOPES = ["data", "algorithm"];

/** The link's settings, with any change that is still on its way.
 * @param {import("../types.js").App["stage"]} stage @param {import("../types.js").App["director"]} director */
function getCarriedSettings({ scene }, { requestedSettings }) {
  const entries = Object.entries(scene.recipe.link);
  return Object.fromEntries(entries.map(([name, text]) => [name, requestedSettings[name] ?? text]));
}

/**
 * @param {import("../types.js").App} app @param {import("./types.js").Control} control
 * @returns {import("../types.js").View}
 */
export function control({ stage, director }, { name, label, help, options }) {
  const menu = segmented(label, Object.fromEntries(options), (value) => {
    const { place } = director;
    const carried = SCOPES.includes(name) ? getCarriedSettings(stage, director) : {};
    void director.change(
      { ...carried, [name]: value },
      typeof place === "string" ? place : undefined,
    );
  });
  // An object lists its whole-number keys first, whatever order they were given in.
  const buttons = [...menu.element.querySelectorAll("button")];
  menu.element.append(...options.flatMap(([value]) => buttons.filter((it) => it.value === value)));
  const changed = watcher();
  return {
    element: h("div", { class: "control" }, h("small", { title: help }, label), menu.element),
    draw: () => changed(director.settings[name]) && menu.show(director.settings[name]),
  };
}

/** Controls for the settings that live in a panel. The catalogue in Python describes each. */
import { fill, h, watcher } from "../lib/dom.js";

/** @param {import("../types.js").App} app @param {string} name */
export function field({ director }, name) {
  const menu = h("select", { onchange: ({ target }) => director.change({ [name]: target.value }) });
  const [title, changed] = [h("span"), watcher()];
  const element = h("label", { class: "field" }, title, menu);
  return {
    element,
    draw() {
      if (!changed(director.settings)) return;
      element.hidden = !(name in director.fields);
      if (element.hidden) return;
      const [{ label, help, options }, value] = [
        director.fields[name],
        director.requestedSettings[name],
      ];
      [title.textContent, menu.ariaLabel, element.title] = [label, label, help];
      const all = options.some(([known]) => known === value)
        ? options
        : [...options, [value, value]];
      fill(menu, ...all.map(([option, shown]) => h("option", { value: option }, shown)));
      menu.value = value;
    },
  };
}

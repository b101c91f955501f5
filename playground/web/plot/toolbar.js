/** The tools over the plot, and the classes, which are its legend and its paint. */
import { fill, h, setAttribute, watcher } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { swatch } from "../lib/marks.js";
import { relabelled, TOOLS } from "./tools.js";

/** @import { App, View } from "../types.js" */

/** With points selected, Erase and Relabel act on them at once. @param {App} app @param {string} name */
export function chooseTool({ stage, editor, hand }, name) {
  if (!stage.lens.editable || (name === "line" && !stage.scene.data.simple)) return;
  if (stage.selection.size && name === "erase") return editor.applyToSelection(() => null);
  if (stage.selection.size && name === "relabel") return editor.applyToSelection(relabelled(stage));
  if (name === "line") hand.recall();
  stage.set({ tool: name, remark: TOOLS[name].help });
  if (name === "line" && stage.panel !== "exercises") stage.set({ panel: "line" });
}

/** @param {App} app @param {() => void} fit @returns {View} */
export function toolbar(app, fit) {
  const { stage, director } = app;
  const tools = Object.entries(TOOLS).map(([name, { title, help, key }]) => {
    const glyph = /** @type {import("../lib/icons.js").Icon} */ (name);
    return {
      name,
      button: iconButton(glyph, title, `${title} (${key.toUpperCase()}). ${help}`, () =>
        chooseTool(app, name),
      ),
    };
  });
  const [group, classes] = [
    h("div", { class: "group", role: "group", "aria-label": "Tools" }),
    h("div", { class: "classes", role: "group", "aria-label": "Classes" }),
  ];
  fill(group, ...tools.map(({ button }) => button));
  const renamed = watcher();
  /** @param {string} name @param {number} k */
  const classButton = (name, k) => {
    const onclick = () => stage.set({ brush: k, tool: stage.tool === "spray" ? "spray" : "add" });
    const sign = stage.scene.data.lines > 1 ? "" : `: y = ${k ? "+1" : "−1"}`;
    return h(
      "button",
      { class: "class", "aria-label": `Class ${name}`, title: `${name}${sign}`, onclick },
      swatch(k),
      h("span", {}, name),
    );
  };
  const undo = iconButton(
    "undo",
    "Undo",
    "Undo an edit, typed weights or a change of data (Ctrl+Z)",
    () => director.travel(-1),
  );
  const redo = iconButton("redo", "Redo", "Redo (Ctrl+Shift+Z)", () => director.travel(1));
  const table = iconButton("table", "Points table", "Type or download the points", () =>
    stage.set({ panel: stage.panel === "points" ? "update" : "points" }),
  );
  const element = h(
    "div",
    { class: "toolbar" },
    group,
    classes,
    h(
      "div",
      { class: "ends" },
      undo,
      redo,
      table,
      iconButton("fit", "Fit the view", "Bring every point into view", fit),
    ),
  );
  return {
    element,
    draw() {
      const { data } = stage.scene;
      const { editable } = stage.lens;
      for (const { name, button } of tools) {
        setAttribute(button, "aria-pressed", name === stage.tool);
        button.hidden = name === "line" && !data.simple;
      }
      if (renamed(...data.classes)) fill(classes, ...data.classes.map(classButton));
      for (const [k, button] of [...classes.querySelectorAll("button")].entries()) {
        setAttribute(
          button,
          "aria-pressed",
          editable && k === stage.brush && ["add", "spray"].includes(stage.tool),
        );
        button.disabled = !editable;
      }
      [group.hidden, table.hidden] = [!editable, !data.planar];
      setAttribute(
        element,
        "class",
        `toolbar${data.classes.length > 2 ? " many" : ""}${editable ? " editable" : ""}`,
      );
      setAttribute(table, "aria-pressed", stage.panel === "points");
      undo.disabled = !director.canUndo;
      redo.disabled = !director.ledger.future.length;
    },
  };
}

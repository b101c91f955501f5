/** The keyboard, and presentation clickers, which send Page Up, Page Down, "." or "b". */
import { chooseTool } from "../plot/toolbar.js";
import { nextClass, TOOLS } from "../plot/tools.js";
import { SPEEDS } from "../state/playhead.js";
import { togglePresenting } from "./screen.js";

const TYPES =
  "input:not([type=range], [type=checkbox], [type=file]), textarea, select, [contenteditable], [role=dialog], [role=listbox]";
/** These keep the arrows however they got the focus. The scrubber is the player's own. */
const SLIDERS = "[type=range]:not(.scrubber *), [role=slider]";
const NAVIGABLE = "[type=range], [role=tab]";
const PRESSES = "button, summary, a, label, [type=checkbox], [type=file]";

/** @param {import("../types.js").App} app */
export function listenToKeys(app) {
  const { stage, playhead, editor, director } = app;
  /** @param {number} rungs */
  const hurry = (rungs) => playhead.setSpeed(SPEEDS.indexOf(playhead.speed) + rungs);
  const erase = () => editor.applyToSelection(() => null);
  /** @type {Record<string, () => unknown>} */
  const actions = {
    " ": () => playhead.toggle(),
    ".": () => playhead.toggle(),
    b: () => playhead.toggle(),
    arrowright: () => playhead.step(),
    pagedown: () => playhead.step(),
    arrowleft: () => playhead.back(),
    pageup: () => playhead.back(),
    "shift arrowright": () => playhead.nextPass(),
    home: () => playhead.go({ update: 0 }),
    end: () => playhead.go({ step: Infinity }),
    p: () => togglePresenting(stage),
    o: () => playhead.jumpToOptimum(),
    "+": () => hurry(1),
    "=": () => hurry(1),
    "-": () => hurry(-1),
    escape: () => {
      playhead.pause();
      stage.set({ selection: new Set(), tool: "move", remark: "" });
    },
    delete: erase,
    backspace: erase,
    c: () => stage.set({ brush: nextClass(stage, stage.brush) }),
    "control z": () => director.travel(-1),
    "control shift z": () => director.travel(1),
    "control y": () => director.travel(1),
    ...Object.fromEntries(
      Object.entries(TOOLS).map(([name, { key }]) => [key, () => chooseTool(app, name)]),
    ),
  };

  // A button that was clicked keeps the focus, but Space is then meant for the player.
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), true);
  addEventListener(
    "keydown",
    (event) => {
      const key = (event.key ?? "").toLowerCase();
      tabbed ||= key === "tab";
      const within = (/** @type {string} */ kinds) =>
        event.target instanceof Element && event.target.closest(kinds);
      const closedMenu =
        within("[role=combobox][aria-expanded=false], select") &&
        (!tabbed || key.startsWith("page"));
      if (document.querySelector("dialog[open]")) return;
      const control = event.ctrlKey || event.metaKey ? "control " : "";
      // The browser's undo would change a committed field's text, and not the value behind it.
      const committedField = control && /^[zy]$/.test(key) && within("[data-committed=true]");
      if (event.altKey || (within(TYPES) && !closedMenu && !committedField)) return;
      if (committedField instanceof HTMLElement) committedField.blur(); // so that it is redrawn
      if (/^(arrow|[-+=])/.test(key) && within(".cursor")) return;
      if (tabbed && key === " " && within(PRESSES)) return;
      const ownsArrows = within(SLIDERS) || (within(NAVIGABLE) && (tabbed || !within(".player")));
      if (/^(arrow|home|end)/.test(key) && ownsArrows) return;
      const action =
        actions[`${control}${event.shiftKey ? "shift " : ""}${key}`] ?? actions[control + key];
      if (!action) return;
      event.preventDefault();
      if (key !== "escape") event.stopPropagation();
      action();
    },
    true,
  );
}

/** The screen as a whole: presenter mode, a frame in a course page, and the parts that are hidden. */
import { h, setAttribute, watcher } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { presentation } from "../lib/surface.js";
import { formatAddress, HOME, PARTS } from "../state/address.js";

/** The least that the player needs, in pixels. Presenter mode enlarges it to fill the screen. */
const ROOM = { width: 1040, height: 590, lesson: 150 };

/** @param {import("../state/stage.js").Stage} stage */
export function togglePresenting(stage) {
  const on = !stage.options.present;
  stage.choose({ present: on ? "1" : "" });
  const asked = on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.();
  asked?.catch(() => {}); // large type serves without the full screen
}

/** @param {import("../types.js").App} app @param {HTMLElement} root @returns {import("../types.js").View} */
export function screen({ stage, director }, root) {
  const { body } = document;
  const settings = iconButton("sliders", "Settings", "Show or hide the settings", () =>
    setAttribute(settings, "aria-pressed", body.classList.toggle("with-settings")),
  );
  const leave = iconButton("close", "Stop presenting", "Stop presenting (P)", () =>
    togglePresenting(stage),
  );
  const whole = h(
    "a",
    {
      class: "button square",
      target: "_blank",
      rel: "opener", // the new tab asks this frame for its file and edits
      "aria-label": "Open in a tab of its own",
      title: "Open in a tab of its own",
    },
    icon("leave"),
  );
  for (const type of ["pointerdown", "focus", "click"])
    whole.addEventListener(type, () => {
      const { snapshot } = director;
      const { embed, hide, ...view } = snapshot.view;
      whole.href = formatAddress(stage.page, { ...snapshot, view });
    });
  whole.href = HOME;

  let [width, scale] = [0, 1];
  new ResizeObserver(([{ contentRect }]) => {
    width = contentRect.width;
    scale = Number(getComputedStyle(body).getPropertyValue("--scale")) || 1;
    stage.invalidate();
  }).observe(root.parentElement ?? body);
  addEventListener("resize", stage.invalidate);
  const changed = watcher();
  return {
    element: h("div", { class: "corner" }, settings, leave, whole),
    draw() {
      const { options, page } = stage;
      const [presenting, embedded] = [Boolean(options.present), options.embed === "true"];
      const needed = ROOM.width + (page === "lessons" ? ROOM.lesson : 0);
      const zoom = presenting
        ? Math.max(Math.min(width / needed, innerHeight / ROOM.height), 1)
        : scale;
      if (!changed(options, page, zoom)) return;
      const hidden = Object.keys(PARTS).filter((part) => stage.hides(part));
      setAttribute(body, "data-page", page);
      setAttribute(
        body,
        "data-hide",
        [...hidden, ...(presenting || embedded ? ["menu"] : [])].join(" "),
      );
      body.classList.toggle("presenting", presenting);
      body.classList.toggle("embedded", embedded);
      [settings.hidden, leave.hidden, whole.hidden] = [
        !presenting,
        !presenting,
        presenting || !embedded,
      ];
      presentation.zoom = zoom;
      root.style.setProperty("--zoom", `${zoom}`);
    },
  };
}

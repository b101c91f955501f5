/** The point under the pointer: its row, its class, where it is and what it scores. */
import { fill, h, watcher } from "../lib/dom.js";
import { number, whole } from "../lib/format.js";

/** @param {import("../types.js").App} app @param {import("./camera.js").Camera} camera */
export function tooltip({ stage, editor }, camera) {
  const element = h("div", { class: "tooltip", role: "tooltip", hidden: true });
  const changed = watcher();
  const draw = () => {
    const { points, hovered: i, scene } = stage;
    const note = i < 0 ? "" : (stage.decoration?.about?.(i) ?? "");
    if (
      !changed(
        i,
        points,
        points.version,
        i < 0 || stage.scoring,
        camera.version,
        editor.busy,
        note,
        !stage.glide,
      )
    )
      return;
    const [x, y] = [camera.x(points.u[i]), camera.y(points.v[i])];
    element.hidden = i < 0 || stage.lens.info.kind === "votes" || editor.busy || !camera.sees(x, y);
    element.hidden ||= Boolean(stage.glide); // the scores are then those of no step
    if (element.hidden) return;
    const { x1, x2, rows, held } = points.columns;
    const [z, alpha] = [stage.scoring.z[i], stage.support.get(points.columns.ids[i])];
    const predicted = stage.scoring.predicted[i];
    const taken = scene.data.lines > 1 ? `taken for ${scene.data.classes[predicted]}` : "wrong";
    const verdict = predicted === points.k[i] ? "right" : taken;
    const pickable = stage.tool === "move" && scene.story.takesPicks && !held[i];
    fill(
      element,
      h(
        "b",
        {},
        `${scene.data.noun} ${whole(rows[i])}${held[i] ? ", for testing" : ""} · ${scene.data.classes[points.k[i]]}`,
      ),
      !scene.data.worded && h("span", {}, `(${number(x1[i], 7)}, ${number(x2[i], 7)})`),
      scene.data.standardised &&
        h("span", {}, `standardised (${number(points.pair[0][i])}, ${number(points.pair[1][i])})`),
      h("span", {}, `${scene.data.lines > 1 ? "lead" : "z"} = ${number(z)}, ${verdict}`),
      alpha !== undefined && h("span", {}, `α = ${number(alpha)}`),
      note && h("span", {}, note),
      pickable && h("small", {}, "Click to make it the next example"),
    );
    const [cx, cy] = camera.middle;
    element.style.cssText = `left:${x}px; top:${y}px; translate: ${x > cx ? "calc(-100% - 14px)" : "14px"} ${y > cy ? "calc(-100% - 10px)" : "10px"}`;
  };
  return { element, draw };
}

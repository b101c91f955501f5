/** The start of an exported page. Recorded answers stand in for the server's. */
import { h } from "../lib/dom.js";
import { desk, Refusal } from "../net/desk.js";
import { unpack } from "../net/packet.js";
import { director, root } from "../player.js";
import { hrefOf } from "../state/address.js";
import { frameOf } from "../state/frames.js";

/** @param {ArrayBuffer} packet what `playground/sharing/page.py` recorded */
export function play(packet) {
  const { answers, opensOn, title, note, every } = unpack(packet);
  desk.recorded = true;
  desk.ask = async (question, _, { line } = {}) => {
    const moment = line && ("threshold" in line ? "overlay" : (line.step ?? "optimum"));
    const answer = answers[line ? `${question} ${moment}` : question];
    if (answer) return answer;
    throw new Refusal("That needs the app. This page holds one recorded run.");
  };
  const heading = h(
    "header",
    { class: "lp" },
    h("h1", {}, title),
    h("small", {}, note),
    h("b", {}, "Linear Playground"),
  );
  document.body.append(heading, h("main", {}, root));
  document.body.classList.toggle("updates-only", !every);

  const { settings, view, overlay } = opensOn;
  const { mount } = director;
  director.mount = (app) => {
    if (overlay) app.stage.set({ overlay: restoreOverlay(overlay, answers.overlay) });
    // The app explains a comparison in the Compare panel, which this page does not have.
    const sentence = "This line is for comparison with the run. Step or Play shows the run.";
    if (overlay?.caption)
      app.stage.scene.story.cases[overlay.told] = { title: overlay.caption, sentence, lines: [] };
    mount(app);
  };
  const report = {
    link: settings,
    settings,
    data: {},
    algorithmNames: [],
    fields: {},
    waiting: {},
  };
  const quiet = { desk: "", changes: 0, fresh: 0, complaints: [], refused: false, missing: null };
  director.send = () => void director.receive({ ...report, ...quiet });
  const hide = [view.hide, "menu,tools,tabs"].filter(Boolean).join();
  void director.visit(hrefOf({ settings, view: { ...view, hide }, edits: "" }));
}

/**
 * @param {import("../types.js").Frame & { cut: import("../types.js").Slots }} serialized  by `standalone.js`
 * @param {import("../types.js").Page} page  the line and its readouts
 */
function restoreOverlay({ cut, support, ...described }, page) {
  const frame = frameOf(page);
  return { ...frame, ...described, at: { ...frame.at, ...cut }, support: new Map(support) };
}

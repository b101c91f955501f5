/** The person's own line. It is drawn at once, and its readouts follow from the server. */
import { desk, latestOnly, reason } from "../net/desk.js";
import { frameOf } from "./frames.js";

/** @import { Frame, Line, Model, Slots } from "../types.js" */

export class Hand {
  #judge = latestOnly();
  /** The last line that was placed, in the data's own units. @type {{ own: number[], key: string } | null} */
  lastLine = null;

  /** @param {import("./stage.js").Stage} stage @param {import("./playhead.js").Playhead} playhead */
  constructor(stage, playhead) {
    this.stage = stage;
    this.playhead = playhead;
  }

  /** @param {Line} line */
  place({ w1, w2, b }) {
    const { stage } = this;
    if (!stage.scene.data.simple || !Number.isFinite(w1 + w2 + b)) return;
    this.lastLine = { own: stage.points.ownLine({ w1, w2, b }), key: stage.dataKey };
    this.#put(Float64Array.of(w1, w2, b), [w1, w2, b], {});
  }

  /** Bring back the line that Step or Play put away. */
  recall() {
    if (this.lastLine?.key === this.stage.dataKey)
      this.place(this.stage.points.scaledLine(this.lastLine.own));
  }

  /** Slide the boundary to where its own scores equal `threshold`. @param {number} threshold */
  cutAt(threshold) {
    const { lines, subject, at, kind } = this.stage.selected;
    const { uncut = lines?.at(-1) ?? 0 } = at;
    // Whether it was the optimum or a step that slid. Of the person's own line it says neither.
    const slidOptimum = kind === "hand" ? at.slidOptimum : +(kind === "optimum");
    if (this.stage.scene.data.lines > 1 || !Number.isFinite(threshold)) return;
    const slid = lines?.with(-1, uncut - threshold);
    this.#put(slid, slid ? [...slid] : { ...subject, threshold }, {
      threshold,
      uncut,
      slidOptimum,
    });
  }

  /** @param {Model | undefined} lines @param {Frame["subject"]} subject @param {Slots} notes */
  #put(lines, subject, notes) {
    const { stage } = this;
    const { scene } = stage;
    if (scene.obstacle || desk.recorded) return;
    this.playhead.pause();
    const {
      changed,
      threshold,
      uncut,
      slidOptimum,
      stage: reached,
      step,
      update,
      to1,
      dual,
      primal,
      gap,
      ...earlier
    } = stage.selected.at;
    const at = { ...earlier, ...notes, pending: 1 };
    stage.set({
      overlay: {
        kind: "hand",
        told: "threshold" in notes ? "cut" : "hand",
        hand: [],
        lines,
        subject,
        at,
      },
      remark: "",
    });
    void this.#judge(async () => {
      const page = await desk
        .ask("judge", scene.recipe, { line: subject })
        .catch((error) => void reason(error));
      const now = stage.overlay;
      if (!page || now?.kind !== "hand" || stage.scene !== scene) return;
      const pending = +(now.subject !== subject);
      stage.set({ overlay: { ...now, at: { ...now.at, ...frameOf(page).at, pending } } });
    });
  }
}

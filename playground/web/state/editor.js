/** Changing the points. Each change is drawn at once, and the optimum follows it. */
import { desk, latestOnly, reason } from "../net/desk.js";
import { parseEntries, parsePoint, preserveSplit } from "./edits.js";
import { frameOf } from "./frames.js";
import { Points } from "./points.js";

/** @import { Placed } from "./points.js" */
/** @typedef {Map<number, Placed | null>} Changes  null erases */

export class Editor {
  /** The entries of the edits' text by id, while a gesture is under way. @type {Map<number, string> | null} */
  #draft = null;
  /** The entries that the server last received, and the points that it made of them.
   * @type {{ entries: Map<number, string>, points: Points } | null} */
  #loaded = null;
  #glimpse = latestOnly();
  #nextId = 0;
  /** @type {import("./playhead.js").Place} */
  #place = 0;
  #gesture = 0;

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {import("./playhead.js").Playhead} playhead
   * @param {import("./director.js").Director} director
   */
  constructor(stage, playhead, director) {
    this.stage = stage;
    this.playhead = playhead;
    this.director = director;
  }

  get busy() {
    return this.#draft !== null;
  }

  /** An id that no point has. */
  newId() {
    this.#begin();
    return this.#nextId++;
  }

  /** Part of a gesture. With `follow`, the optimum takes the run's place. @param {Changes} changes */
  change(changes, follow = false) {
    const { stage } = this;
    const { firstNewId } = stage.scene.data;
    for (const id of changes.keys()) if (id < 0) changes.delete(id); // a test file's
    if (!changes.size || !stage.scene.data.planar) return;
    const draft = this.#begin();
    for (const [id, point] of changes) {
      if (point) draft.set(id, this.#formatEntry(id, point));
      else if (id < firstNewId) draft.set(id, `${id}`);
      else draft.delete(id);
    }
    if (follow && stage.optimum && stage.overlay?.kind !== "hand") this.#place = "optimum";
    stage.points = stage.points.edited(changes);
    stage.invalidate();
    const gesture = this.#gesture;
    void this.#glimpse(() => this.#look(gesture));
  }

  /** End the gesture, as one entry for undo. */
  commit() {
    if (!this.#draft) return;
    const edits = this.#formatDraft(this.#draft);
    this.#draft = null;
    this.#gesture += 1;
    this.director.edit(edits, this.#place);
  }

  /** A whole gesture. @param {Changes} changes */
  apply(changes) {
    this.change(changes);
    this.commit();
  }

  /** Do the same to every selected point. @param {(point: Placed) => Placed | null} change */
  applyToSelection(change) {
    const { points, selection } = this.stage;
    const present = [...selection].filter((id) => points.find(id) >= 0);
    this.apply(new Map(present.map((id) => [id, change(points.placed(points.find(id)))])));
  }

  /** @param {Map<number, string>} draft */
  #formatDraft(draft) {
    return preserveSplit(this.director.edits, [...draft.values()].join(";"), this.stage.scene);
  }

  /**
   * The entry that shows point `id` at `point`. The server may have spoiled a drawn point's class or
   * coordinates; the entry keeps what was drawn, so that turning the setting off brings it back.
   * @param {number} id @param {Placed} point
   */
  #formatEntry(id, point) {
    const { swapped, classes } = this.stage.scene.data;
    const unswap = (/** @type {number} */ k) => (swapped ? 1 - k : k);
    const drawn = parsePoint(this.#loaded?.entries.get(id) ?? "");
    const index = drawn ? this.stage.points.find(id) : -1;
    const loadedIndex = index < 0 ? -1 : (this.#loaded?.points.find(id) ?? -1);
    if (!drawn || !this.#loaded || loadedIndex < 0)
      return [id, point.x1, point.x2, unswap(point.k)].join();
    const loaded = this.#loaded.points.placed(loadedIndex);
    return [
      id,
      loaded.x1 === drawn.x1 ? point.x1 : drawn.x1,
      loaded.x2 === drawn.x2 ? point.x2 : drawn.x2,
      (unswap(point.k) + drawn.k - unswap(loaded.k) + classes.length) % classes.length,
    ].join();
  }

  #begin() {
    if (!this.#draft) {
      const { scene } = this.stage;
      this.#draft = parseEntries(this.director.edits);
      const entries = parseEntries(scene.recipe.edits);
      this.#loaded = { entries, points: new Points(scene.points, scene.data) };
      this.#nextId = [...this.#draft.keys()].reduce(
        (id, used) => Math.max(id, used + 1),
        this.stage.scene.data.firstNewId,
      );
      this.#place = this.director.place;
      this.playhead.pause();
    }
    return this.#draft;
  }

  /** Ask for the one frame that matters while the hand is moving. @param {number} gesture */
  async #look(gesture) {
    const { stage } = this;
    if (!this.#draft || gesture !== this.#gesture) return;
    const recipe = { ...stage.scene.recipe, edits: this.#formatDraft(this.#draft), picks: {} };
    const step = typeof this.#place === "number" ? this.#place : null;
    const reply = await desk.ask("glimpse", recipe, { step }).catch((error) => void reason(error));
    if (!reply || gesture !== this.#gesture) return;
    const frame = reply.frame && frameOf(reply.frame);
    stage.facts = reply.facts;
    stage.lens.info.shapes = reply.shapes;
    stage.optimum = frame?.kind === "optimum" ? frame : null;
    stage.remark = this.#place === "optimum" && !stage.optimum ? reply.verdict : "";
    const follows = stage.optimum ? this.#place === "optimum" : frame !== null;
    if (follows && stage.overlay?.kind !== "hand") stage.overlay = frame;
    stage.invalidate();
  }
}

/** The edits and typed text of each data set, and the history for undo. It lasts as long as the tab. */
import { recall, remember } from "../lib/memory.js";

/** @import { Recipe, Settings } from "../types.js" */
/** @typedef {Recipe["picks"]} Picks */

/**
 * @typedef {object} Entry
 * @property {Settings} data
 * @property {string} edits
 * @property {Picks} [picks]
 * @property {Settings} [settings]  restored with `data`, such as typed weights
 * @property {Settings} [inverse]  in a step that changes only `settings`, the values that they replace
 *
 * @typedef {object} Undoable  settings that hold a person's work but do not decide the points
 * @property {Settings} values
 * @property {Settings} scope  the settings within which those values have their meaning
 * @property {string} algorithm
 */

const MOST_UNDONE = 200;

/** @param {Settings} data */
export const keyOf = (data) => JSON.stringify(data);

/** The key of a data set's edits. Drawn points are the same for any number of classes. @param {Settings} data */
export const getDataKey = (data) => keyOf(data.data === "blank" ? { data: "blank" } : data);

export class Ledger {
  /** @type {Record<string, string>} */
  #edits = {};
  /** @type {Record<string, string>} */
  #texts = {};
  /** @type {Undoable | undefined} */
  #undoable;
  /** @type {Entry[]} */
  past = [];
  /** @type {Entry[]} */
  future = [];
  /** The settings that decide which points there are. @type {Settings} */
  data = {};

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    const kept = recall(name);
    if (!kept) return;
    ({ past: this.past, future: this.future, data: this.data, texts: this.#texts = {} } = kept);
    this.#undoable = kept.undoable;
    // Earlier releases kept a drawing for each number of classes. Undo reaches all but one of them.
    const stored = Object.entries(kept.edits);
    const current = stored.filter(([key]) => key === keyOf(this.data));
    for (const [key, edits] of [...current, ...stored]) {
      const data = JSON.parse(key);
      this.#edits[getDataKey(data)] ??= edits;
      if (this.#edits[getDataKey(data)] !== edits) this.past.unshift({ data, edits });
    }
  }

  get dataKey() {
    return getDataKey(this.data);
  }

  get edits() {
    return this.getEdits(this.dataKey);
  }

  /** @param {string} dataKey */
  getEdits(dataKey) {
    return this.#edits[dataKey] ?? "";
  }

  /** @param {string} dataKey */
  getText(dataKey) {
    return this.#texts[dataKey] ?? "";
  }

  /** @param {string} dataKey @param {string} text */
  setText(dataKey, text) {
    if (text === this.getText(dataKey)) return;
    this.#texts[dataKey] = text;
    this.#save();
  }

  /** Move on to these points, so that undo comes back. @param {Entry} entry @param {Picks} [picks] the current ones */
  record(entry, picks) {
    if (keyOf(entry.data) === keyOf(this.data) && entry.edits === this.edits) return;
    const dataKey = getDataKey(entry.data);
    const hidden = this.getEdits(dataKey);
    if (this.data.data) this.#push(this.#createEntry(picks));
    if (hidden && hidden !== entry.edits && dataKey !== this.dataKey)
      this.#push({ data: entry.data, edits: hidden });
    this.#adopt(entry);
  }

  /** Make the current state a step of history, before `picks` are discarded. @param {Picks} [picks] */
  pushCheckpoint(picks) {
    this.#push(this.#createEntry(picks));
    this.#save();
  }

  /** With `isNewStep`, a change of values within one scope enters the history.
   * @param {Undoable} after @param {boolean} isNewStep */
  setUndoable(after, isNewStep) {
    const before = this.#undoable ?? after;
    if (JSON.stringify(after) === JSON.stringify(this.#undoable)) return;
    this.#undoable = after;
    const isSameScope = keyOf(before.scope) === keyOf(after.scope);
    if (isNewStep && isSameScope && keyOf(before.values) !== keyOf(after.values)) {
      const [settings, inverse] = [before, after].map(({ values, scope, algorithm }) => ({
        ...scope,
        ...values,
        algorithm,
      }));
      this.#push({ data: this.data, edits: this.edits, settings, inverse });
    }
    this.#save();
  }

  /** Replace a data set's latest edits, with no new step of history. @param {string} dataKey @param {string} edits */
  amend(dataKey, edits) {
    if (edits) this.#edits[dataKey] = edits;
    else delete this.#edits[dataKey];
    for (const entry of dataKey === this.dataKey ? [] : [this.past.at(-1), this.future.at(-1)])
      if (entry && getDataKey(entry.data) === dataKey) entry.edits = edits;
    this.#save();
  }

  /** Undo or redo. @param {-1 | 1} way @param {Picks} [picks] the current ones
   * @returns {Entry | undefined} the entry that is now current */
  travel(way, picks) {
    const [from, to] = way < 0 ? [this.past, this.future] : [this.future, this.past];
    const entry = from.pop();
    if (!entry) return undefined;
    const { settings, inverse } = entry;
    to.push({
      ...this.#createEntry(picks),
      ...(inverse && { settings: inverse, inverse: settings }),
    });
    this.#adopt(entry);
    return entry;
  }

  /** Revert `travel(way)` and delete the entry that it reached, which cannot be opened. @param {-1 | 1} way */
  discardCurrent(way) {
    const entry = (way < 0 ? this.future : this.past).pop();
    if (entry) this.#adopt(entry);
  }

  /** @param {Picks} [picks] @returns {Entry} */
  #createEntry(picks) {
    const settings = { ...this.#undoable?.scope, ...this.#undoable?.values };
    return { data: this.data, edits: this.edits, picks, settings };
  }

  /** @param {Entry} entry */
  #push(entry) {
    this.past = [...this.past, entry].slice(-MOST_UNDONE);
    this.future = [];
  }

  /** @param {Entry} entry */
  #adopt({ data, edits }) {
    this.data = data;
    this.amend(this.dataKey, edits);
  }

  #save() {
    const current = {
      edits: this.#edits,
      texts: this.#texts,
      undoable: this.#undoable,
      data: this.data,
    };
    // When storage is short, the oldest history goes first.
    for (const depth of [MOST_UNDONE, 50, 12, 3, 0]) {
      const [past, future] = [this.past, this.future].map((all) =>
        depth ? all.slice(-depth) : [],
      );
      if (remember(this.name, { ...current, past, future })) return;
    }
  }
}

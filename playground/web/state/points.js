/** The points: their classes, their features as the algorithm sees them, and their places in view. */
import { bisect, extent } from "../lib/scales.js";

/** @import { Columns, Description, Line, Model } from "../types.js" */
/** @typedef {{ x1: number, x2: number, k: number }} Placed  in the data's own units */

const MAX_DRIFT = 1e-9; // as in `core/ties.py`

export class Points {
  /** Changes whenever a lens moves the points. */
  version = 0;

  /** @param {Columns} columns @param {Description} data */
  constructor(columns, data) {
    this.columns = columns;
    this.data = data;
    this.n = columns.ids.length;
    this.k = columns.k;
    /** Of two classes, ±1. */
    this.y = columns.k.map((k) => (k ? 1 : -1));
    /** The two columns that are shown, standardised if the algorithm sees them so. */
    this.pair = [columns.x1, columns.x2].map((own, axis) =>
      data.standardised ? own.map((x) => this.scaled(x, axis)) : own,
    );
    this.u = this.pair[0];
    this.v = this.pair[1];
    this.box = [...extent(this.u), ...extent(this.v)];
  }

  /** @param {Float64Array} u @param {Float64Array} v */
  place(u, v) {
    Object.assign(this, { u, v, box: [...extent(u), ...extent(v)], version: this.version + 1 });
  }

  /** @param {number} i @param {number} j */
  feature(i, j) {
    return this.columns.features?.[i * this.data.features.length + j] ?? this.pair[j][i];
  }

  /** How many digits a line in the data's own units needs: a column far from 0 cancels some. */
  get digits() {
    this.#digits ||= Math.max(
      ...[this.columns.x1, this.columns.x2].map(extent).map(([low, high]) => {
        const far = Math.abs(low + high) / (high - low || Infinity) || 0;
        return 5 + Math.min(Math.floor(Math.log10(Math.max(far, 1))), 10);
      }),
    );
    return this.#digits;
  }
  #digits = 0;

  /** @param {number} axis */
  spread = (axis) => this.data.spread[this.data.shown[axis]] ?? 1;

  /** @param {number} axis */
  centre = (axis) => this.data.centre[this.data.shown[axis]] ?? 0;

  /** @param {number} own @param {number} axis */
  scaled = (own, axis) => (own - this.centre(axis)) / this.spread(axis);

  /** @param {number} scaled @param {number} axis */
  own = (scaled, axis) => scaled * this.spread(axis) + this.centre(axis);

  /** A line in the data's own units, as the algorithm sees it. @param {number[]} own @returns {Line} */
  scaledLine([w1, w2, b]) {
    return {
      w1: w1 * this.spread(0),
      w2: w2 * this.spread(1),
      b: b + w1 * this.centre(0) + w2 * this.centre(1),
    };
  }

  /** @param {Line} line */
  ownLine({ w1, w2, b }) {
    const own = [w1 / this.spread(0), w2 / this.spread(1)];
    return [...own, b - own[0] * this.centre(0) - own[1] * this.centre(1)];
  }

  /** The position of the point with this id, or −1. @param {number} id */
  find(id) {
    const { ids } = this.columns;
    const i = bisect(this.n, (k) => ids[k], id);
    return ids[i] === id ? i : -1;
  }

  /** @param {number} i @returns {Placed} */
  placed(i) {
    return { x1: this.columns.x1[i], x2: this.columns.x2[i], k: this.k[i] };
  }

  /** Each line's score of each point, line by line. @param {Model} model @param {number} rounding @param {Float64Array} z */
  score(model, rounding, z) {
    if (!this.columns.features) {
      this.columns.features = new Float64Array(2 * this.n).map((_, k) => this.pair[k & 1][k >> 1]);
    }
    return score(this.columns.features, this.data.features.length, model, rounding, z);
  }

  /** Visit the points in an order that is spread over all of them, until `visit` says to stop.
   * @param {(i: number) => boolean | void} visit */
  scan(visit) {
    const { n } = this;
    const stride = n % 7919 ? 7919 : 7907;
    for (let k = 0, i = 0; k < n && !visit(i); k++) i = (i + stride) % n;
  }

  /** With these points placed or, for null, erased. @param {Map<number, Placed | null>} changes */
  edited(changes) {
    const { columns, data } = this;
    const added = [...changes.keys()].filter((id) => this.find(id) < 0).sort((a, b) => a - b);
    const [n, width] = [this.n + added.length, data.features.length];
    /** @template {Float64Array | Int32Array | Int8Array} Kind @param {Kind} room @param {Kind} values */
    const copied = (room, values) => {
      room.set(values);
      return room;
    };
    const next = {
      x1: copied(new Float64Array(n), columns.x1),
      x2: copied(new Float64Array(n), columns.x2),
      k: copied(new Int8Array(n), columns.k),
      ids: copied(new Int32Array(n), columns.ids),
      rows: copied(new Int32Array(n), columns.rows),
      held: copied(new Int8Array(n), columns.held),
    };
    // Only Python maps features, so a point that was just placed has none until it answers.
    const mapped =
      width > 2 && columns.features
        ? copied(new Float64Array(n * width), columns.features)
        : undefined;
    next.ids.set(added, this.n);
    next.rows.set(
      added.map((id) => id - data.firstNewId + data.firstNewRow),
      this.n,
    );
    for (const [id, point] of changes) {
      const i = bisect(n, (k) => next.ids[k], id);
      [next.x1[i], next.x2[i], next.k[i]] = point ? [point.x1, point.x2, point.k] : [0, 0, -1];
      mapped?.fill(NaN, i * width, (i + 1) * width);
    }
    if (!next.k.includes(-1)) return new Points({ ...next, features: mapped }, data);
    const kept = Object.entries(next).map(([name, values]) => [
      name,
      values.filter((_, i) => next.k[i] >= 0),
    ]);
    const features = mapped?.filter((_, j) => next.k[Math.floor(j / width)] >= 0);
    return new Points({ ...Object.fromEntries(kept), features }, data);
  }
}

/**
 * z = w·x + b for each line and each row, with the ties of `core.measures`: a score within rounding
 * of −1, 0 or 1 is exactly that, and scores that tie for first are equal.
 * @param {Float64Array} rows @param {number} width @param {Model} model @param {number} rounding
 * @param {Float64Array} [z] where to write them
 */
export function score(
  rows,
  width,
  model,
  rounding,
  z = new Float64Array(((rows.length / width) * model.length) / (width + 1)),
) {
  const rowCount = rows.length / width;
  const errors = model.length > width + 1 ? new Float64Array(z.length) : null;
  let out = 0;
  for (let line = 0; line < model.length; line += width + 1) {
    const b = model[line + width];
    for (let first = 0; first < rows.length; first += width) {
      let sum = 0;
      let size = Math.abs(b);
      for (let j = 0; j < width; j++) {
        const term = model[line + j] * rows[first + j];
        sum += term;
        size += Math.abs(term);
      }
      sum += b;
      const error = Math.min(rounding * size, Math.max(MAX_DRIFT, 4 * Number.EPSILON * size));
      if (errors) errors[out] = error;
      if (Math.abs(sum) < error) sum = 0;
      z[out++] = Math.abs(Math.abs(sum) - 1) < error ? Math.sign(sum) : sum;
    }
  }
  for (let row = 0; errors && row < rowCount; row++) {
    let top = row;
    for (let at = row; at < out; at += rowCount) if (z[at] > z[top]) top = at;
    for (let at = row; at < out; at += rowCount)
      if (z[top] - z[at] < errors[top] + errors[at]) z[at] = z[top];
  }
  return z;
}

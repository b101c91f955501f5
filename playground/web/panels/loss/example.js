/** The point whose numbers the Loss panel prints, scored by the line of the frame on show. */
import { score } from "../../state/points.js";

/**
 * @typedef {object} Example
 * @property {number} index
 * @property {Float64Array} x
 * @property {Float64Array} line  the weights and then the bias
 * @property {number} z
 * @property {boolean} isPositive  the prediction
 */

/** The line that is animated between two frames is no step's, so it is not used.
 * @param {import("../../state/stage.js").Stage} stage @returns {Example | null} */
export function scoreExample({ points, focus, shown: { lines: line }, scene }) {
  const index = focus < 0 ? points.columns.held.indexOf(0) : focus;
  if (!line || index < 0) return null;
  const x = Float64Array.from(scene.data.features, (_, j) => points.feature(index, j));
  const [z] = score(x, x.length, line, scene.rounding);
  return { index, x, line, z, isPositive: z > 0 || (z === 0 && scene.story.fires) };
}

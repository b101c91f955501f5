/** A classifier that a comparison draws in place of the run. The readouts then describe it. */
import { drawStreet } from "../../plot/layers/street.js";
import { asLine, frameOf } from "../../state/frames.js";

/** @import { Layer } from "../../plot/layers.js" */

/** What `_describe_classifier` in `playground/scene/compare.py` returns.
 * @typedef {{ page: import("../../types.js").Page, caption: string }} Classifier */

/**
 * @param {Classifier} classifier  drawn with its street, over whatever `extras.under` draws
 * @param {Layer} extras
 * @returns {Layer}
 */
export function createComparisonLayer({ page, caption }, extras) {
  const frame = { ...frameOf(page), caption };
  return {
    ...extras,
    alone: true,
    frame,
    under(pen, stage) {
      extras.under?.(pen, stage);
      drawStreet(pen, asLine(frame.lines ?? []));
    },
  };
}

/** Colours as the 32-bit pixels of an `ImageData`. */
import { channels } from "../lib/palette.js";

const STEPS_PER_UNIT = 8;
const STEP_COUNT = 128; // covers scores from −8 to 8

/** @param {string} colour  as `faded` returns it */
export function packColour(colour) {
  const [red, green, blue] = channels(colour);
  const alpha = Math.round(255 * Number.parseFloat(colour.split(",")[3]));
  return (red | (green << 8) | (blue << 16) | (alpha << 24)) >>> 0;
}

/** Tabulate `colourOf`, and return a function from a score to its packed colour.
 * @param {(z: number) => string} colourOf */
export function createRamp(colourOf) {
  const middle = STEP_COUNT / 2;
  const table = Uint32Array.from({ length: STEP_COUNT }, (_, step) =>
    packColour(colourOf((step - middle + 0.5) / STEPS_PER_UNIT)),
  );
  return (/** @type {number} */ z) =>
    table[Math.max(0, Math.min(Math.floor(STEPS_PER_UNIT * z) + middle, STEP_COUNT - 1))];
}

/** The text form of edits, which `playground/data/edits.py` defines. */

/** @import { Placed } from "./points.js" */

const SPLIT_PREFIX = "split:";

/** Each point's entry by its id, without the split entry. @param {string} edits @returns {Map<number, string>} */
export const parseEntries = (edits) =>
  new Map(
    edits
      .split(";")
      .filter((entry) => entry && !entry.startsWith(SPLIT_PREFIX))
      .map((entry) => [Number.parseInt(entry, 10), entry]),
  );

/** The point that an entry places, or null if it erases one. @param {string} entry @returns {Placed | null} */
export function parsePoint(entry) {
  const [, x1, x2, k] = entry.split(",").map(Number);
  return k === undefined ? null : { x1, x2, k };
}

/** The split entry of `edits`, or "". @param {string} edits */
export const findSplitEntry = (edits) =>
  edits.startsWith(SPLIT_PREFIX) ? edits.split(";", 1)[0] : "";

/**
 * `next`, with a split entry that keeps each added point on the side of the test split that it had
 * in `previous`. With no test share there are no sides, and no entry is created.
 * @param {string} previous @param {string} next @param {import("../types.js").Scene} scene
 */
export function preserveSplit(previous, next, { recipe, data: { firstNewId } }) {
  if (findSplitEntry(next) || ![...parseEntries(next).keys()].some((id) => id >= firstNewId))
    return next;
  const splitEntry =
    findSplitEntry(previous) || (recipe.link.holdout && createSplitEntry(previous, firstNewId));
  return splitEntry ? `${splitEntry};${next}` : next;
}

/** @param {string} edits @param {number} firstNewId */
function createSplitEntry(edits, firstNewId) {
  /** @type {(string | undefined)[]} */
  const classes = [];
  for (const [id, entry] of parseEntries(edits))
    if (id >= firstNewId) classes[id - firstNewId] = parsePoint(entry)?.k.toString(36);
  return SPLIT_PREFIX + Array.from(classes, (digit) => digit ?? "-").join("");
}

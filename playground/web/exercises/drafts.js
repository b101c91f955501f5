/** What was typed into recent exercises. It outlasts a reload of the tab. */
import { recall, remember } from "../lib/memory.js";

/**
 * @typedef {object} Draft
 * @property {string[]} [texts]  one for each box
 * @property {boolean} [isChecked]  whether a paper problem's texts have been marked
 * @property {number} [revealedCount]  the steps of its working that are on show
 */

const STORAGE_KEY = "exercise drafts";
const MAX_DRAFTS = 30;

/** @returns {Map<string, Draft>} */
const readDrafts = () => new Map(recall(STORAGE_KEY));

/** @param {string} exercise @returns {Draft} */
export const getDraft = (exercise) => readDrafts().get(exercise) ?? {};

/** @param {string} exercise @param {Draft} changes */
export function updateDraft(exercise, changes) {
  const drafts = readDrafts();
  const draft = { ...drafts.get(exercise), ...changes };
  drafts.delete(exercise); // so that it becomes the most recent
  remember(STORAGE_KEY, [...drafts.set(exercise, draft)].slice(-MAX_DRAFTS));
}

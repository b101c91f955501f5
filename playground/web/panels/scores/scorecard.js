/** What `playground/scene/scores.py` says of the line on show. */
import { Query } from "../../state/query.js";

/**
 * @typedef {object} Scorecard
 * @property {string} shown  the part that the matrix and the curves describe
 * @property {number[][]} confusion
 * @property {Record<string, Record<string, number>>} columns
 * @property {Record<string, Float64Array>} curves
 * @property {number} current  the index in `curves` of the threshold in use; 0 predicts no positives
 * @property {number} prevalence
 * @property {number[]} range
 * @property {number | null} probability
 * @property {{ name: string, parts: number[][] }[]} groups
 */

const SCORES = {
  accuracy: "accuracy",
  balanced_accuracy: "balanced acc.",
  precision: "precision",
  recall: "recall",
  f1: "F1",
  auc: "ROC AUC",
  average_precision: "avg. precision",
};

/** The names and titles of the scores that apply. @param {object} column */
export const scoresIn = (column) => Object.entries(SCORES).filter(([name]) => name in column);

/** @param {number} value */
export const fourPlaces = (value) => (Number.isFinite(value) ? value.toFixed(4) : "–");

/** @param {import("../../state/stage.js").Stage} stage */
export function scorecard(stage) {
  /** @type {Query<Scorecard>} */
  const query = new Query(stage, "scorecard");
  return { query, ask: () => query.ask({ line: stage.shown.subject, threshold: stage.threshold }) };
}

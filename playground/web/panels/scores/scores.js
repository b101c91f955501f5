/** The Scores panel. */
import { inParts } from "../parts.js";
import { card } from "./card.js";
import { faults } from "./faults.js";
import { validation } from "./validation.js";

export const scores = inParts("Scores", [
  { key: "scores", title: "Scores and curves", make: card },
  { key: "spoil", title: "Spoil the data", make: faults },
  { key: "cross-validate", title: "Cross-validate", make: validation },
]);

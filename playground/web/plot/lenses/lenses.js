/** The ways of looking at a scene. `playground/scene/lenses.py` says which a scene has. */
import { Curved } from "./curved.js";
import { Flat } from "./flat.js";
import { Projected } from "./projected.js";
import { Scores } from "./scores.js";
import { Space } from "./space.js";

/** @type {Record<string, typeof Flat>} */
export const LENSES = {
  flat: Flat,
  curved: Curved,
  projected: Projected,
  scores: Scores,
  votes: Scores,
  space: Space,
};

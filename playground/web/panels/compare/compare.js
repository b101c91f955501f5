/** The Compare panel. */
import { inParts } from "../parts.js";
import { orders } from "./orders.js";
import { race } from "./race.js";
import { supportOnly } from "./support.js";
import { sweep } from "./sweep.js";

export const compare = inParts("Comparisons", [
  { key: "race", title: "Race", make: race },
  { key: "50", title: "50 orders", make: orders },
  { key: "sweep", title: "Sweep", make: sweep },
  { key: "support", title: "Support vectors", make: supportOnly },
]);

/** What a reload would lose because the address does not hold it, or does not hold it yet. */
import { recall, remember } from "../lib/memory.js";
import { getRecentAddresses } from "./address.js";

const STORAGE_NAME = "reload";

/**
 * @typedef {object} ReloadState
 * @property {string} href  the address that was about to be written
 * @property {import("../net/change-queue.js").ChangeRequest[]} changes  those that the server had not acknowledged
 * @property {import("./stage.js").Stage["pins"]} pins  those that belong on other axes
 * @property {import("./hand.js").Hand["lastLine"]} lastLine
 */

/**
 * Save `getState()` whenever the page is left, and return the saved state if this load is a reload.
 * @param {() => ReloadState | null} getState @returns {ReloadState | null}
 */
export function persistAcrossReload(getState) {
  if (window !== window.top) return null; // the frames of one page share their storage
  const saved = recall(STORAGE_NAME);
  remember(STORAGE_NAME, null);
  addEventListener("pagehide", () =>
    remember(STORAGE_NAME, { addresses: getRecentAddresses(), state: getState() }),
  );
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const isSamePage = saved?.addresses.includes(location.pathname + location.search);
  return navigation?.type === "reload" && isSamePage ? saved.state : null;
}

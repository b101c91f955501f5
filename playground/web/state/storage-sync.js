/** Keeps the browser's storage in step with the files, edits and typed text of the scene on show. */
import { watcher } from "../lib/dom.js";
import { findDraft, saveDraft } from "../net/drafts.js";
import { markUsed } from "../net/vault.js";
import { banner } from "../views/banner.js";
import { needsDraft } from "./address.js";
import { setTypedText } from "./view.js";

/** @import { Settings } from "../types.js" */
/** @import { Ledger } from "./ledger.js" */

const DRAFT_NOT_FOUND =
  "This address leaves out edited points or a typed text, and this browser does not hold them. Where they were made, use Share for a whole link or a saved scene.";
const FILE_NOT_STORED =
  "This browser refused to store the file, so a reload will not find it. To keep your work, use Share and save the scene.";

const [haveFilesChanged, hasDraftChanged] = [watcher(), watcher()];

/** Store the files that `settings` read, as the most recently used. @param {Settings} settings */
export async function storeFiles({ file, test }) {
  if (haveFilesChanged(file, test) && !(await markUsed([file, test].filter(Boolean))))
    banner.say(FILE_NOT_STORED);
}

/** Store what the address omits. @param {Ledger} ledger @param {import("./address.js").Snapshot} snapshot of the ledger's data */
export function storeDraft(ledger, snapshot) {
  const {
    settings,
    edits,
    view: { say = "" },
  } = snapshot;
  if (!hasDraftChanged(ledger.dataKey, edits, say)) return;
  ledger.setText(ledger.dataKey, say);
  if (needsDraft(snapshot)) void saveDraft(ledger.dataKey, { edits, say }, settings.file ?? "");
}

/**
 * Fill in what `#edits=kept` stands for in `address`: from this tab, or else from another.
 * @param {Ledger} ledger @param {string} dataKey @param {{ edits: string | null, options: Settings }} address
 * @returns {Promise<string[]>} a complaint if it was not found
 */
export async function restoreDraft(ledger, dataKey, address) {
  const own = { edits: ledger.getEdits(dataKey), say: ledger.getText(dataKey) };
  const draft = own.edits || own.say ? own : await findDraft(dataKey);
  if (!draft) return [DRAFT_NOT_FOUND];
  address.edits = draft.edits;
  setTypedText(address.options, address.options.say ?? draft.say);
  return [];
}

/** Downloads that may be held. A page is never told whether the browser saved its file. */
import { createCopyButton } from "./clipboard.js";
import { dialog } from "./dialog.js";
import { download, h } from "./dom.js";

/** Chromium holds most file types from an insecure origin until the user chooses to keep them. */
export const INSECURE_DOWNLOAD_NOTE = isSecureContext
  ? ""
  : "This page is plain HTTP, so the browser may hold the file: choose Keep in its list of downloads.";

/** Download `text`. Where the browser may hold it, also open a dialog that offers to copy it.
 * @param {string} text @param {string} name @param {string} type */
export function downloadText(text, name, type) {
  download(new Blob([text], { type }), name);
  if (!INSECURE_DOWNLOAD_NOTE) return;
  const note = h("p", { role: "status" }, `${INSECURE_DOWNLOAD_NOTE} `, createCopyButton(text));
  dialog(`Download ${name}`, note).classList.add("held-download");
}

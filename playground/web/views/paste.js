/** The dialog for a pasted or typed table. Its text is kept until the table has been accepted. */
import { dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { banner } from "./banner.js";

const STORAGE_NAME = "pasted table";
/** A longer text would leave the tab's storage too little room for edits. It lasts until a reload. */
const MAX_STORED_LENGTH = 500_000;

/** @type {string} */
let draft = recall(STORAGE_NAME) ?? "";

/** @param {string} text */
function saveDraft(text) {
  draft = text;
  remember(STORAGE_NAME, text.length <= MAX_STORED_LENGTH ? text : "");
}

/**
 * @param {(text: string) => Promise<string>} openTable  resolves to why it was refused, or ""
 * @param {string} initialText @param {string} initialError
 */
export function showPasteDialog(openTable, initialText = draft, initialError = "") {
  const input = h("textarea", {
    rows: 12,
    "aria-label": "The table",
    placeholder: "height, weight, class\n1.2, 3.4, yes\n0.7, 1.1, no",
    autofocus: true,
    oninput: ({ target }) => saveDraft(target.value),
  });
  input.value = initialText;
  const warning = h("p", { class: "warning", role: "alert" });
  /** @param {string} error */
  const showError = (error) => {
    [warning.textContent, warning.hidden] = [error, !error];
    banner.retract(error);
  };
  const submit = async () => {
    const text = input.value;
    button.disabled = true;
    showError("");
    const error = await openTable(text);
    button.disabled = false;
    if (!error && draft === text) saveDraft("");
    if (!error) return box.close();
    if (!box.open) return banner.say(error);
    showError(error);
    input.focus();
  };
  const button = h("button", { class: "primary", onclick: submit }, "Open the table");
  const box = dialog("Paste a table", input, warning, h("div", { class: "actions" }, button));
  showError(initialError);
}

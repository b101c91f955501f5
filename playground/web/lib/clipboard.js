/** Copying text, also on a plain HTTP page, which has no `navigator.clipboard`. */
import { fill, h } from "./dom.js";

/**
 * Call this from a click, since browsers refuse to copy at other times.
 * @param {string} text
 * @param {HTMLElement} button  the one that was clicked; a modal dialog makes other places inert
 * @returns {Promise<boolean>} whether the browser reported success
 */
export async function copyText(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Laying out a long text can outlast the click's permission, so only a placeholder is selected.
    const source = h("textarea", { class: "unseen", readonly: true }, " ");
    source.oncopy = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    button.after(source);
    source.focus({ preventScroll: true });
    source.select();
    const copied = document.execCommand("copy");
    source.remove();
    button.focus();
    return copied;
  }
}

/** If the browser refuses to copy, the button is replaced by the selected text. @param {string} text */
export function createCopyButton(text) {
  const button = h("button", { class: "link" }, "Copy its text");
  button.onclick = async () => {
    if (await copyText(text, button)) return fill(button, "Copied");
    const source = h("textarea", { rows: 3, readonly: true }, text);
    const message = "The browser would not copy it. It is selected here: press Ctrl+C or ⌘C.";
    button.replaceWith(h("label", { class: "manual-copy" }, message, source));
    source.focus();
    source.select();
  };
  return button;
}

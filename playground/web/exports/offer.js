/** One part of the Export dialog: what it makes, its buttons, and a line on how that went. */
import { createCopyButton } from "../lib/clipboard.js";
import { download, fill, h } from "../lib/dom.js";
import { INSECURE_DOWNLOAD_NOTE } from "../lib/download.js";
import { number } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { reason } from "../net/desk.js";

/** @typedef {{ file: Blob, name: string, notes?: string[] }} Made */

const BINARY_NAME = /\.(png|gif)$/;

export class Offer {
  actions = h("div", { class: "actions" });
  #news = h("p", { role: "status" });

  /** @param {string} title @param {string} about what the line says until something is made */
  constructor(title, about) {
    this.element = h(
      "section",
      { "aria-label": title },
      h("h3", {}, title),
      this.actions,
      this.#news,
    );
    this.say("idle", about);
  }

  /** @param {"idle" | "sent" | "refused"} kind @param {...import("../lib/dom.js").Child} words */
  say(kind, ...words) {
    this.#news.dataset.kind = kind;
    fill(this.#news, ...words);
  }

  /** Add a button that downloads a file. `make` gives null if it was abandoned.
   * @param {string} label @param {() => Made | Promise<Made | null>} make */
  button(label, make) {
    const onclick = async () => {
      if (this.actions.ariaBusy === "true") return; // a disabled button would lose the focus
      this.actions.ariaBusy = "true";
      try {
        const made = await make();
        if (made) await this.#downloadFile(made);
      } catch (error) {
        this.say("refused", reason(error));
      } finally {
        this.actions.ariaBusy = "false";
      }
    };
    const button = h("button", { onclick }, icon("download"), label);
    this.actions.append(button);
    return button;
  }

  /** @param {Made} made */
  async #downloadFile({ file, name, notes = [] }) {
    const copy = !BINARY_NAME.test(name) && createCopyButton(await file.text());
    download(file, name);
    const [unit, bytes] = file.size < 999_500 ? ["kB", 1e3] : ["MB", 1e6];
    const sent = h(
      "b",
      {},
      `Sent ${name} to your downloads, ${number(file.size / bytes, 3)} ${unit}.`,
    );
    this.say("sent", sent, ` ${[...notes, INSECURE_DOWNLOAD_NOTE].join(" ")} `, copy);
  }
}

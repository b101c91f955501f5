/** The exchange of settings with Streamlit: requests in order, their results, and missing files. */
import { watcher } from "../lib/dom.js";
import { ChangeQueue } from "../net/change-queue.js";
import { desk, reason } from "../net/desk.js";
import { receiveFile } from "../net/packing.js";
import { find } from "../net/vault.js";
import { banner } from "../views/banner.js";

/** @import { ChangeMessage, ChangeRequest } from "../net/change-queue.js" */
/** @import { Settings } from "../types.js" */

/**
 * @typedef {object} ChangeResult
 * @property {string[]} complaints
 * @property {boolean} refused  whether the change was refused whole
 * @property {string | null} missing  the id of a file that the server needs for it
 *
 * @typedef {object} ServerState
 * @property {string} desk
 * @property {Settings} link
 * @property {Settings} settings
 * @property {Settings} data  the settings that decide which points there are
 * @property {import("./ledger.js").Undoable} [undoable]
 * @property {string[]} algorithmNames
 * @property {Record<string, { label: string, help: string, options: string[][] }>} fields  those of panels
 * @property {number} changes  how many the URL and the sidebar have made
 * @property {Settings} waiting  the last of those, if it needs the `missing` file
 * @property {ChangeResult & { id: number }} [reply]  to the last request; a recorded page has none
 *
 * What `playground/screen/components.py` sends on each rerun. The result is that of the last change
 * by the URL or the sidebar.
 * @typedef {ServerState & ChangeResult} Report
 *
 * @typedef {object} Handlers
 * @property {(message: ChangeMessage) => void} send
 * @property {(report: Report, result: ChangeResult, request?: ChangeRequest) => Promise<string[]>} apply
 *   shows the report's settings, and returns any further complaints
 * @property {(id: string) => string | undefined} findCarriedFile  packed, from the link being opened
 * @property {() => void} onIdle
 */

export class SettingsClient {
  /** The last settings that the server reported. @type {Settings | null} */
  #settings = null;
  /** The files that have been uploaded again for the current change. @type {Set<string>} */
  #resentFiles = new Set();
  /** Those since the queue was last empty. @type {Set<string>} */
  #complaints = new Set();
  /** @type {(() => void)[]} */
  #idleCallbacks = [];
  #processing = Promise.resolve();
  #hasChanged = watcher();

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.handlers = handlers;
    this.queue = new ChangeQueue(handlers.send, () => {
      for (const callback of this.#idleCallbacks.splice(0)) callback();
      handlers.onIdle();
    });
  }

  get isPending() {
    return this.queue.requests.length > 0;
  }

  /** @returns {Promise<void>} */
  async waitUntilIdle() {
    if (this.isPending) await new Promise((resolve) => this.#idleCallbacks.push(() => resolve(0)));
  }

  /** Cause a rerun, which is what makes Streamlit set up a new session after it has reconnected. */
  requestRerun() {
    if (!this.isPending) this.queue.push({ texts: {}, kind: "change" });
  }

  /** @param {Report} report */
  receive(report) {
    const isNewSession = desk.tokens.files !== report.desk;
    const hasChanged = this.#hasChanged(report.desk, report.changes);
    desk.tokens.files = report.desk;
    if (isNewSession && this.#settings) {
      this.#resentFiles.clear();
      return this.queue.prepend({ texts: this.#settings, kind: "change" });
    }
    const request = this.queue.acknowledge(report.reply?.id);
    if (!request && !hasChanged) return;
    // One at a time, because a report may have to wait for an upload.
    this.#processing = this.#processing
      .then(() => this.#process(report, request, hasChanged))
      .catch(reportError);
  }

  /** @param {Report} report @param {ChangeRequest | undefined} request @param {boolean} hasChanged */
  async #process(report, request, hasChanged) {
    const { queue } = this;
    // The settings of a visit, or of an undo that has moved the history, will replace these.
    const isSuperseded = () =>
      queue.requests.some(
        (other, index) =>
          other !== request && (other.kind === "visit" || (other.kind === "undo" && !index)),
      );
    if (!request && isSuperseded()) return;
    const result = (request && report.reply) || report;
    const complaints = [...result.complaints];
    if (request && hasChanged && request.kind !== "visit") complaints.push(...report.complaints);
    if (result.missing) {
      const problem = await this.#resendFile(result.missing);
      if (!problem && request) return queue.sendFirst();
      if (!problem) return queue.push({ texts: report.waiting, kind: "change" });
      complaints.push(problem);
    }
    this.#resentFiles.clear();
    if (report.desk === desk.tokens.files) this.#settings = report.settings;
    try {
      if (isSuperseded()) return;
      desk.tokens.questions = report.desk;
      complaints.push(...(await this.handlers.apply(report, result, request)));
      for (const complaint of complaints) this.#complaints.add(complaint);
      banner.say([...this.#complaints].join(" "));
    } finally {
      request?.resolve?.(result.refused ? complaints.join(" ") : "");
      if (request) queue.remove(request);
      if (!this.isPending) this.#complaints.clear();
    }
  }

  /** Upload a file that the server lacks. Returns why that failed, or "". @param {string} id */
  async #resendFile(id) {
    const packed = this.handlers.findCarriedFile(id);
    const isRepeated = this.#resentFiles.has(id);
    this.#resentFiles.add(id);
    const kept = isRepeated ? undefined : await find(id);
    if (kept) return desk.upload(kept.content).then(() => "", reason);
    if (isRepeated || !packed)
      return "This scene is for a file that is not in this browser. Upload that file, then open the link again.";
    return receiveFile(id, "Shared table", packed).then(
      () => "",
      (error) => `This link cannot be opened. ${reason(error)}`,
    );
  }
}

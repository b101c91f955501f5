/**
 * Changes of settings on their way to Streamlit, which keeps only the newest of the triggers that
 * arrive during a rerun, and drops those sent while it is disconnected. So one request is in flight
 * at a time, and it is resent until the server acknowledges its id.
 */

/**
 * @typedef {object} ChangeRequest
 * @property {import("../types.js").Settings} texts
 * @property {"change" | "visit" | "undo"} kind  a visit resets every setting that `texts` omits
 * @property {-1 | 1} [direction]  of an undo: back or forward
 * @property {() => import("../types.js").Settings | null} [prepare]  gives `texts` once the earlier
 *   requests have been applied, or null if there is then nothing to send
 * @property {import("../state/playhead.js").Place} [place]  where to resume the run
 * @property {(error: string) => void} [resolve]  gets why the change was refused, or ""
 *
 * @typedef {{ id: number, texts: import("../types.js").Settings, reset: boolean }} ChangeMessage
 */

const RESEND_MILLISECONDS = 2000;

export class ChangeQueue {
  /** The first is in flight. @type {ChangeRequest[]} */
  requests = [];
  #id = Date.now();
  #isAcknowledged = false;
  #timer = 0;

  /** @param {(message: ChangeMessage) => void} send @param {() => void} onEmpty */
  constructor(send, onEmpty) {
    this.send = send;
    this.onEmpty = onEmpty;
  }

  /** A visit supersedes the visits that have not been sent. @param {ChangeRequest} request */
  push(request) {
    if (request.kind === "visit")
      this.requests = this.requests.filter(({ kind }, index) => !index || kind !== "visit");
    if (this.requests.push(request) === 1) this.sendFirst();
  }

  /** Send `request` now. The one in flight is sent again after it. @param {ChangeRequest} request */
  prepend(request) {
    this.requests.unshift(request);
    this.sendFirst();
  }

  /** Return the request in flight, the first time that `id` is its id. @param {number} id */
  acknowledge(id = this.#id) {
    if (id !== this.#id || this.#isAcknowledged) return undefined;
    this.#isAcknowledged = true;
    clearTimeout(this.#timer);
    return this.requests.at(0);
  }

  /** Remove an acknowledged request, and send the next. @param {ChangeRequest} request */
  remove(request) {
    const isFirst = request === this.requests[0];
    this.requests = this.requests.filter((other) => other !== request);
    if (isFirst) this.sendFirst();
  }

  /** Send the first request under a new id, so that the server applies it even if it has seen it.
   * @returns {void} */
  sendFirst() {
    clearTimeout(this.#timer);
    const [request] = this.requests;
    if (!request) return this.onEmpty();
    const texts = request.prepare ? request.prepare() : request.texts;
    if (!texts) return this.remove(request);
    Object.assign(request, { texts, prepare: undefined });
    const message = { id: ++this.#id, texts, reset: request.kind === "visit" };
    this.#isAcknowledged = false;
    const transmit = () => {
      this.#timer = setTimeout(transmit, RESEND_MILLISECONDS);
      this.send(message);
    };
    transmit();
  }
}

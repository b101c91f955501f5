/**
 * Requests from a tab to the frame that opened it. Browsers partition the storage of a frame by the
 * site around it, so the tab cannot read the frame's files or edits itself.
 */

const MESSAGE_TYPE = "linear-playground request";
const TIMEOUT_MILLISECONDS = 5000;

/** @typedef {"file" | "draft"} Resource */

/** Resolves to undefined if there is no such opener, or it has no such item.
 * @param {Resource} resource @param {string} id @returns {Promise<any>} */
export function requestFromOpener(resource, id) {
  if (!hasSameOriginOpener()) return Promise.resolve(undefined);
  const { port1, port2 } = new MessageChannel();
  window.opener.postMessage({ type: MESSAGE_TYPE, resource, id }, location.origin, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, TIMEOUT_MILLISECONDS);
  });
}

/** Answer requests from pages of this origin. @param {Resource} resource @param {(id: string) => unknown} findItem */
export function serveOpenedTabs(resource, findItem) {
  addEventListener("message", async ({ origin, data, ports: [port] }) => {
    if (origin === location.origin && data?.type === MESSAGE_TYPE && data.resource === resource)
      port.postMessage(await findItem(data.id));
  });
}

function hasSameOriginOpener() {
  try {
    return window.opener?.location.origin === location.origin;
  } catch {
    return false; // reading a cross-origin location throws
  }
}

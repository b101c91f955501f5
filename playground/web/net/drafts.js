/** Edits and typed texts that an address omits (`#edits=kept`), stored for this browser's other tabs. */
import { awaitRequest, evictOldest, runTransaction } from "./database.js";
import { requestFromOpener, serveOpenedTabs } from "./opener.js";

const MAX_DRAFTS = 20;

/** @typedef {{ edits: string, say: string }} Draft */

/** The draft that this page saved last. @type {Draft & { id: string } | undefined} */
let latestDraft;

/** @template Result @param {(store: IDBObjectStore) => Promise<Result>} operation */
const withStore = (operation) =>
  runTransaction("linear-playground drafts", "drafts", operation).catch(() => undefined);

/** @param {string} dataKey @param {Draft} draft @param {string} fileId empty for built-in data */
export function saveDraft(dataKey, draft, fileId) {
  const record = { ...draft, id: dataKey, fileId, used: Date.now() };
  latestDraft = record;
  return withStore(async (store) => {
    store.put(record);
    if ((await awaitRequest(store.count())) > MAX_DRAFTS) await evictOldest(store, MAX_DRAFTS);
  });
}

/** @param {string} dataKey @returns {Promise<Draft | undefined>} */
export const findDraft = async (dataKey) =>
  (await requestFromOpener("draft", dataKey)) ??
  withStore((store) => awaitRequest(store.get(dataKey)));

/** Drafts reveal rows of their file, so they are deleted with it. @param {string} fileId */
export const deleteDrafts = (fileId) =>
  withStore(async (store) => {
    for (const record of await awaitRequest(store.getAll()))
      if (record.fileId === fileId) store.delete(record.id);
  });

serveOpenedTabs("draft", (id) => (latestDraft?.id === id ? latestDraft : undefined));

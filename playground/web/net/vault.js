/** The last few files that were opened, kept in this browser so that a reload finds them again. */
import { awaitRequest, evictOldest, runTransaction } from "./database.js";
import { requestFromOpener, serveOpenedTabs } from "./opener.js";

const MOST_FILES = 5;
/** The `used` time of a file that no scene has opened. It never displaces one that has been opened. */
const NEVER_USED = 0;

/** @typedef {{ id: string, name: string, content: Blob, used: number }} Kept */

/** This page's files, including those removed from storage, which Undo can bring back. @type {Map<string, Kept>} */
const cache = new Map();

/** @template Result @param {(store: IDBObjectStore) => Promise<Result>} operation */
const withStore = (operation) => runTransaction("linear-playground", "files", operation);

/** @param {Kept} file @returns {Promise<boolean>} whether it was stored */
async function writeFile(file) {
  /** @param {Blob | ArrayBuffer} content */
  const put = (content) =>
    withStore(async (store) => {
      const stored = await awaitRequest(store.get(file.id));
      store.put({ ...file, content, used: Math.max(file.used, stored?.used ?? NEVER_USED) });
      if (file.used !== NEVER_USED) await evictOldest(store, MOST_FILES);
      return true;
    });
  // Safari's private windows reject a Blob. Elsewhere a Blob is better: listing does not read it.
  return put(file.content)
    .catch(async () => put(await file.content.arrayBuffer()))
    .catch(() => false);
}

/** @param {string} id @returns {Promise<Kept | undefined>} */
async function readFile(id) {
  const stored = await withStore((store) => awaitRequest(store.get(id)));
  // A copy in memory, because a stored Blob may become unreadable once its record is replaced.
  const bytes =
    stored?.content instanceof Blob ? await stored.content.arrayBuffer() : stored?.content;
  return stored && { ...stored, content: new Blob([bytes]) };
}

/** Store an upload without evicting any file. `markUsed` or `discardUnused` follows.
 * @param {string} id @param {string} name @param {Blob} content */
export async function keep(id, name, content) {
  const file = { id, name, content, used: cache.get(id)?.used ?? NEVER_USED };
  cache.set(id, file);
  await writeFile(file);
}

/** Store the files that a scene reads as the most recent, and evict the oldest.
 * @param {string[]} ids @returns {Promise<boolean>} false if the browser refused to store one */
export async function markUsed(ids) {
  const files = (await Promise.all(ids.map(find))).filter((file) => file !== undefined);
  for (const file of files) file.used = Date.now();
  const used = [...cache.values()].filter((file) => file.used !== NEVER_USED);
  for (const { id } of used.sort((a, b) => b.used - a.used).slice(MOST_FILES)) cache.delete(id);
  return (await Promise.all(files.map(writeFile))).every(Boolean);
}

/** Delete a refused upload, unless an earlier scene opened the same file. @param {string} id */
export async function discardUnused(id) {
  if (cache.get(id)?.used === NEVER_USED) cache.delete(id);
  await withStore(async (store) => {
    if ((await awaitRequest(store.get(id)))?.used === NEVER_USED) store.delete(id);
  }).catch(() => undefined);
}

/** @param {string} id @returns {Promise<Kept | undefined>} */
export async function find(id) {
  const file =
    cache.get(id) ??
    (await readFile(id).catch(() => undefined)) ??
    (await requestFromOpener("file", id));
  if (file && !cache.has(id)) cache.set(id, file);
  return cache.get(id);
}

/** Delete a file from storage. It stays in this page's memory, for Undo. @param {string} id */
export async function forget(id) {
  await find(id);
  await withStore((store) => awaitRequest(store.delete(id))).catch(() => undefined);
}

serveOpenedTabs("file", (id) => cache.get(id));

/** IndexedDB databases that hold one object store of records, each with an `id`. */

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
export const awaitRequest = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Run `operation` in one transaction. Resolves once that is committed, and rejects if it is aborted.
 * @template Result
 * @param {string} databaseName @param {string} storeName
 * @param {(store: IDBObjectStore) => Promise<Result>} operation
 */
export async function runTransaction(databaseName, storeName, operation) {
  const opening = indexedDB.open(databaseName, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(storeName, { keyPath: "id" });
  const database = await awaitRequest(opening);
  const transaction = database.transaction(storeName, "readwrite");
  database.close(); // takes effect when the transaction ends
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([operation(transaction.objectStore(storeName)), committed]);
  return result;
}

/** Delete all but the `count` records with the latest `used` time. @param {IDBObjectStore} store @param {number} count */
export async function evictOldest(store, count) {
  const records = await awaitRequest(store.getAll());
  for (const { id } of records.sort((a, b) => b.used - a.used).slice(count)) store.delete(id);
}

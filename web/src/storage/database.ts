// Opens an IndexedDB store that reconnects when its connection fails. `PersistentStore` and the cache of solved tables
// call `openStore`, and pass the result to the functions of `idb-keyval`.
import { type UseStore, createStore } from 'idb-keyval';

const MAX_CONNECT_MS = 4000;

export const isQuotaError = (error: unknown): boolean =>
  error instanceof DOMException && error.name === 'QuotaExceededError';

/** If the connection does not open in time, the transaction is rejected and never runs. */
function connect(name: string): UseStore {
  const store = createStore(`yahtzee-${name}`, name);
  return (mode, transaction) =>
    new Promise((resolve, reject) => {
      let isLate = false;
      const timer = setTimeout(() => {
        isLate = true;
        reject(new Error('the storage does not answer'));
      }, MAX_CONNECT_MS);
      store(mode, (objects) => {
        clearTimeout(timer);
        if (!isLate) resolve(transaction(objects));
      }).catch(reject);
    });
}

/**
 * Opens the only store of the database `yahtzee-NAME`. iOS drops connections in the background, often without a `close`
 * event, so a failed transaction is tried once more on a new connection.
 */
export function openStore(name: string): UseStore {
  let store = connect(name);
  return (mode, transaction) =>
    store(mode, transaction).catch((error: unknown) => {
      if (isQuotaError(error)) throw error;
      store = connect(name);
      return store(mode, transaction);
    });
}

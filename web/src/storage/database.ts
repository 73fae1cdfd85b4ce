// IndexedDB, with a connection that is opened again when it fails.
import { type UseStore, createStore } from 'idb-keyval';

const MOST_CONNECT_MS = 4000;

export const isQuotaError = (error: unknown): boolean =>
  error instanceof DOMException && error.name === 'QuotaExceededError';

/** Fails a transaction whose connection does not open in time, and makes sure that it never runs. */
function connect(name: string): UseStore {
  const store = createStore(`yahtzee-${name}`, name);
  return (mode, transaction) =>
    new Promise((resolve, reject) => {
      let isLate = false;
      const timer = setTimeout(() => {
        isLate = true;
        reject(new Error('the storage does not answer'));
      }, MOST_CONNECT_MS);
      store(mode, (objects) => {
        clearTimeout(timer);
        if (!isLate) resolve(transaction(objects));
      }).catch(reject);
    });
}

/**
 * The one store of the database `yahtzee-NAME`. iOS drops connections in the background, often without a `close` event,
 * so a transaction that fails is tried once more on a new connection.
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

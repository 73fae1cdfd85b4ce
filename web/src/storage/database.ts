// IndexedDB, with a connection that is opened again when it fails.
import { type UseStore, createStore } from 'idb-keyval';

export const isQuotaError = (error: unknown): boolean =>
  error instanceof DOMException && error.name === 'QuotaExceededError';

/**
 * The one store of the database `yahtzee-NAME`. iOS drops connections in the background, often without a `close` event,
 * so a transaction that fails is tried once more on a new connection.
 */
export function openStore(name: string): UseStore {
  const connect = (): UseStore => createStore(`yahtzee-${name}`, name);
  let store = connect();
  return (mode, transaction) =>
    store(mode, transaction).catch((error: unknown) => {
      if (isQuotaError(error)) throw error;
      store = connect();
      return store(mode, transaction);
    });
}

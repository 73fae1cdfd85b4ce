// The functions that the WebAssembly engine imports, to use the cache of solved tables and to report progress.
// `web/engine` declares them by these names. They run in a worker, where a read may block. `worker.ts` calls
// `setCacheFiles` before each request.
import type { CacheFiles, FromWorker } from './types';

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

let files: CacheFiles = new Map();
/** The parts of the file that the engine is writing. */
let written: BlobPart[] = [];

export const postToMainThread = (message: FromWorker): void => postMessage(message);

export function setCacheFiles(latest: CacheFiles): void {
  files = latest;
}

export const names = (): string[] => [...files.keys()];
export const size = (name: string): number | undefined => files.get(name)?.size;
export const progress = (done: number): void => postToMainThread({ kind: 'progress', done });

/** Returns the number of bytes read. A failed read looks like the end of the file, so the engine solves again. */
export function read(name: string, offset: number, into: Uint8Array): number {
  try {
    const part = files.get(name)?.slice(offset, offset + into.length) ?? new Blob();
    into.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)));
    return part.size;
  } catch {
    return 0;
  }
}

/** Uses a blob because its bytes leave the tab's memory at once. An array would wait for the garbage collector. */
export function append(bytes: Uint8Array<ArrayBuffer>): void {
  written.push(new Blob([bytes]));
}

/** Saves everything that was appended since the last call as the file `name`. */
export function store(name: string): void {
  const bytes = new Blob(written);
  written = [];
  files.set(name, bytes);
  postToMainThread({ kind: 'cache-file', name, bytes });
}

export function remove(name: string): void {
  files.delete(name);
  postToMainThread({ kind: 'cache-file', name, bytes: null });
}

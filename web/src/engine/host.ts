// What the engine imports (web/engine). It runs in a worker, where a read may block.
import type { FromWorker, Solved } from './types';

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

let solved: Solved = new Map();
let written: BlobPart[] = [];

export const tell = (message: FromWorker): void => postMessage(message);

export function provide(latest: Solved): void {
  solved = latest;
}

export const names = (): string[] => [...solved.keys()];
export const size = (name: string): number | undefined => solved.get(name)?.size;
export const progress = (done: number): void => tell({ kind: 'progress', done });
export const decompose = (text: string): string => text.normalize('NFKD');
export const isMark = (character: string): boolean => /\p{M}/u.test(character);

/** What cannot be read ends early, so the engine solves it again. */
export function read(name: string, offset: number, into: Uint8Array): number {
  try {
    const part = solved.get(name)?.slice(offset, offset + into.length) ?? new Blob();
    into.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)));
    return part.size;
  } catch {
    return 0;
  }
}

/** A blob's bytes leave the tab's memory at once, while a copy in an array would wait for the garbage collector. */
export function append(bytes: Uint8Array<ArrayBuffer>): void {
  written.push(new Blob([bytes]));
}

export function store(name: string): void {
  const bytes = new Blob(written);
  written = [];
  solved.set(name, bytes);
  tell({ kind: 'solved', name, bytes });
}

export function remove(name: string): void {
  solved.delete(name);
  tell({ kind: 'solved', name, bytes: null });
}

// A plain static server for `web/dist`, which each test gets as its `site`. It serves from a subfolder, with gzip and
// without the content type for WebAssembly, as the simplest hosts do.
import { readFileSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, relative, sep } from 'node:path';
import { gzipSync } from 'node:zlib';

const DIST = join(import.meta.dirname, '../dist');
const FOLDER = '/some/folder/';
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** The contents of every file of the build, by its path. */
export const builtFiles = new Map(
  readdirSync(DIST, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [relative(DIST, path).replaceAll(sep, '/'), readFileSync(path)]),
);
const zipped = new Map([...builtFiles].map(([name, bytes]) => [name, gzipSync(bytes, { level: 9 })]));

export interface Site {
  url: string;
  /** Adds or replaces a file. */
  put(name: string, content: string | Buffer): void;
  remove(name: string): void;
  close(): void;
}

export async function serveSite(): Promise<Site> {
  const files = new Map([...zipped].map(([name, bytes]) => [FOLDER + name, bytes]));
  files.set('/empty.html', gzipSync('<!doctype html>'));
  const server = createServer((request, response) => {
    const path = request.url?.replace(/\?.*/, '').replace(/\/$/, '/index.html') ?? '';
    const headers = { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream', 'content-encoding': 'gzip' };
    if (files.has(path)) response.writeHead(200, headers).end(files.get(path));
    else response.writeHead(404).end();
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    put: (name, content) => files.set(FOLDER + name, gzipSync(content)),
    remove: (name) => files.delete(FOLDER + name),
    close: () => server.close().closeAllConnections(),
  };
}

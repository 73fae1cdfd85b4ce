// One question and its answer, as a promise.
import { type Job, type Lane, lanes } from './lane';
import type { Ask, Refusal, Reply, Request } from './types';

export const toLine = <A extends Ask>(ask: A, request: Request<A>): string => JSON.stringify({ ask, ...request });

/** The engine's refusal of a request. */
export class Refused extends Error {
  constructor(
    message: string,
    readonly kind: string,
  ) {
    super(message);
  }
}

/** Throws a refusal. */
export function fromLine<A extends Ask>(line: string): Reply<A> {
  const reply: Reply<A> | Refusal = JSON.parse(line);
  if ('error' in reply) throw new Refused(reply.error, reply.kind);
  return reply;
}

const run = (lane: Lane, input: Job['input']): Promise<string> =>
  new Promise((onanswer, reject) => lane.add({ input, onanswer, onfailure: (text) => reject(new Error(text)) }));

export async function ask<A extends Ask>(name: A, request: Request<A>, lane = lanes.table): Promise<Reply<A>> {
  return fromLine(await run(lane, toLine(name, request)));
}

/** The text of a file, read as the terminal reads it. */
export const decode = (bytes: Uint8Array): Promise<string> => run(lanes.table, bytes);

export const freshSeed = (): number => Math.floor(Math.random() * 1e9);

// One question and its answer, as a promise.
import { lanes } from './lane';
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

export async function ask<A extends Ask>(name: A, request: Request<A>, lane = lanes.table): Promise<Reply<A>> {
  const input = toLine(name, request);
  const line = await new Promise<string>((onanswer, reject) =>
    lane.add({ input, onanswer, onfailure: (text) => reject(new Error(text)) }),
  );
  return fromLine(line);
}

export const freshSeed = (): number => Math.floor(Math.random() * 1e9);

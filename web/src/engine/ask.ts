// Sends one request to the engine and returns its reply as a promise. Event handlers and stores call `ask`. A component
// whose request depends on its state uses a `Query` instead, which shares the encoding and decoding here.
import type { Refusal, Reply, Request, RequestName } from './types';
import { queues } from './worker-queue';

/** The engine has refused a request. */
export class EngineError extends Error {
  constructor(
    message: string,
    readonly kind: string,
  ) {
    super(message);
  }
}

export function encodeRequest<A extends RequestName>(name: A, request: Request<A>): string {
  return JSON.stringify({ ask: name, ...request });
}

/** Throws an `EngineError` if the reply is a refusal. */
export function decodeReply<A extends RequestName>(json: string): Reply<A> {
  const reply: Reply<A> | Refusal = JSON.parse(json);
  if ('error' in reply) throw new EngineError(reply.error, reply.kind);
  return reply;
}

export async function ask<A extends RequestName>(
  name: A,
  request: Request<A>,
  queue = queues.instant,
): Promise<Reply<A>> {
  const input = encodeRequest(name, request);
  const json = await new Promise<string>((resolve, reject) =>
    queue.add({ input, onanswer: resolve, onfailure: (text) => reject(new Error(text)) }),
  );
  return decodeReply(json);
}

export const randomSeed = (): number => Math.floor(Math.random() * 1e9);

// Short names for the types that are generated from the engine's.
import type { Asks } from './generated/Asks';

export type { Refusal } from './generated/Refusal';

export type Ask = keyof Asks;
/** Null is as good as absent. */
export type Request<A extends Ask> = { [K in keyof Asks[A][0]]?: Asks[A][0][K] | null } & { text?: boolean };
/** `text` is there when the request asks for it. */
export type Reply<A extends Ask> = Asks[A][1] & { text?: Words };

export type Words = Asks['table'][1]['said'];
export type Table = Reply<'table'>;
export type Advice = Reply<'coach'>;
export type Card = Table['players'][number]['card'];
export type Box = Card['upper'][number];
export type Turn = NonNullable<Table['turn']>;
export type Move = Turn['moves'][number];
export type Offer = Turn['spins'][number];
export type Report = Reply<'report'>['players'][number];
export type Indexed = NonNullable<Reply<'index'>['games'][number]>;
export type Verdict = NonNullable<Advice['verdict']>;
export type Field = Reply<'form'>['fields'][number];
export type StatedRules = Pick<Request<'form'>, 'rules' | 'rules_toml'>;

/** A solved table or book, by its name. */
export type Solved = Map<string, Blob>;

export type ToWorker = { module: WebAssembly.Module; solved: Solved; maxMemory: number; input: string };
export type FromWorker =
  /** `memory` is the bytes that the worker's WebAssembly has grown to. */
  | { kind: 'answer'; text: string; memory: number }
  | { kind: 'failure'; text: string }
  | { kind: 'progress'; done: number }
  | { kind: 'solved'; name: string; bytes: Blob | null };

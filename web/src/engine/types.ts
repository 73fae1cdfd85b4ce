// Short names for the engine's request and reply types, which are generated from Rust into `generated/`. The rest of
// the web app imports them from here. The messages between the main thread and a worker are also declared here.
import type { Questions } from './generated/Questions';

export type { Refusal } from './generated/Refusal';

export type RequestName = keyof Questions;
/** The fields of a request. The engine treats null as absent. */
export type Request<A extends RequestName> = { [K in keyof Questions[A][0]]?: Questions[A][0][K] | null } & {
  text?: boolean;
};
/** The reply has `text` if the request sets `text: true`. */
export type Reply<A extends RequestName> = Questions[A][1] & { text?: TextBlocks };

/** Text that the engine has written: headlines, paragraphs and grids. */
export type TextBlocks = Questions['step'][1]['said'];
/** Everything that the play screen shows of a game. The `step` request returns it. */
export type GameView = Reply<'step'>;
export type Advice = Reply<'coach'>;
export type Card = GameView['players'][number]['card'];
export type Box = Card['upper'][number];
export type Turn = NonNullable<GameView['turn']>;
export type Move = Turn['moves'][number];
/** The label of a button, and the input that the button sends to the game. */
export type Button = Turn['spins'][number];
export type Report = Reply<'review'>['players'][number];
export type IndexEntry = NonNullable<Reply<'index'>['games'][number]>;
export type Verdict = NonNullable<Advice['verdict']>;
export type Field = Reply<'form'>['fields'][number];
/** The fields that select a rule set in a request: the name of a preset, or the text of a rule file. */
export type StatedRules = Pick<Request<'form'>, 'rules' | 'rules_toml'>;

/** The solved tables and opening books, by file name. */
export type CacheFiles = Map<string, Blob>;

export type ToWorker = { module: WebAssembly.Module; cacheFiles: CacheFiles; maxMemory: number; input: string };
export type FromWorker =
  /** `memory` is the size of the worker's WebAssembly memory, in bytes. */
  | { kind: 'answer'; text: string; memory: number }
  | { kind: 'failure'; text: string }
  | { kind: 'progress'; done: number }
  | { kind: 'cache-file'; name: string; bytes: Blob | null };

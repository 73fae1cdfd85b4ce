// Every game on this device. A game is its record, and the rest is what a list needs without the engine.
import { ask, freshSeed } from '../engine/ask';
import type { Request, Table } from '../engine/types';
import { recordDate, timeOf } from './dates';
import { notices } from './notices.svelte';
import { Shelf, type Stored, freshId } from './shelf.svelte';

/** The engine refuses a higher one. */
export const HIGHEST_TARGET = 5000;

export interface Game {
  /** In the terminal's format. */
  record: string;
  /** The record's date or, if it has none, the best guess at it. */
  started: number;
  changed: number;
  isDeleted: boolean;
  /** A copy is for trying moves in. It counts in no habit or trend, and a launch never opens it. */
  isCopy: boolean;
  summary: Pick<Table, 'rules' | 'turns' | 'outcome' | 'is_begun'> & {
    players: { name: string; total: number | null; hasLeft: boolean }[];
  };
}

/** What version 1 of the storage kept beside a record. */
interface FirstGame extends Pick<Game, 'record' | 'started' | 'changed' | 'isDeleted'> {
  target: number | null;
}

/** One step at the table, in which no bot moves. The record is marked as going by lookahead, as this coach does. */
export const askTable = (request: Request<'table'>): Promise<Table> =>
  ask('table', { bot_seed: freshSeed(), quick: true, defer_bots: true, ...request });

/** `started` stands in for a date that the record lacks. */
export function gameOf(table: Table, started: number, more: Partial<Game> = {}): Game {
  const { record, date, rules, turns, outcome, is_begun } = table;
  const players = table.players.map(({ name, card, is_present }) => ({
    name,
    total: card.total,
    hasLeft: !is_present,
  }));
  return {
    record,
    started: (date && timeOf(date)) || started,
    changed: Date.now(),
    isDeleted: false,
    isCopy: false,
    summary: { rules, turns, outcome, is_begun, players },
    ...more,
  };
}

async function upgrade({ item }: Stored<unknown>): Promise<Game> {
  const { record, started, changed, isDeleted, target } = item as FirstGame;
  if (typeof record !== 'string') throw new Error('the game has no record');
  return gameOf(await askTable({ record, target, date: recordDate(started) }), started, { changed, isDeleted });
}

class Games extends Shelf<Game> {
  readonly #newestFirst = $derived([...this.items].sort(([, a], [, b]) => b.started - a.started));
  readonly #own = $derived(this.#newestFirst.filter(([, game]) => !game.isDeleted && !game.isCopy));
  /** The game that was played last. */
  readonly latest = $derived(this.#own.toSorted(([, a], [, b]) => b.changed - a.changed)[0]?.[0]);
  readonly listed = $derived(this.#own.filter(([, game]) => game.summary.is_begun));
  readonly finished = $derived(this.listed.filter(([, game]) => game.summary.outcome));
  readonly copies = $derived(this.#newestFirst.filter(([, game]) => !game.isDeleted && game.isCopy));
  readonly deleted = $derived(this.#newestFirst.filter(([, game]) => game.isDeleted));

  constructor() {
    const isItem = (game: Partial<Game>) => typeof game.record === 'string' && Array.isArray(game.summary?.players);
    super('games', { version: 2, isItem, upgrade });
  }

  /** Returns its id. */
  async add(game: Game): Promise<string> {
    const id = freshId();
    await this.change(id, () => game);
    return id;
  }

  /** Stores a step, unless the game is no longer the `base` record that the step was made from. */
  saveStep(id: string, base: string | undefined, table: Table): Promise<boolean> {
    return this.change(id, (old) =>
      old?.record === base ? gameOf(table, old?.started ?? Date.now(), { isCopy: !!old?.isCopy }) : undefined,
    );
  }

  /** Makes a copy a game like any other. */
  async keep(id: string): Promise<void> {
    await this.change(id, (game) => game && { ...game, isCopy: false, changed: Date.now() });
    notices.show({ text: 'This is now one of your games.' });
  }

  async setDeleted(id: string, isDeleted: boolean): Promise<void> {
    await this.change(id, (game) => game && { ...game, isDeleted });
    const action = { label: 'Undo', run: () => this.setDeleted(id, false) };
    if (isDeleted) notices.show({ text: 'The game is deleted.', action });
  }
}

export const games = new Games();

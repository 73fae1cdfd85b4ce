// Every game on this device.
import { ask } from '../engine/ask';
import type { Table } from '../engine/types';
import { notices } from './notices.svelte';
import { Shelf, freshId } from './shelf.svelte';

/** Of the latest games, as many are reviewed together as the terminal's drill takes, and as one request holds. */
const MOST_REVIEWED = 20;
const MOST_REQUEST_BYTES = 60_000;

/** The engine refuses a higher one. */
export const HIGHEST_TARGET = 5000;

export interface Game {
  /** In the terminal's format. */
  record: string;
  started: number;
  changed: number;
  /** The score that the coach plays for. */
  target: number | null;
  isDeleted: boolean;
  /** What a list shows of the record. */
  summary: Pick<Table, 'rules' | 'turns' | 'outcome' | 'is_begun'> & { scores: [string, number | null][] };
}

class Games extends Shelf<Game> {
  readonly #latestFirst = $derived([...this.items].sort(([, a], [, b]) => b.changed - a.changed));
  readonly latest = $derived(this.#latestFirst.find(([, game]) => !game.isDeleted)?.[0]);
  readonly listed = $derived(this.#latestFirst.filter(([, game]) => !game.isDeleted && game.summary.is_begun));
  readonly finished = $derived(this.listed.filter(([, game]) => game.summary.outcome));
  readonly deleted = $derived(this.#latestFirst.filter(([, game]) => game.isDeleted));

  constructor() {
    super('games', (game) => typeof game.record === 'string' && Array.isArray(game.summary?.scores));
  }

  save(id: string, table: Table, change: Partial<Game> = {}): void {
    const { record, rules, turns, outcome, is_begun } = table;
    const scores = table.players.map((it): [string, number | null] => [it.name, it.card.total]);
    const [now, summary] = [Date.now(), { rules, turns, outcome, is_begun, scores }];
    const old = this.items.get(id) ?? { started: now, target: null };
    this.put(id, { ...old, record, summary, changed: now, isDeleted: false, ...change });
  }

  /** Returns its id. A game that is here already is not added twice. */
  async add(record: string, change: Partial<Game> = {}): Promise<string> {
    const table = await ask('table', { record });
    const id = [...this.items].find(([, game]) => game.record === table.record)?.[0] ?? freshId();
    this.save(id, table, change);
    return id;
  }

  setDeleted(id: string, isDeleted: boolean): void {
    const game = this.items.get(id);
    if (!game) return;
    this.put(id, { ...game, isDeleted });
    const action = { label: 'Undo', run: () => this.setDeleted(id, false) };
    if (isDeleted) notices.show({ text: 'The game is deleted.', action });
  }

  /** The records of the latest games that `fits`, the earliest first. */
  recent(fits: (game: Game) => boolean): string[] {
    let bytes = 0;
    return this.listed
      .flatMap(([, game]) => (fits(game) ? [game.record] : []))
      .slice(0, MOST_REVIEWED)
      .filter((record) => (bytes += new Blob([JSON.stringify(record)]).size) < MOST_REQUEST_BYTES)
      .reverse();
  }
}

export const games = new Games();

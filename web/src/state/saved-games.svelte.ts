// The store of every game on this device, `savedGames`. A game is saved as its record, with a summary that lets a list
// show it without the engine. `currentGame` saves each step here, and the games screen reads the lists.
import { ask, randomSeed } from '../engine/ask';
import type { GameView, Request } from '../engine/types';
import { formatRecordDate, parseRecordDate } from '../util/dates';
import { notices } from './notices.svelte';
import { PersistentStore, type Stored, randomId } from './persistent-store.svelte';

/** The highest goal that the engine accepts. */
export const MAX_GOAL = 5000;

export interface SavedGame {
  /** The game as text, in the same format as the command line's. */
  record: string;
  /** The record's date in milliseconds, or an estimate if the record has none. */
  started: number;
  changed: number;
  isDeleted: boolean;
  /** A copy is for trying moves. It is left out of habits and trends, and the web app never opens it at launch. */
  isCopy: boolean;
  summary: Pick<GameView, 'rules' | 'turns' | 'outcome' | 'is_begun'> & {
    players: { name: string; total: number | null; hasLeft: boolean }[];
  };
}

export interface GameWithId {
  id: string;
  game: SavedGame;
}

/** A game as version 1 of the store saved it. */
interface VersionOneGame extends Pick<SavedGame, 'record' | 'started' | 'changed' | 'isDeleted'> {
  target: number | null;
}

/**
 * Applies a request to a game and returns the new view. The bots' turns are deferred. `quick` marks the record as
 * coached by lookahead, which is the method that the web app uses.
 */
export const requestStep = (request: Request<'step'>): Promise<GameView> =>
  ask('step', { bot_seed: randomSeed(), quick: true, defer_bots: true, ...request });

/** `fallbackTime` is the start time if the record has no date. */
export function toSavedGame(view: GameView, fallbackTime: number, overrides: Partial<SavedGame> = {}): SavedGame {
  const { record, date, rules, turns, outcome, is_begun } = view;
  const players = view.players.map(({ name, card, is_present }) => ({
    name,
    total: card.total,
    hasLeft: !is_present,
  }));
  return {
    record,
    started: (date && parseRecordDate(date)) || fallbackTime,
    changed: Date.now(),
    isDeleted: false,
    isCopy: false,
    summary: { rules, turns, outcome, is_begun, players },
    ...overrides,
  };
}

async function upgrade({ item }: Stored<unknown>): Promise<SavedGame> {
  const { record, started, changed, isDeleted, target } = item as VersionOneGame;
  if (typeof record !== 'string') throw new Error('the game has no record');
  const view = await requestStep({ record, target, date: formatRecordDate(started) });
  return toSavedGame(view, started, { changed, isDeleted });
}

class SavedGames extends PersistentStore<SavedGame> {
  /** Every game, including the copies and the deleted ones. */
  readonly all: GameWithId[] = $derived([...this.items].map(([id, game]) => ({ id, game })));
  readonly #newestFirst = $derived(this.all.toSorted((a, b) => b.game.started - a.game.started));
  readonly #originals = $derived(this.#newestFirst.filter(({ game }) => !game.isDeleted && !game.isCopy));
  readonly lastPlayedId = $derived(this.#originals.toSorted((a, b) => b.game.changed - a.game.changed)[0]?.id);
  /** The games that have begun, without copies or deleted games. This list and those below are newest first. */
  readonly begun = $derived(this.#originals.filter(({ game }) => game.summary.is_begun));
  readonly finished = $derived(this.begun.filter(({ game }) => game.summary.outcome));
  readonly copies = $derived(this.#newestFirst.filter(({ game }) => !game.isDeleted && game.isCopy));
  readonly deleted = $derived(this.#newestFirst.filter(({ game }) => game.isDeleted));

  constructor() {
    const isItem = (game: Partial<SavedGame>) =>
      typeof game.record === 'string' && Array.isArray(game.summary?.players);
    super('games', { version: 2, isItem, upgrade });
  }

  /** Saves a new game and returns its id. */
  async add(game: SavedGame): Promise<string> {
    const id = randomId();
    await this.change(id, () => game);
    return id;
  }

  /** Saves a step only if the stored record is still `baseRecord`, which it was made from. Returns whether it did. */
  saveStep(id: string, baseRecord: string | undefined, view: GameView): Promise<boolean> {
    return this.change(id, (old) => {
      if (old?.record !== baseRecord) return undefined;
      return toSavedGame(view, old?.started ?? Date.now(), { isCopy: !!old?.isCopy });
    });
  }

  /** Turns a copy into an ordinary game. */
  async keepCopy(id: string): Promise<void> {
    await this.change(id, (game) => game && { ...game, isCopy: false, changed: Date.now() });
    notices.show({ text: 'This is now one of your games.' });
  }

  async setDeleted(id: string, isDeleted: boolean): Promise<void> {
    await this.change(id, (game) => game && { ...game, isDeleted });
    const action = { label: 'Undo', run: () => this.setDeleted(id, false) };
    if (isDeleted) notices.show({ text: 'The game is deleted.', action });
  }
}

export const savedGames = new SavedGames();

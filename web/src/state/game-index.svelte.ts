// Asks the engine who played each saved game, and under which rules. A game's `rules_key` depends on what its rules say
// and not on their name. `Habits` and `Practice` use a `GameIndex` to group games by rule set and by player.
import { Query } from '../engine/query.svelte';
import type { IndexEntry } from '../engine/types';
import { queues } from '../engine/worker-queue';
import type { GameWithId, SavedGame } from './saved-games.svelte';

/** The number of recent games that are reviewed together. The command line's drill takes the same number. */
const MAX_REVIEWED = 20;
const MAX_INDEXED = 2000;

export type IndexedGame = SavedGame & IndexEntry;

/** Create it during a component's initialisation. */
export class GameIndex {
  readonly query: Query<'index'>;
  readonly #source: () => GameWithId[];

  /** `source` returns the games to index, newest first. */
  constructor(source: () => GameWithId[]) {
    this.#source = source;
    this.query = new Query('index', () => ({ records: this.#toIndex.map((game) => game.record) }), queues.instant);
  }

  get #toIndex(): SavedGame[] {
    const newest = this.#source().slice(0, MAX_INDEXED);
    return newest.map(({ game }) => game);
  }

  /** Empty until the engine has answered. A game that the engine cannot read is left out. */
  get games(): IndexedGame[] {
    const entries = this.query.reply?.games ?? [];
    return this.#toIndex.flatMap((game, index) => (entries[index] ? { ...game, ...entries[index] } : []));
  }
}

/** Takes games newest first, and returns the records of the most recent ones in the order of play. */
export const latestRecords = (games: SavedGame[]): string[] =>
  games
    .slice(0, MAX_REVIEWED)
    .map((game) => game.record)
    .reverse();

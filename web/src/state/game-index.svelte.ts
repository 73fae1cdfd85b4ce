// The user's games as the engine reads them: under which rules each is, whatever those are called, and who played.
import { lanes } from '../engine/lane';
import { Question } from '../engine/question.svelte';
import type { Indexed } from '../engine/types';
import type { Game } from './games.svelte';

/** Of the latest games, as many are reviewed together as the terminal's drill takes. */
const MOST_REVIEWED = 20;
const MOST_INDEXED = 2000;

export type IndexedGame = Game & Indexed;

/** Make it while a component is set up. */
export class GameIndex {
  readonly question: Question<'index'>;
  readonly #listed: () => Game[];

  /** `listed` gives games with their ids, the newest first. */
  constructor(listed: () => [string, Game][]) {
    this.#listed = () =>
      listed()
        .map(([, game]) => game)
        .slice(0, MOST_INDEXED);
    this.question = new Question('index', () => ({ records: this.#listed().map((it) => it.record) }), lanes.table);
  }

  /** There are none until the engine has answered. */
  get games(): IndexedGame[] {
    const entries = this.question.reply?.games ?? [];
    return this.#listed().flatMap((game, place) => (entries[place] ? { ...game, ...entries[place] } : []));
  }
}

/** The records of the latest of these games, the earliest first. */
export const latestRecords = (games: Game[]): string[] =>
  games
    .slice(0, MOST_REVIEWED)
    .map((game) => game.record)
    .reverse();

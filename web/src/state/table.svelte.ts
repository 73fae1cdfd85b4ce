// The game in hand. Each input goes to the engine with the record, and the new record is saved.
import { ask, freshSeed } from '../engine/ask';
import type { Request, Table } from '../engine/types';
import { games } from './games.svelte';
import { report } from './notices.svelte';
import { freshId } from './shelf.svelte';

export const DICE = 5;

interface Moment {
  record: string;
  taps: number[];
}

class TableInHand {
  id = $state('');
  view: Table | undefined = $state.raw();
  /** The new dice, until there are enough for the engine. */
  taps: number[] = $state.raw([]);
  /** A tap is for the position that it saw, so none is taken while that is changing. */
  isBusy = $state(false);
  #past: Moment[] = $state.raw([]);
  #undone: Moment[] = $state.raw([]);
  #shown = 0;

  constructor() {
    games.onchange = (id) => {
      if (id === this.id && games.items.get(id)?.record !== this.view?.record) void this.open(id);
    };
  }

  get target(): number | null {
    return games.items.get(this.id)?.target ?? null;
  }

  get canUndo(): boolean {
    return this.taps.length > 0 || this.#past.length > 0 || !!this.view?.is_begun;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** In place of a game that is not here, or does not read, there is a new one. */
  async open(id: string | undefined): Promise<void> {
    const record = games.items.get(id ?? '')?.record;
    try {
      await this.#begin(record && id ? id : freshId(), { record });
    } catch (error) {
      report(error);
      if (record && !this.view) await this.open(undefined);
    }
  }

  async start(request: Request<'table'>): Promise<void> {
    const isSpare = games.items.get(this.id)?.summary.is_begun === false;
    const view = await this.#begin(isSpare ? this.id : freshId(), { bot_seed: freshSeed(), ...request });
    games.save(this.id, view, { started: Date.now(), target: null });
  }

  rematch(): Promise<void> {
    return this.start({ record: this.view?.record, input: 'again' });
  }

  /** `seat` is the player whom it is about. */
  async enter(input: string, seat?: number, taps: number[] = []): Promise<void> {
    const before = await this.#step({ input, seat, bot_seed: freshSeed() });
    if (before) [this.#past, this.#undone] = [[...this.#past, { record: before, taps }], []];
  }

  async tap(face: number): Promise<void> {
    const turn = this.view?.turn;
    if (this.isBusy || turn?.awaited !== 'dice') return;
    const earlier = this.taps;
    this.taps = [...earlier, face];
    const dice = [...turn.dice, ...this.taps];
    if (dice.length >= DICE) await this.enter(dice.join(''), undefined, earlier).catch(this.#untap(earlier));
  }

  async undo(): Promise<void> {
    if (this.isBusy || !this.canUndo) return;
    if (this.taps.length > 0) return void (this.taps = this.taps.slice(0, -1));
    // A record does not hold what a correction replaced, so the engine's undo serves only after a reload.
    const moment = this.#past.at(-1);
    const record = await this.#step(moment ? { record: moment.record, coach: this.view?.coach } : { input: 'undo' });
    if (!record) return;
    [this.#past, this.#undone] = [this.#past.slice(0, -1), [...this.#undone, { record, taps: [] }]];
    this.taps = moment?.taps ?? [];
  }

  async redo(): Promise<void> {
    const moment = this.#undone.at(-1);
    const record = moment && (await this.#step({ record: moment.record, coach: this.view?.coach }));
    if (record) [this.#past, this.#undone] = [[...this.#past, { record, taps: [] }], this.#undone.slice(0, -1)];
  }

  async setCoach(coach: Table['coach']): Promise<void> {
    await this.#step({ coach });
  }

  setTarget(target: number | null): void {
    if (this.view) games.save(this.id, this.view, { target });
  }

  #untap(taps: number[]): (error: unknown) => never {
    return (error) => {
      this.taps = taps;
      throw error;
    };
  }

  async #begin(id: string, request: Request<'table'>): Promise<Table> {
    const [view, isLatest] = await this.#ask(request);
    if (isLatest) [this.id, this.view, this.taps, this.#past, this.#undone] = [id, view, [], [], []];
    return view;
  }

  /** Returns the record from before, if the step was taken. */
  async #step(request: Request<'table'>): Promise<string | undefined> {
    const [id, record] = [this.id, this.view?.record];
    if (this.isBusy) return;
    const [view, isLatest] = await this.#ask({ record, ...request });
    games.save(id, view);
    // A browser may ask the user, so this waits until there is something to lose.
    if (view.turns[0] > 1) void navigator.storage?.persist?.();
    if (!isLatest) return;
    [this.view, this.taps] = [view, []];
    return record;
  }

  async #ask(request: Request<'table'>): Promise<[view: Table, isLatest: boolean]> {
    const number = ++this.#shown;
    this.isBusy = true;
    try {
      return [await ask('table', request), number === this.#shown];
    } finally {
      if (number === this.#shown) this.isBusy = false;
    }
  }
}

export const table = new TableInHand();

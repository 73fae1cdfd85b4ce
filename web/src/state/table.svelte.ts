// The game in hand. Each input goes to the engine with the record, and the new record is shown once it is stored.
//
// Undo and redo are inputs like any other. A step is stored only onto the record that it was made from: if another tab
// was first, this one takes up the newer game and says that the step was not entered.
import { ask } from '../engine/ask';
import { engineFailure } from '../engine/download';
import { lanes } from '../engine/lane';
import type { Request, Table } from '../engine/types';
import { recordDate } from './dates';
import { type EnteredDice, enteredDice, facesFor, loadDice, saveDice } from './entered-dice';
import { askTable, gameOf, games } from './games.svelte';
import { installation } from './install.svelte';
import { notices, report, sentence } from './notices.svelte';
import { Serial } from './serial';
import { freshId } from './shelf.svelte';

export const DICE = 5;

const CONFLICT = 'another tab has changed this game, so that was not entered; look at the card, and try again';

/** A game that is not stored yet gets another id with each visit. */
const diceKey = (id: string, base: string | undefined): string => (base === undefined ? 'new' : id);

class TableInHand {
  id = $state('');
  view: Table | undefined = $state.raw();
  /** It counts the times that a game was read from the storage, as it is after a change in another tab. */
  readings = $state(0);
  #dice: EnteredDice | undefined = $state.raw();
  #tasks = $state(0);
  /** The game in which the user has last set a goal. */
  #goalSetIn = $state('');
  readonly #queue = new Serial();
  /** The stored record that `view` is of. A new game has none until its first step. */
  #base: string | undefined;
  /** The record that the last die of a roll made, and the dice before it, which an undo leaves on the table. */
  #rolled: { record: string; taps: number[] } | undefined;

  constructor() {
    games.onchange = (id) => void (id === this.id && this.#inTurn(() => this.#catchUp()));
  }

  /** The new dice, until there are enough for the engine. */
  get taps(): number[] {
    return this.view ? facesFor(this.view, this.#dice) : [];
  }

  /** Whether the goal is the user's own, and did not come with a link. */
  get isGoalAsked(): boolean {
    return this.view?.goal != null && (!this.isCopy || this.#goalSetIn === this.id);
  }

  get isBusy(): boolean {
    return this.#tasks > 0 || !!this.view?.waits_for;
  }

  get isCopy(): boolean {
    return !!games.items.get(this.id)?.isCopy;
  }

  get canUndo(): boolean {
    return this.taps.length > 0 || !!this.view?.can_undo;
  }

  /** In place of a game that is not here, or does not read, there is a new one. */
  async open(id: string | undefined): Promise<void> {
    const isStored = id !== undefined && games.items.has(id);
    try {
      await this.#inTurn(() => this.#read(isStored ? id : freshId()));
    } catch (error) {
      if (await engineFailure) return;
      report(error);
      if (isStored && !this.view) await this.open(undefined);
    }
  }

  /** The new game takes the place of the one in hand, if that holds nothing. */
  start(request: Request<'table'>): Promise<void> {
    return this.#inTurn(async () => {
      const view = await askTable({ ...request, date: recordDate(Date.now()) });
      const game = gameOf(view, Date.now());
      const hasReplaced = await games.change(this.id, (old) => (old?.summary.is_begun === false ? game : undefined));
      const id = hasReplaced ? this.id : await games.add(game);
      this.#forgetNewGameDice();
      this.#show(id, view.record, view, undefined);
    });
  }

  rematch(): Promise<void> {
    return this.start({ record: this.view?.record, input: 'again' });
  }

  /** A correction or a change at the table, which may come while a bot plays. `seat` is the player whom it is about. */
  enter(input: string, seat?: number): Promise<void> {
    return this.#fromThisReading(() => this.#step({ input, seat }));
  }

  /** `goal` is a score, `beat` and a score, or `none`. */
  setGoal(goal: string): Promise<void> {
    this.#goalSetIn = this.id;
    return this.enter(`goal ${goal}`);
  }

  /** A spin or a move. It is for the position that was on the screen, so the second tap of two is not entered. */
  play(input: string): Promise<void> {
    const seen = this.view;
    return this.#fromThisReading(async () => (this.view === seen ? this.#step({ input }) : undefined));
  }

  tap(face: number): Promise<void> {
    return this.#fromThisReading(async () => {
      const { turn, waits_for: bot } = this.view ?? {};
      if (bot) return notices.show({ text: `${bot} is still playing. Enter your dice after that turn.` });
      if (turn?.awaited !== 'dice') return;
      const earlier = this.taps;
      const dice = [...turn.dice, ...earlier, face];
      if (dice.length < DICE) return this.#setTaps([...earlier, face]);
      await this.#step({ input: dice.join('') });
      this.#rolled = this.view && { record: this.view.record, taps: earlier };
    });
  }

  undo(): Promise<void> {
    return this.#fromThisReading(async () => {
      if (this.taps.length > 0) return this.#setTaps(this.taps.slice(0, -1));
      if (!this.view?.can_undo) return;
      const taps = this.#rolled?.record === this.view.record ? this.#rolled.taps : [];
      await this.#step({ input: 'undo' });
      this.#setTaps(taps);
    });
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    this.#tasks++;
    return this.#queue.add(task).finally(() => this.#tasks--);
  }

  /** Runs what the user has asked for, unless the game that they saw is replaced while it waits. */
  #fromThisReading(task: () => Promise<void>): Promise<void> {
    const readings = this.readings;
    return this.#inTurn(() => (readings === this.readings ? task() : Promise.reject(new Error(CONFLICT))));
  }

  async #step(request: Request<'table'>): Promise<void> {
    // A game is dated when it is first stored.
    const date = this.#base === undefined ? recordDate(Date.now()) : null;
    const view = await askTable({ record: this.view?.record, date, ...request });
    if (!(await this.#commit(view, request.seat))) throw new Error(CONFLICT);
    if (view.turns[0] > 1) installation.askForPersistence();
  }

  /** Returns whether the step is stored. If it is not, the game is taken up as another tab has left it. */
  async #commit(view: Table, seat?: number | null): Promise<boolean> {
    const isStored = await games.saveStep(this.id, this.#base, view);
    if (!isStored) {
      await this.#catchUp();
      return false;
    }
    const dice = this.#dice;
    // A correction may hand the turn to another player for a while. The entered dice then wait for their owner.
    const isAboutOther = this.taps.length === 0 || (seat != null && seat !== dice?.seat);
    const isWaiting = isAboutOther && (view.seat !== dice?.seat || !!view.waits_for);
    this.#forgetNewGameDice();
    this.#show(this.id, view.record, view, isWaiting || facesFor(view, dice).length > 0 ? dice : undefined);
    return true;
  }

  async #catchUp(): Promise<void> {
    if (games.items.get(this.id)?.record !== this.#base) await this.#read(this.id);
  }

  async #read(id: string): Promise<void> {
    const record = games.items.get(id)?.record;
    const view = await askTable({ record });
    this.readings++;
    this.#show(id, record, view, loadDice(diceKey(id, record)));
  }

  #show(id: string, base: string | undefined, view: Table, dice: EnteredDice | undefined): void {
    this.id = id;
    this.#base = base;
    this.view = view;
    this.#setDice(dice);
    if (view.waits_for) void this.#playBots(view);
  }

  #setTaps(faces: number[]): void {
    this.#setDice(enteredDice(this.view, faces));
  }

  /** A game that is being stored for the first time has its dice under its id from then on. */
  #forgetNewGameDice(): void {
    if (this.#base === undefined) this.#setDice(undefined);
  }

  #setDice(dice: EnteredDice | undefined): void {
    this.#dice = dice;
    saveDice(diceKey(this.id, this.#base), dice);
  }

  /** The bots think beside the queue. If the game changes meanwhile, their turn is dropped and played again. */
  async #playBots(seen: Table): Promise<void> {
    try {
      const played = await ask('table', { record: seen.record }, lanes.advice);
      const view = { ...played, said: [...seen.said, ...played.said] };
      await this.#inTurn(async () => this.view === seen && this.#commit(view));
    } catch (error) {
      const action = { label: 'Try again', run: () => this.#playBots(seen) };
      if (this.view === seen) notices.show({ text: sentence(error), action, stays: true });
    }
  }
}

export const table = new TableInHand();

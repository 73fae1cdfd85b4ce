// The game that is being played, `currentGame`. The play screen draws its `view` and calls its methods. Each input,
// including undo and redo, goes to the engine with the record, and the new view is shown once it is stored.
//
// A step is stored only on top of the record that it was made from. If another browser tab has changed the game first,
// this tab loads the newer game and reports that the step was not entered.
import { ask } from '../engine/ask';
import { engineFailure } from '../engine/download';
import type { Button, GameView, Request } from '../engine/types';
import { queues } from '../engine/worker-queue';
import { formatRecordDate } from '../util/dates';
import { errorSentence } from '../util/format';
import { SerialQueue } from '../util/serial-queue';
import { type EnteredDice, enteredDice, facesFor, loadDice, saveDice } from './entered-dice';
import { installation } from './install.svelte';
import { notices, showError } from './notices.svelte';
import { randomId } from './persistent-store.svelte';
import { requestStep, savedGames, toSavedGame } from './saved-games.svelte';

const CONFLICT_MESSAGE = 'another tab has changed this game, so that was not entered; look at the card, and try again';

/** A game that is not stored yet gets a new id on each visit, so its dice are saved under a fixed key. */
const diceKey = (id: string, baseRecord: string | undefined): string => (baseRecord === undefined ? 'new' : id);

class CurrentGame {
  id = $state('');
  view: GameView | undefined = $state.raw();
  /** How many times a game has been loaded from the store. A change in another tab causes a load. */
  loadCount = $state(0);
  /** An input that waits for the user to say how many rolls its turn took, with a button for each answer. */
  rollsQuestion: { view: GameView | undefined; seat: number | undefined; buttons: Button[] } | undefined = $state.raw();
  #dice: EnteredDice | undefined = $state.raw();
  #pendingCount = $state(0);
  /** The game in which the user has last set a goal. */
  #goalSetInGameId = $state('');
  readonly #queue = new SerialQueue();
  /** The stored record that `view` shows. A new game has none until its first step. */
  #baseRecord: string | undefined;
  /** The record after the last die of a roll, and the faces before that die. An undo restores those faces. */
  #lastRoll: { record: string; earlierFaces: number[] } | undefined;

  constructor() {
    savedGames.onchange = (id) => {
      if (id === this.id) void this.#enqueue(() => this.#reloadIfChanged());
    };
  }

  /** The dice that have been entered for this roll. They go to the engine once the roll is complete. */
  get enteredFaces(): number[] {
    return this.view ? facesFor(this.view, this.#dice) : [];
  }

  /** Whether the user set the goal, as opposed to opening a link that had one. */
  get isGoalSetByUser(): boolean {
    return this.view?.goal != null && (!this.isCopy || this.#goalSetInGameId === this.id);
  }

  get isBusy(): boolean {
    return this.#pendingCount > 0 || !!this.view?.waits_for;
  }

  get isCopy(): boolean {
    return !!savedGames.items.get(this.id)?.isCopy;
  }

  get canUndo(): boolean {
    return this.enteredFaces.length > 0 || !!this.view?.can_undo;
  }

  /** Opens a saved game. It opens a new game instead if that one is missing, or is unreadable and none is open. */
  async open(id: string | undefined): Promise<void> {
    const isStored = id !== undefined && savedGames.items.has(id);
    try {
      await this.#enqueue(() => this.#load(isStored ? id : randomId()));
    } catch (error) {
      if (await engineFailure) return;
      showError(error);
      if (isStored && !this.view) await this.open(undefined);
    }
  }

  /** Starts a new game. It replaces the current game in the store if that game has not begun. */
  start(request: Request<'step'>): Promise<void> {
    return this.#enqueue(async () => {
      const view = await requestStep({ ...request, date: formatRecordDate(Date.now()) });
      const game = toSavedGame(view, Date.now());
      const hasReplaced = await savedGames.change(this.id, (old) =>
        old?.summary.is_begun === false ? game : undefined,
      );
      const id = hasReplaced ? this.id : await savedGames.add(game);
      this.#forgetNewGameDice();
      this.#show(id, view.record, view, undefined);
    });
  }

  rematch(): Promise<void> {
    return this.start({ record: this.view?.record, input: 'again' });
  }

  /** Enters an edit, such as a correction or a new player, even during a bot's turn. `seat` is whom it is about. */
  edit(input: string, seat?: number): Promise<void> {
    return this.#enqueueUnlessReloaded(() => this.#step({ input, seat }));
  }

  /** `goal` is a score, `beat` and a score, or `none`. */
  setGoal(goal: string): Promise<void> {
    this.#goalSetInGameId = this.id;
    return this.edit(`goal ${goal}`);
  }

  /** Enters a spin or a move. It is dropped if the position changes first, so that a double tap enters only one. */
  play(input: string): Promise<void> {
    const viewBefore = this.view;
    return this.#enqueueUnlessReloaded(async () => {
      if (this.view === viewBefore) await this.#step({ input });
    });
  }

  enterDie(face: number): Promise<void> {
    return this.#enqueueUnlessReloaded(async () => {
      const turn = this.view?.turn;
      const bot = this.view?.waits_for;
      if (bot) return notices.show({ text: `${bot} is still playing. Enter your dice after that turn.` });
      if (turn?.awaited !== 'dice') return;
      const earlierFaces = this.enteredFaces;
      const dice = [...turn.dice, ...earlierFaces, face];
      if (dice.length < turn.dice_count) return this.#setEnteredFaces([...earlierFaces, face]);
      await this.#step({ input: dice.join('') });
      this.#lastRoll = this.view && { record: this.view.record, earlierFaces };
    });
  }

  undo(): Promise<void> {
    return this.#enqueueUnlessReloaded(async () => {
      if (this.enteredFaces.length > 0) return this.#setEnteredFaces(this.enteredFaces.slice(0, -1));
      if (!this.view?.can_undo) return;
      const faces = this.#lastRoll?.record === this.view.record ? this.#lastRoll.earlierFaces : [];
      await this.#step({ input: 'undo' });
      this.#setEnteredFaces(faces);
    });
  }

  #enqueue<T>(task: () => Promise<T>): Promise<T> {
    this.#pendingCount++;
    return this.#queue.add(task).finally(() => this.#pendingCount--);
  }

  /** Queues a user's action. It fails with a conflict if the game is reloaded before the action runs. */
  #enqueueUnlessReloaded(task: () => Promise<void>): Promise<void> {
    const loadCount = this.loadCount;
    return this.#enqueue(async () => {
      if (loadCount !== this.loadCount) throw new Error(CONFLICT_MESSAGE);
      await task();
    });
  }

  async #step(request: Request<'step'>): Promise<void> {
    // A game is dated when it is first stored.
    const date = this.#baseRecord === undefined ? formatRecordDate(Date.now()) : null;
    const view = await requestStep({ record: this.view?.record, date, ...request });
    if (view.roll_counts.length > 0) {
      this.rollsQuestion = { view: this.view, seat: request.seat ?? undefined, buttons: view.roll_counts };
      return;
    }
    if (!(await this.#commit(view, request.seat))) throw new Error(CONFLICT_MESSAGE);
    if (view.turns[0] > 1) installation.askForPersistence();
  }

  /** Stores and shows a step, and returns true. If another tab was first, it loads that game and returns false. */
  async #commit(view: GameView, seat?: number | null): Promise<boolean> {
    const isStored = await savedGames.saveStep(this.id, this.#baseRecord, view);
    if (!isStored) {
      await this.#reloadIfChanged();
      return false;
    }
    const dice = this.#dice;
    // A correction may give the turn to another player for a while. The entered dice are kept for their owner.
    const isAboutOtherPlayer = this.enteredFaces.length === 0 || (seat != null && seat !== dice?.seat);
    const isOwnerWaiting = isAboutOtherPlayer && (view.seat !== dice?.seat || !!view.waits_for);
    const keepsDice = isOwnerWaiting || facesFor(view, dice).length > 0;
    this.#forgetNewGameDice();
    this.#show(this.id, view.record, view, keepsDice ? dice : undefined);
    return true;
  }

  async #reloadIfChanged(): Promise<void> {
    if (savedGames.items.get(this.id)?.record !== this.#baseRecord) await this.#load(this.id);
  }

  async #load(id: string): Promise<void> {
    const record = savedGames.items.get(id)?.record;
    const view = await requestStep({ record });
    this.loadCount++;
    this.#show(id, record, view, loadDice(diceKey(id, record)));
  }

  #show(id: string, baseRecord: string | undefined, view: GameView, dice: EnteredDice | undefined): void {
    this.id = id;
    this.#baseRecord = baseRecord;
    this.view = view;
    this.#setDice(dice);
    if (view.waits_for) void this.#playBots(view);
  }

  #setEnteredFaces(faces: number[]): void {
    this.#setDice(enteredDice(this.view, faces));
  }

  /** Clears the dice under the key for a new game. Once a game is stored, its dice are saved under its id. */
  #forgetNewGameDice(): void {
    if (this.#baseRecord === undefined) this.#setDice(undefined);
  }

  #setDice(dice: EnteredDice | undefined): void {
    this.#dice = dice;
    saveDice(diceKey(this.id, this.#baseRecord), dice);
  }

  /**
   * Plays the bots' turns outside the queue, so that the user can edit meanwhile. If the game changes, the result is
   * dropped and the turns are played again.
   */
  async #playBots(viewBefore: GameView): Promise<void> {
    try {
      const played = await ask('step', { record: viewBefore.record }, queues.advice);
      const view = { ...played, said: [...viewBefore.said, ...played.said] };
      await this.#enqueue(async () => this.view === viewBefore && this.#commit(view));
    } catch (error) {
      const action = { label: 'Try again', run: () => this.#playBots(viewBefore) };
      if (this.view === viewBefore) notices.show({ text: errorSentence(error), action, staysOpen: true });
    }
  }
}

export const currentGame = new CurrentGame();

// The coach's advice for the current game. `GameBoard` creates one `Coaching` and passes it to the turn panel. It runs
// two queries: one maximises the score, and one plays for the goal or the win. The second can be slow, so the first is
// shown until it answers. Early in a large game there is no advice, unless the user asks for a third query to solve it.
import { ask } from '../engine/ask';
import { Query } from '../engine/query.svelte';
import type { Advice, Move, Request, Verdict } from '../engine/types';
import { type WorkerQueue, queues } from '../engine/worker-queue';
import { currentGame } from '../state/current-game.svelte';

/** How long to wait for the goal's advice before showing the score's. The wait keeps the advice from flickering. */
const GOAL_WAIT_MS = 200;

/** The current record, if it is a person's turn. */
function recordToAdvise(): string | undefined {
  const view = currentGame.view;
  return view?.turn && !view.waits_for ? view.record : undefined;
}

function scoreRequest(): Request<'coach'> | undefined {
  const record = recordToAdvise();
  return record ? { record, points: true } : undefined;
}

function goalRequest(): Request<'coach'> | undefined {
  const record = recordToAdvise();
  const hasGoal = currentGame.view?.goal != null || currentGame.view?.is_for_win;
  return record && hasGoal ? { record } : undefined;
}

const goalQueue = (): WorkerQueue => (currentGame.isGoalSetByUser ? queues.heavy : queues.light);
const goalSubject = (): string => `${currentGame.id} ${currentGame.view?.date} ${currentGame.view?.goal}`;

export class Coaching {
  /** The record from which the user has asked for the game to be solved. Later moves must not restart that solve. */
  #recordToSolve: string | undefined = $state();
  readonly solve = new Query(
    'coach',
    () => (this.#recordToSolve ? { record: this.#recordToSolve, points: true } : undefined),
    queues.heavy,
  );
  readonly score = new Query('coach', scoreRequest, queues.advice);
  readonly goal = new Query('coach', goalRequest, goalQueue, { task: 'goal', subject: goalSubject });
  /** The last record for which `GOAL_WAIT_MS` has passed. */
  #recordAfterWait: string | undefined = $state();
  /** The record for which the user has asked for a hint. */
  #hintedRecord: string | undefined = $state();

  constructor() {
    $effect(() => {
      const record = recordToAdvise();
      const timer = setTimeout(() => (this.#recordAfterWait = record), GOAL_WAIT_MS);
      return () => clearTimeout(timer);
    });
    $effect(() => {
      if (!this.solve.reply) return;
      this.#recordToSolve = undefined;
      this.score.refresh();
    });
    // The first "Why?" under a rule set takes seconds, so start it while the user reads the first advice.
    const isFirstAdviceReady = (): boolean =>
      currentGame.view?.turns[0] === 1 &&
      !currentGame.view.is_large &&
      !!this.score.reply?.turn &&
      this.#recordAfterWait === recordToAdvise();
    new Query('coach', () => (isFirstAdviceReady() ? { ...scoreRequest(), why: true } : undefined), queues.light, {
      task: 'reasons',
    });
  }

  get advice(): Advice | undefined {
    const isWaiting = this.goal.isPending && this.#recordAfterWait !== recordToAdvise();
    return isWaiting ? undefined : (this.goal.reply ?? this.score.reply);
  }

  /** Whether the advice does not fit in memory yet. */
  get isPostponed(): boolean {
    return !!this.score.reply?.later;
  }

  /** Whether there is no advice now, and may be none for many seconds. */
  get isSlow(): boolean {
    return this.isPostponed || (!!currentGame.view?.is_large && this.score.isPending);
  }

  get isShown(): boolean {
    return currentGame.view?.coach === 'advise' || this.#hintedRecord === recordToAdvise();
  }

  /** Every move, best first, or `undefined` while the advice is hidden. */
  get ranking(): Advice['ranking'] | undefined {
    return this.isShown ? this.advice?.ranking : undefined;
  }

  /** The request for the advice that is shown. */
  get request(): Request<'coach'> | undefined {
    return this.goal.reply ? goalRequest() : scoreRequest();
  }

  /** The queue for a further request about that advice: the one that has solved its goal, or else `fallback`. */
  followUpQueue(fallback: WorkerQueue): WorkerQueue {
    return this.goal.reply ? goalQueue() : fallback;
  }

  solveNow(): void {
    this.#recordToSolve = recordToAdvise();
    this.solve.resume();
  }

  hint(): void {
    this.#hintedRecord = recordToAdvise();
  }

  /** Returns the verdict on a move if the advice was hidden and the coach has a warning or a question about it. */
  async checkMove(move: Move): Promise<Verdict | undefined> {
    const warns = currentGame.view?.coach === 'warn';
    const mayAsk = currentGame.view?.may_be_final && move.box !== null;
    if (this.isShown || this.isSlow || !(warns || mayAsk)) return;
    const reply = ask('coach', { ...this.request, versus: move.action }, this.followUpQueue(queues.advice));
    // The prompt already shows an error from the coach, and the error must not block the move.
    const verdict = (await reply.catch(() => undefined))?.verdict;
    return verdict && (verdict.should_ask_final_dice || (warns && verdict.warns)) ? verdict : undefined;
  }
}

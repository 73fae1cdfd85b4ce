// The coach's answers for the game in hand. Advice for score stands in while that for a goal is slow.
import { ask } from '../engine/ask';
import { type Lane, lanes } from '../engine/lane';
import { Question } from '../engine/question.svelte';
import type { Advice, Move, Request, Verdict } from '../engine/types';
import { table } from '../state/table.svelte';

/** An answer for the goal that comes within this time is waited for, so that the advice does not flicker. */
const PATIENCE_MS = 200;

const record = (): string | undefined => (table.view?.turn && !table.view.waits_for ? table.view.record : undefined);
const forScore = (): Request<'coach'> | undefined => (record() ? { record: record(), points: true } : undefined);
const goalLane = (): Lane => (table.isGoalAsked ? lanes.heavy : lanes.light);
const goalSubject = (): string => `${table.id} ${table.view?.date} ${table.view?.goal}`;

function forGoal(): Request<'coach'> | undefined {
  const hasGoal = table.view?.goal != null || table.view?.is_for_win;
  return record() && hasGoal ? { record: record() } : undefined;
}

export class Coaching {
  readonly score = new Question('coach', forScore, lanes.advice);
  readonly goal = new Question('coach', forGoal, goalLane, { task: 'goal', subject: goalSubject });
  #waitedFor: string | undefined = $state();
  #hintedAt: string | undefined = $state();

  constructor() {
    $effect(() => {
      const asked = record();
      const timer = setTimeout(() => (this.#waitedFor = asked), PATIENCE_MS);
      return () => clearTimeout(timer);
    });
    // The first reasons under any rules take seconds, so they are begun while the first advice is being read.
    const isReading = (): boolean =>
      table.view?.turns[0] === 1 && !!this.score.reply?.turn && this.#waitedFor === record();
    new Question('coach', () => (isReading() ? { ...forScore(), why: true } : undefined), lanes.light, {
      task: 'reasons',
    });
  }

  get advice(): Advice | undefined {
    const isWaiting = this.goal.isPending && this.#waitedFor !== record();
    return isWaiting ? undefined : (this.goal.reply ?? this.score.reply);
  }

  get isShown(): boolean {
    return table.view?.coach === 'advise' || this.#hintedAt === record();
  }

  /** Every move, best first, if the coach may tell. */
  get ranking(): Advice['ranking'] | undefined {
    return this.isShown ? this.advice?.ranking : undefined;
  }

  /** The request for the advice that is shown. */
  get request(): Request<'coach'> | undefined {
    return this.goal.reply ? forGoal() : forScore();
  }

  /** The lane for more about that advice: the one that holds its goal, or else `otherwise`. */
  lane(otherwise: Lane): Lane {
    return this.goal.reply ? goalLane() : otherwise;
  }

  hint(): void {
    this.#hintedAt = record();
  }

  /** The verdict on a move, if a coach who gave no advice has a question about it or a warning. */
  async doubt(move: Move): Promise<Verdict | undefined> {
    const warns = table.view?.coach === 'warn';
    const mayAsk = table.view?.may_be_final && move.box !== null;
    if (this.isShown || !(warns || mayAsk)) return;
    const judging = ask('coach', { ...this.request, versus: move.action }, this.lane(lanes.advice));
    // A coach that has failed says so above the dice, and must not hold up the score.
    const verdict = (await judging.catch(() => undefined))?.verdict;
    return verdict && (verdict.doubts_first_roll || (warns && verdict.warns)) ? verdict : undefined;
  }
}

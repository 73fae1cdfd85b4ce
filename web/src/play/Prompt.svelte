<!--
  The two lines at the top of `TurnPanel`. The headline says what to enter or gives the advice, and the second line adds
  a detail or reports progress.
-->
<script lang="ts">
  import type { Turn } from '../engine/types';
  import { currentGame } from '../state/current-game.svelte';
  import { progressSuffix } from '../util/format';
  import RollPicker from './RollPicker.svelte';
  import type { Coaching } from './coaching.svelte';

  interface Props {
    turn: Turn;
    bot: string | null;
    coaching: Coaching;
    onwhy: () => void;
    onsolve: () => void;
  }

  let { turn, bot, coaching, onwhy, onsolve }: Props = $props();

  const advice = $derived(coaching.advice);
  const goalQuery = $derived(coaching.goal);
  const scoreQuery = $derived(coaching.score);
  const best = $derived(turn.moves.find((move) => move.action === coaching.ranking?.[0]?.action));
  const rollLabel = $derived(`Roll ${turn.roll} of ${turn.roll_count}`);
  const hasRollPicker = $derived(turn.rolls.some(Boolean));
  const diceToRoll = $derived(turn.dice_count - turn.dice.length);

  const headline = $derived.by(() => {
    if (bot) return `${bot} is playing…`;
    if (turn.awaited === 'spin') return 'What did you spin?';
    if (turn.awaited === 'move') return best?.instruction ?? (coaching.isShown && !coaching.isSlow ? '' : 'Your move');
    if (diceToRoll === turn.dice_count) return `Tap your ${diceToRoll === 5 ? 'five' : 'six'} dice`;
    return diceToRoll === 1 ? 'Tap the new die' : `Tap the ${diceToRoll} new dice`;
  });

  const detail = $derived.by(() => {
    if (scoreQuery.error ?? goalQuery.error) return scoreQuery.error ?? goalQuery.error;
    const progress = scoreQuery.progress ?? coaching.solve.progress;
    const solved = currentGame.view?.is_large ? 'the rest of the game' : 'these rules, once';
    if (progress !== undefined) return `Solving ${solved}…${progressSuffix(progress)}`;
    if (turn.awaited === 'spin' && currentGame.view?.assumed_reels) return 'Assumed reels';
    if (!coaching.isShown || !advice) return turn.constraint;
    if (goalQuery.isPending && goalQuery.isStopped) return 'For score. The goal is stopped; go on with it under Why?';
    if (goalQuery.isPending) return `For score, while the goal is worked out…${progressSuffix(goalQuery.progress)}`;
    return advice.later ?? advice.chance ?? (advice.goal && `Goal: ${advice.goal}`) ?? turn.constraint;
  });
</script>

<div class="prompt row">
  <div class="grow">
    <p class="headline" aria-live="polite">{headline}</p>
    <p class="note">{[!hasRollPicker && !bot && rollLabel, detail].filter(Boolean).join(' · ')}</p>
  </div>
  {#if turn.awaited === 'move' && !bot && coaching.isPostponed}
    {#if scoreQuery.reply?.can_solve_now}<button class="button" onclick={onsolve}>Solve</button>{/if}
  {:else if turn.awaited === 'move' && !bot}
    <button class="button" onclick={() => (coaching.isShown ? onwhy() : coaching.hint())}>
      {coaching.isShown ? 'Why?' : 'Hint'}
    </button>
  {:else if hasRollPicker}
    <RollPicker {turn} />
  {/if}
</div>

<style>
  .prompt {
    min-height: var(--prompt-height, 58px);
    padding: 2px 0 2px 4px;
  }

  .headline {
    min-height: 1.15em;
    font-size: 1.03rem;
    font-weight: 700;
    line-height: 1.15;
  }

  .note {
    font-size: 0.8rem;
    line-height: 1.2;
  }

  .button {
    flex: none;
    padding: 0 10px;
    border-color: var(--border);
  }
</style>

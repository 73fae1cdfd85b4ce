<!-- The line above the dice: what to enter, or the advice. -->
<script lang="ts">
  import type { Turn } from '../engine/types';
  import { soFar } from '../parts/format';
  import { DICE, table } from '../state/table.svelte';
  import RollPicker from './RollPicker.svelte';
  import type { Coaching } from './coaching.svelte';

  let { turn, bot, coaching, onwhy }: { turn: Turn; bot: string | null; coaching: Coaching; onwhy: () => void } =
    $props();

  const { advice, goal, score } = $derived(coaching);
  const best = $derived(turn.moves.find((move) => move.action === coaching.ranking?.[0]?.action));
  const roll = $derived(`Roll ${turn.roll} of ${turn.rolls.length}`);
  const hasPicker = $derived(turn.rolls.some(Boolean));
  const wanted = $derived(DICE - turn.dice.length);

  const headline = $derived.by(() => {
    if (bot) return `${bot} is playing…`;
    if (turn.awaited === 'spin') return 'What did you spin?';
    if (turn.awaited === 'move') return best?.instruction ?? (coaching.isShown ? '' : 'Your move');
    return wanted === DICE ? 'Tap your five dice' : wanted === 1 ? 'Tap the new die' : `Tap the ${wanted} new dice`;
  });

  const detail = $derived.by(() => {
    if (score.error ?? goal.error) return score.error ?? goal.error;
    if (score.progress !== undefined) return `Solving these rules, once…${soFar(score.progress)}`;
    if (turn.awaited === 'spin' && table.view?.assumed_reels) return 'Assumed reels';
    if (!coaching.isShown || !advice) return turn.constraint;
    if (goal.isPending && goal.isStopped) return 'For score. The goal is stopped; go on with it under Why?';
    if (goal.isPending) return `For score, while the goal is worked out…${soFar(goal.progress)}`;
    return advice.later ?? advice.chance ?? (advice.goal && `Goal: ${advice.goal}`) ?? turn.constraint;
  });
</script>

<div class="prompt row">
  <div class="grow">
    <p class="headline" aria-live="polite">{headline}</p>
    <p class="note">{[!hasPicker && !bot && roll, detail].filter(Boolean).join(' · ')}</p>
  </div>
  {#if turn.awaited === 'move' && !bot}
    <button class="button" onclick={() => (coaching.isShown ? onwhy() : coaching.hint())}>
      {coaching.isShown ? 'Why?' : 'Hint'}
    </button>
  {:else if hasPicker}
    <RollPicker {turn} />
  {/if}
</div>

<style>
  .prompt {
    min-height: var(--prompt, 58px);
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
    border-color: var(--line);
  }
</style>

<!-- The reasons, set against the move that is picked, and every move with what it loses. -->
<script lang="ts">
  import type { Pick } from '../board/pick.svelte';
  import { lanes } from '../engine/lane';
  import { Question } from '../engine/question.svelte';
  import type { Turn } from '../engine/types';
  import Pending from '../parts/Pending.svelte';
  import Prose from '../parts/Prose.svelte';
  import Sheet from '../parts/Sheet.svelte';
  import type { Coaching } from './coaching.svelte';

  let { turn, pick, coaching, onclose }: { turn: Turn; pick: Pick; coaching: Coaching; onclose: () => void } = $props();

  const moveOf = (action: string | undefined) => turn.moves.find((move) => move.action === action);
  const best = $derived(moveOf(coaching.ranking?.[0]?.action));
  const reasons = new Question(
    'coach',
    () => ({ ...coaching.request, why: true, versus: pick.move === best ? undefined : pick.move?.action }),
    () => coaching.lane(lanes.light),
  );
</script>

<Sheet title={best?.instruction ?? 'Why?'} {onclose}>
  <Pending question={coaching.goal} label="Working out the goal" />
  <Pending question={reasons} label="Working out the reasons" />
  <Prose words={coaching.advice?.remarks} />
  <Prose words={reasons.reply?.why} />
  <h3 class="row"><span class="grow">Every move</span><small>expected final, and loss</small></h3>
  <div class="list">
    {#each coaching.ranking ?? [] as { action, expected_final, loses } (action)}
      {const move = $derived(moveOf(action))}
      <button class="item" onclick={() => (move && pick.choose(move), onclose())}>
        <span class="grow">{move?.label}</span>
        <small>{expected_final?.toFixed(2)}</small>
        <b>{move === best ? 'best' : loses}</b>
      </button>
    {/each}
  </div>
</Sheet>

<style>
  .item {
    min-height: var(--target);
  }

  b {
    min-width: 3em;
    text-align: right;
  }
</style>

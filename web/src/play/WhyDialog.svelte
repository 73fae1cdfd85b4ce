<!--
  The dialog behind the "Why?" button. It explains the best move, compares it with the selected move, and lists every
  move with its loss. A tap on a move selects it.
-->
<script lang="ts">
  import type { MoveSelection } from '../board/move-selection.svelte';
  import Dialog from '../components/Dialog.svelte';
  import EngineText from '../components/EngineText.svelte';
  import QueryStatus from '../components/QueryStatus.svelte';
  import Reasons from '../components/Reasons.svelte';
  import { Query } from '../engine/query.svelte';
  import type { Move, Turn } from '../engine/types';
  import { queues } from '../engine/worker-queue';
  import type { Coaching } from './coaching.svelte';

  interface Props {
    turn: Turn;
    selection: MoveSelection;
    coaching: Coaching;
    onclose: () => void;
  }

  let { turn, selection, coaching, onclose }: Props = $props();

  const moveOf = (action: string | undefined) => turn.moves.find((move) => move.action === action);
  const best = $derived(moveOf(coaching.ranking?.[0]?.action));
  const reasons = new Query(
    'coach',
    () => ({ ...coaching.request, why: true, versus: selection.move === best ? undefined : selection.move?.action }),
    () => coaching.followUpQueue(queues.light),
  );

  function selectAndClose(move: Move | undefined): void {
    if (move) selection.choose(move);
    onclose();
  }
</script>

<Dialog title={best?.instruction ?? 'Why?'} {onclose}>
  <QueryStatus query={coaching.goal} label="Working out the goal" />
  <QueryStatus query={reasons} label="Working out the reasons" />
  <EngineText blocks={coaching.advice?.remarks} />
  <Reasons reply={reasons.reply} />
  <h3 class="row"><span class="grow">Every move</span><small>expected final, and loss</small></h3>
  <div class="list">
    {#each coaching.ranking ?? [] as { action, expected_final, loses } (action)}
      {const move = $derived(moveOf(action))}
      <button class="item" onclick={() => selectAndClose(move)}>
        <span class="grow">{move?.label}</span>
        <small>{expected_final?.toFixed(2)}</small>
        <b>{move === best ? 'best' : loses}</b>
      </button>
    {/each}
  </div>
</Dialog>

<style>
  .item {
    min-height: var(--tap-size);
  }

  b {
    min-width: 3em;
    text-align: right;
  }
</style>

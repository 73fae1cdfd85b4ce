<!-- Between the card and the dice: what was last done or, failing that, a hint. It keeps its room, so that nothing jumps. -->
<script lang="ts">
  import type { Question } from '../engine/question.svelte';
  import type { Table } from '../engine/types';
  import { soFar } from '../parts/format';
  import { table } from '../state/table.svelte';
  import NewGame from './NewGame.svelte';

  let { view, chances, hasPad }: { view: Table; chances: Question<'chances'>; hasPad: boolean } = $props();
  let isStarting = $state(false);

  const MOST_SAID = 3;
  const said = $derived(view.said.flatMap((part) => ('text' in part && part.kind !== 'line' ? [part.text] : [])));
  const isNew = $derived(!view.is_begun && !table.isCopy && view.turns[0] === 1 && view.players.length === 1);
</script>

<div class={['remarks note row', { roomy: !hasPad, shared: view.players.length > 1 }]}>
  <div class="grow">
    <div aria-live="polite">
      {#each said.slice(-MOST_SAID) as text, place (place)}<p>{text}</p>{/each}
    </div>
    {#if said.length > 0}
      <!-- There is no room for more. -->
    {:else if isNew}
      <p>Tap a box to enter its score, or to copy a card.</p>
      <button class="button bare" onclick={() => (isStarting = true)}>Add players, or choose the rules</button>
    {:else if chances.reply?.later}
      <p>{chances.reply.later}</p>
    {:else if !hasPad && chances.isPending && chances.isStopped}
      <button class="button bare" onclick={() => chances.resume()}>Work out the chances of winning</button>
    {:else if !hasPad && chances.progress}
      <p>Working out the chances…{soFar(chances.progress)}</p>
    {:else if table.isCopy}
      <p>This is a copy, to try moves in.</p>
    {/if}
  </div>
  {#if view.can_redo}<button class="button bare" onclick={() => table.enter('redo')}>Redo</button>{/if}
</div>

{#if isStarting}<NewGame onclose={() => (isStarting = false)} />{/if}

<style>
  .remarks {
    display: flex;
    flex: none;
    grid-area: said;
    padding: 0 4px;
    line-height: 1.2;
    text-align: center;
  }

  .roomy {
    min-height: 44px;
  }

  .roomy.shared {
    min-height: 36px;
  }

  button {
    flex: none;
    color: var(--accent);
  }

  /* On the smallest phones a table's card leaves room for two lines, and the rest scrolls. */
  @media (max-height: 639px) and (max-width: 559px) {
    .roomy.shared {
      height: 2.4em;
      min-height: 0;
    }

    .roomy.shared [aria-live] {
      max-height: 2.4em;
      overflow-y: auto;
    }
  }
</style>

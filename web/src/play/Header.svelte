<script lang="ts">
  import type { Table } from '../engine/types';
  import Icon from '../parts/Icon.svelte';
  import { table } from '../state/table.svelte';
  import MenuSheet from './MenuSheet.svelte';

  interface Props {
    view: Table;
    expected: number | null | undefined;
    wantsPad: boolean;
    hasToggle: boolean;
  }

  let { view, expected, wantsPad = $bindable(), hasToggle }: Props = $props();
  let hasMenu = $state(false);

  const player = $derived(view.players[view.seat]);
  const isAlone = $derived(view.players.length === 1);
</script>

<header class="row">
  <div class="grow">
    <h1 class="clipped">
      {#if view.turn}{isAlone ? 'Turn' : `${player?.name} · turn`} {view.turns[0]} of {view.turns[1]}{:else}Game over{/if}
    </h1>
    <p class="note clipped">
      {table.isCopy ? 'A copy · ' : ''}{view.rules}{view.assumed_reels ? ', assumed reels' : ''}
      {#if view.turn && expected != null}· expect <b>{expected.toFixed(1)}</b>{/if}
    </p>
  </div>
  {#if isAlone && view.turn}<p class="total"><span class="spoken">Total</span>{player?.card.total}</p>{/if}
  <button class="button bare" aria-label="Undo" disabled={!table.canUndo} onclick={() => table.undo()}>
    <Icon name="undo" />
  </button>
  {#if hasToggle && !isAlone}
    <button class="button bare" aria-label="Score pad" aria-pressed={wantsPad} onclick={() => (wantsPad = !wantsPad)}>
      <Icon name="pad" />
    </button>
  {/if}
  <button class="button bare" aria-label="Menu" onclick={() => (hasMenu = true)}><Icon name="menu" /></button>
</header>

{#if hasMenu}<MenuSheet {view} onclose={() => (hasMenu = false)} />{/if}

<style>
  header {
    flex: none;
    grid-area: header;
    gap: 0;
    height: 48px;
    padding-left: 4px;
  }

  h1 {
    font-size: 1.06rem;
  }

  .note {
    font-size: 0.8rem;
    line-height: 1.25;
  }

  .total {
    padding: 0 10px;
    font-size: 1.7rem;
    font-weight: 700;
  }

  [aria-pressed='true'] {
    background: var(--accent) !important;
    color: var(--on-accent);
  }
</style>

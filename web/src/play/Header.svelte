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
    <h1>
      {#if !view.turn}
        Game over
      {:else if isAlone}
        Turn {view.turns[0]} of {view.turns[1]}
      {:else}
        <span class="clipped">{player?.name}</span>
        <span class="whole">· turn {view.turns[0]} of {view.turns[1]}</span>
      {/if}
    </h1>
    <p class="note">
      <span class="clipped">{table.isCopy ? 'A copy · ' : ''}{view.rules}</span>
      {#if view.turn && expected != null}<span class="whole">· expect <b>{expected.toFixed(1)}</b></span>{/if}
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
    min-height: var(--header, 48px);
    padding-left: 4px;
  }

  /* A name may be cut short, but not the number after it. */
  h1,
  .note {
    display: flex;
    gap: 0.25em;
  }

  .whole {
    flex: none;
  }

  h1 {
    font-size: 1.06rem;
  }

  .note {
    font-size: 0.8rem;
    line-height: 1.25;
  }

  .total {
    flex: none;
    padding: 0 6px;
    font-size: 1.7rem;
    font-weight: 700;
  }

  [aria-pressed='true'] {
    background: var(--accent) !important;
    color: var(--on-accent);
  }
</style>

<!--
  One player's score card as a grid of boxes, small enough to fit above the dice on a phone. `GameBoard` and `Puzzle`
  use it. A tap on a box selects the move that scores there.
-->
<script lang="ts">
  import Die from '../components/Die.svelte';
  import type { Box, Card, Move } from '../engine/types';
  import BoxButton from './BoxButton.svelte';
  import type { MoveSelection } from './move-selection.svelte';

  interface Props {
    card: Card;
    moves: Move[];
    selection: MoveSelection;
    /** Called for a tap on a box that no move scores in, if `canEdit` allows it. */
    onedit?: (box: Box) => void;
    canEdit?: (box: Box) => boolean;
  }

  let { card, moves, selection, onedit, canEdit }: Props = $props();
  const lower = $derived([...card.lower, ...(onedit ? card.extra_rows : [])]);
</script>

{#snippet boxButton(box: Box)}
  {const move = $derived(moves.find((candidate) => candidate.box === box.id))}
  {const edit = $derived(canEdit?.(box) ? () => onedit?.(box) : undefined)}
  <BoxButton {box} {move} selected={selection.move} onclick={move ? () => selection.choose(move) : edit}>
    {#if box.face}<Die face={box.face} />{:else}<span class="name">{box.name}</span>{/if}
  </BoxButton>
{/snippet}

<div class="card" role="group" aria-label="Score card">
  <div class="upper">
    {#each card.upper as box (box.id)}{@render boxButton(box)}{/each}
  </div>
  {#if card.upper_bonus}
    {const { subtotal, threshold, pays, score } = $derived(card.upper_bonus)}
    <p class="bonus row">
      <span class="bar grow">
        <span style:width="{score ? 100 : (100 * (subtotal ?? 0)) / (threshold || 1)}%"></span>
      </span>
      {#if subtotal !== null}{subtotal} of {threshold}{/if}
      {#if score === null}for a bonus of {pays}{:else}<b>Bonus {score}</b>{/if}
    </p>
  {/if}
  <div class="lower" style:--columns={lower.length > 8 ? 5 : 4}>
    {#each lower as box, index (index)}{@render boxButton(box)}{/each}
  </div>
</div>

<style>
  /* The boxes grow to fill the available height. */
  .card {
    --die-size: 20px;
    display: flex;
    flex: 1 0 auto;
    flex-direction: column;
    gap: var(--box-gap, 4px);
    max-height: 320px;
  }

  .upper,
  .lower {
    display: grid;
    gap: var(--box-gap, 4px);
  }

  .upper {
    flex: 1 0 auto;
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
  }

  .lower {
    flex: 2 0 auto;
    grid-template-columns: repeat(var(--columns), 1fr);
  }

  .name {
    display: grid;
    place-items: center;
    max-width: 100%;
    min-height: 2.2em;
    color: var(--text-muted);
    font-size: 0.72rem;
    line-height: 1.1;
    overflow-wrap: break-word;
  }

  .bonus {
    padding: 0 2px;
    color: var(--text-muted);
    font-size: 0.75rem;
    line-height: 1.2;
  }

  .bar {
    overflow: hidden;
    border-radius: 3px;
    background: var(--border);
  }

  .bar span {
    display: block;
    height: 5px;
    background: var(--accent);
  }
</style>

<!-- One card, small enough to stand above the dice. -->
<script lang="ts">
  import type { Box, Card, Move } from '../engine/types';
  import Die from '../parts/Die.svelte';
  import BoxButton from './BoxButton.svelte';
  import type { Pick } from './pick.svelte';

  interface Props {
    card: Card;
    moves: Move[];
    pick: Pick;
    /** Hears of a tap on a box that no move scores in, if `canEdit` it. */
    onedit?: (box: Box) => void;
    canEdit?: (box: Box) => boolean;
  }

  let { card, moves, pick, onedit, canEdit }: Props = $props();
  const lower = $derived([...card.lower, ...(onedit ? card.bonus_rows : [])]);
</script>

{#snippet tile(box: Box)}
  {const move = $derived(moves.find((it) => it.box === box.id))}
  {const edit = $derived(canEdit?.(box) ? () => onedit?.(box) : undefined)}
  <BoxButton {box} {move} picked={pick.move} onclick={move ? () => pick.choose(move) : edit}>
    {#if box.face}<Die face={box.face} />{:else}<span class="name">{box.name}</span>{/if}
  </BoxButton>
{/snippet}

<div class="card" role="group" aria-label="Score card">
  <div class="upper">
    {#each card.upper as box (box.id)}{@render tile(box)}{/each}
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
  <div class="lower" style:--across={lower.length > 8 ? 5 : 4}>
    {#each lower as box, place (place)}{@render tile(box)}{/each}
  </div>
</div>

<style>
  /* The boxes grow into the room that there is. */
  .card {
    --die: 20px;
    display: flex;
    flex: 1 0 auto;
    flex-direction: column;
    gap: 4px;
    max-height: 320px;
  }

  .upper,
  .lower {
    display: grid;
    gap: 4px;
  }

  .upper {
    flex: 1 0 auto;
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
  }

  .lower {
    flex: 2 0 auto;
    grid-template-columns: repeat(var(--across), 1fr);
  }

  .name {
    display: grid;
    place-items: center;
    max-width: 100%;
    min-height: 2.2em;
    color: var(--soft);
    font-size: 0.72rem;
    line-height: 1.1;
    overflow-wrap: break-word;
  }

  .bonus {
    padding: 0 2px;
    color: var(--soft);
    font-size: 0.75rem;
    line-height: 1.2;
  }

  .bar {
    overflow: hidden;
    border-radius: 3px;
    background: var(--line);
  }

  .bar span {
    display: block;
    height: 5px;
    background: var(--accent);
  }
</style>

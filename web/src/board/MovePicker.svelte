<!--
  The controls for choosing a move: the dice, a row of suggested moves, and a button that plays the selected move.
  `TurnPanel` and `Puzzle` use it. Without `onmove` it only shows the moves.
-->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Dice from '../components/Dice.svelte';
  import TurnDice from '../components/TurnDice.svelte';
  import type { Advice, Card, Move, Turn } from '../engine/types';
  import type { MoveSelection } from './move-selection.svelte';

  interface Props {
    turn: Turn;
    card: Card;
    selection: MoveSelection;
    /** The moves from best to worst. Without it, nothing reveals the best move. */
    ranking?: Advice['ranking'] | undefined;
    onmove?: ((move: Move) => unknown) | undefined;
    /** Content to show beside the main button. */
    children?: Snippet;
  }

  let { turn, card, selection, ranking, onmove, children }: Props = $props();

  const MAX_CHIPS = 4;
  const canKeep = $derived(turn.moves.some((move) => move.keep));
  const ranked = $derived(ranking?.flatMap(({ action }) => turn.moves.filter((other) => other.action === action)));
  /**
   * The moves that cannot be selected by tapping a die or a box. They are hidden when no move can be played, because
   * they would look like advice.
   */
  const unranked = $derived(onmove ? turn.moves.filter((move) => !move.box && !move.keep?.length) : []);
  const chips = $derived(ranked?.slice(0, MAX_CHIPS) ?? unranked);
  const lossLabel = (move: Move): string | undefined =>
    move === ranked?.[0] ? 'best' : ranking?.find((other) => other.action === move.action)?.loses;
  const boxName = (move: Move): string | undefined =>
    [...card.upper, ...card.lower].find((box) => box.id === move.box)?.name;
</script>

<TurnDice
  count={turn.dice_count}
  faces={turn.dice}
  keptDice={selection.kept}
  ontoggle={canKeep && onmove ? (index) => selection.toggle(index) : undefined}
/>
<div class="chips" role="group" aria-label="Moves">
  {#each chips as move (move.action)}
    <button
      class="button"
      aria-label={[move.label, lossLabel(move)].filter(Boolean).join(': ')}
      aria-pressed={move === selection.move}
      onclick={() => selection.choose(move)}
    >
      <span class="move-label">
        {#if move.keep?.length}<Dice faces={move.keep} />{:else}{boxName(move) ?? move.label}{/if}
      </span>
      {#if ranking}<span class="loses">{lossLabel(move)}</span>{/if}
    </button>
  {/each}
</div>
{#if onmove}
  {const move = $derived(selection.move)}
  <div class="row">
    {@render children?.()}
    <button class="button primary grow" disabled={!move} onclick={() => move && onmove(move)}>
      {move?.label ?? (canKeep ? 'Tap dice to keep, or a box' : 'Tap a box to score')}
      {#if move && ranking && lossLabel(move) !== 'best'}<span class="cost">({lossLabel(move)})</span>{/if}
    </button>
  </div>
{/if}

<style>
  .chips {
    --die-size: 16px;
    display: var(--chips-display, flex);
    flex: 1;
    align-items: center;
    justify-content: center;
    gap: 5px;
    min-height: min(54px, var(--key-height, 54px));
  }

  .chips button {
    flex: 1 1 auto;
    flex-direction: column;
    gap: 1px;
    max-width: 50%;
    height: min(54px, var(--key-height, 54px));
    padding: 0 4px;
    font-size: 0.8rem;
  }

  .move-label {
    display: grid;
    place-items: center;
    max-width: 100%;
    min-height: 26px;
    max-height: 30px;
    overflow: hidden;
    font-weight: 500;
    line-height: 1.1;
  }

  .loses {
    color: var(--text-muted);
  }

  [aria-pressed='true'] {
    border-color: var(--amber);
    box-shadow: inset 0 0 0 1px var(--amber);
  }

  [aria-pressed='true'] .loses {
    color: var(--amber);
  }

  .row {
    margin-top: auto;
  }

  .primary {
    min-height: min(50px, var(--key-height, 50px));
    padding: 0 6px;
    font-size: 1.1rem;
    line-height: 1.15;
  }

  .primary:disabled {
    background: var(--surface);
    color: var(--text-muted);
    font-weight: 400;
    opacity: 1;
  }

  .cost {
    font-weight: 400;
  }
</style>

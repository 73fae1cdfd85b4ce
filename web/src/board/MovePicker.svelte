<!-- The dice of a decision, the moves worth a look, and the button that makes the one that is picked. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Advice, Card, Move, Turn } from '../engine/types';
  import Dice from '../parts/Dice.svelte';
  import Tray from '../parts/Tray.svelte';
  import type { Pick } from './pick.svelte';

  interface Props {
    turn: Turn;
    card: Card;
    pick: Pick;
    /** Without one, nothing gives the best move away. */
    ranking?: Advice['ranking'] | undefined;
    onmove?: ((move: Move) => unknown) | undefined;
    /** It stands beside the button. */
    children?: Snippet;
  }

  let { turn, card, pick, ranking, onmove, children }: Props = $props();

  const CHIPS = 4;
  const canKeep = $derived(turn.moves.some((move) => move.keep));
  const ranked = $derived(ranking?.flatMap(({ action }) => turn.moves.filter((it) => it.action === action)));
  /** The moves that no tap on a die or a box makes. Where none can be made, they would read as advice. */
  const unranked = $derived(onmove ? turn.moves.filter((move) => !move.box && !move.keep?.length) : []);
  const chips = $derived(ranked?.slice(0, CHIPS) ?? unranked);
  const loses = (move: Move): string | undefined =>
    move === ranked?.[0] ? 'best' : ranking?.find((it) => it.action === move.action)?.loses;
  const boxName = (move: Move): string | undefined =>
    [...card.upper, ...card.lower].find((box) => box.id === move.box)?.name;
</script>

<Tray faces={turn.dice} marks={pick.marks} ontoggle={canKeep && onmove ? (place) => pick.toggle(place) : undefined} />
<div class="chips" role="group" aria-label="Moves">
  {#each chips as move (move.action)}
    <button
      class="button"
      aria-label={[move.label, loses(move)].filter(Boolean).join(': ')}
      aria-pressed={move === pick.move}
      onclick={() => pick.choose(move)}
    >
      <span class="what">
        {#if move.keep?.length}<Dice faces={move.keep} />{:else}{boxName(move) ?? move.label}{/if}
      </span>
      {#if ranking}<span class="loses">{loses(move)}</span>{/if}
    </button>
  {/each}
</div>
{#if onmove}
  {const move = $derived(pick.move)}
  <div class="row">
    {@render children?.()}
    <button class="button primary grow" disabled={!move} onclick={() => move && onmove(move)}>
      {move?.label ?? (canKeep ? 'Tap dice to keep, or a box' : 'Tap a box to score')}
      {#if move && ranking && loses(move) !== 'best'}<span class="cost">({loses(move)})</span>{/if}
    </button>
  </div>
{/if}

<style>
  .chips {
    --die: 16px;
    display: flex;
    flex: 1;
    align-items: center;
    justify-content: center;
    gap: 5px;
    min-height: min(54px, var(--key, 54px));
  }

  .chips button {
    flex: 1 1 auto;
    flex-direction: column;
    gap: 1px;
    max-width: 50%;
    height: min(54px, var(--key, 54px));
    padding: 0 4px;
    font-size: 0.8rem;
  }

  .what {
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
    color: var(--soft);
  }

  [aria-pressed='true'] {
    border-color: var(--amber);
    box-shadow: inset 0 0 0 1px var(--amber);
  }

  [aria-pressed='true'] .loses {
    color: var(--amber);
  }

  .primary {
    min-height: min(50px, var(--key, 50px));
    padding: 0 6px;
    font-size: 1.1rem;
    line-height: 1.15;
  }

  .primary:disabled {
    background: var(--sheet);
    color: var(--soft);
    font-weight: 400;
    opacity: 1;
  }

  .cost {
    font-weight: 400;
  }
</style>

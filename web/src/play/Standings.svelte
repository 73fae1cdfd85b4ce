<!--
  A row of buttons with each player's total and chance of winning. `GameBoard` shows it during a game of several
  players. A tap calls `onplayer` with the player's seat.
-->
<script lang="ts">
  import type { GameView } from '../engine/types';
  import { type Chances, chanceForSeat } from './chances';

  let { view, chances, onplayer }: { view: GameView; chances: Chances | undefined; onplayer: (seat: number) => void } =
    $props();

  function scrollToButton(button: HTMLElement): void {
    button.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }
</script>

<div class="standings" role="group" aria-label="Standings">
  {#each view.players as { name, card, is_present }, seat (seat)}
    {const chance = $derived(chanceForSeat(view, chances, seat))}
    <button
      aria-current={seat === view.seat}
      onclick={() => onplayer(seat)}
      {@attach (button) => {
        if (seat === view.seat) scrollToButton(button);
      }}
    >
      <span class="name truncated">{name}</span>
      <span class="figures"><b>{card.total}</b> {is_present ? chance?.percent : 'left'}</span>
      {#if chance}<small>to win</small>{/if}
      <span class="bar" style:width="{100 * (chance?.chance ?? 0)}%"></span>
    </button>
  {/each}
</div>

<style>
  .standings {
    display: flex;
    flex: none;
    grid-area: standings;
    gap: 4px;
    overflow-x: auto;
    scrollbar-width: thin;
    scroll-snap-type: x mandatory;
  }

  button {
    position: relative;
    /* Five fit exactly, so that no total is cut in half. */
    flex: 1 0 calc((100% - 16px) / 5);
    scroll-snap-align: start;
    min-width: min-content;
    min-height: var(--tap-size);
    padding: 0 2px 2px;
    overflow: hidden;
    border-radius: 9px;
    background: var(--surface-sunken);
    font-size: 0.75rem;
    line-height: 1.05;
    outline-offset: -3px;
  }

  [aria-current='true'] {
    background: var(--accent);
    color: var(--on-accent);
    outline-color: var(--amber);
  }

  /* A long name is truncated. Only the figures can widen the button. */
  .name {
    display: block;
    contain: inline-size;
  }

  b {
    font-size: 0.95rem;
  }

  /* In a narrow button, this wraps onto its own line. */
  small {
    display: inline-block;
    color: inherit;
    font-size: 0.68rem;
  }

  .figures {
    white-space: nowrap;
  }

  .bar {
    position: absolute;
    inset: auto auto 0 0;
    height: 3px;
    background: var(--amber);
  }

  @media (min-width: 760px) and (min-height: 481px) {
    .standings {
      flex-wrap: wrap;
    }
  }
</style>

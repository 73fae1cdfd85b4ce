<!--
  The top bar of `GameBoard`. It shows the turn, the rules and the expected final score, with buttons for undo, the
  score pad and the menu.
-->
<script lang="ts">
  import Icon from '../components/Icon.svelte';
  import type { GameView } from '../engine/types';
  import { currentGame } from '../state/current-game.svelte';
  import MenuDialog from './MenuDialog.svelte';

  interface Props {
    view: GameView;
    expectedFinal: number | null | undefined;
    wantsPad: boolean;
    hasPadToggle: boolean;
  }

  let { view, expectedFinal, wantsPad = $bindable(), hasPadToggle }: Props = $props();
  let isMenuOpen = $state(false);

  const player = $derived(view.players[view.seat]);
  const isSolo = $derived(view.players.length === 1);
</script>

<header class="row">
  <div class="grow">
    <h1>
      {#if !view.turn}
        Game over
      {:else if isSolo}
        Turn {view.turns[0]} of {view.turns[1]}
      {:else}
        <span class="truncated">{player?.name}</span>
        <span class="untruncated">· turn {view.turns[0]} of {view.turns[1]}</span>
      {/if}
    </h1>
    <p class="note">
      <span class="truncated">{currentGame.isCopy ? 'A copy · ' : ''}{view.rules}</span>
      {#if view.turn && expectedFinal != null}<span class="untruncated">
          · expect <b>{expectedFinal.toFixed(1)}</b>
        </span>{/if}
    </p>
  </div>
  {#if isSolo && view.turn}<p class="total"><span class="visually-hidden">Total</span>{player?.card.total}</p>{/if}
  <button class="button bare" aria-label="Undo" disabled={!currentGame.canUndo} onclick={() => currentGame.undo()}>
    <Icon name="undo" />
  </button>
  {#if hasPadToggle && !isSolo}
    <button class="button bare" aria-label="Score pad" aria-pressed={wantsPad} onclick={() => (wantsPad = !wantsPad)}>
      <Icon name="pad" />
    </button>
  {/if}
  <button class="button bare" aria-label="Menu" onclick={() => (isMenuOpen = true)}><Icon name="menu" /></button>
</header>

{#if isMenuOpen}<MenuDialog {view} onclose={() => (isMenuOpen = false)} />{/if}

<style>
  header {
    flex: none;
    grid-area: header;
    gap: 0;
    min-height: var(--header-height, 48px);
    padding-left: 4px;
  }

  /* A long name is truncated, but the number after it is not. */
  h1,
  .note {
    display: flex;
    gap: 0.25em;
  }

  .untruncated {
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

<!--
  The messages between the card and the dice in `GameBoard`: what the last step did or, if there is nothing to report, a
  hint. It reserves its height, so that the layout does not jump.
-->
<script lang="ts">
  import type { Query } from '../engine/query.svelte';
  import type { GameView } from '../engine/types';
  import { currentGame } from '../state/current-game.svelte';
  import { progressSuffix } from '../util/format';
  import NewGameDialog from './NewGameDialog.svelte';

  let { view, chances, hasPad }: { view: GameView; chances: Query<'standings'>; hasPad: boolean } = $props();
  let isNewGameOpen = $state(false);

  const MAX_MESSAGES = 3;
  const messages = $derived(
    view.said.flatMap((block) => ('text' in block && block.kind !== 'line' ? [block.text] : [])),
  );
  const isNew = $derived(!view.is_begun && !currentGame.isCopy && view.turns[0] === 1 && view.players.length === 1);
</script>

<div class={['status note row', { 'reserves-height': !hasPad, multiplayer: view.players.length > 1 }]}>
  <div class="grow">
    <div aria-live="polite">
      {#each messages.slice(-MAX_MESSAGES) as text, index (index)}<p>{text}</p>{/each}
    </div>
    {#if messages.length > 0}
      <!-- The messages leave no room for a hint. -->
    {:else if isNew}
      <p>Tap a box to enter its score, or to copy a card.</p>
      <button class="button bare" onclick={() => (isNewGameOpen = true)}>Add players, or choose the rules</button>
    {:else if chances.reply?.later}
      <p>{chances.reply.later}</p>
    {:else if !hasPad && chances.isPending && chances.isStopped}
      <button class="button bare" onclick={() => chances.resume()}>Work out the chances of winning</button>
    {:else if !hasPad && chances.progress}
      <p>Working out the chances…{progressSuffix(chances.progress)}</p>
    {:else if currentGame.isCopy}
      <p>This is a copy, to try moves in.</p>
    {/if}
  </div>
  {#if view.can_redo}<button class="button bare" onclick={() => currentGame.edit('redo')}>Redo</button>{/if}
</div>

{#if isNewGameOpen}<NewGameDialog onclose={() => (isNewGameOpen = false)} />{/if}

<style>
  .status {
    display: flex;
    flex: none;
    grid-area: status;
    padding: 0 4px;
    line-height: 1.2;
    text-align: center;
  }

  .reserves-height {
    min-height: 44px;
  }

  .reserves-height.multiplayer {
    min-height: 36px;
  }

  button {
    flex: none;
    color: var(--accent);
  }

  /* On the smallest phones, a game of several players has room for two lines. The rest scrolls. */
  @media (max-height: 639px) and (max-width: 559px) {
    .reserves-height.multiplayer {
      height: 2.4em;
      min-height: 0;
    }

    .reserves-height.multiplayer [aria-live] {
      max-height: 2.4em;
      overflow-y: auto;
    }
  }
</style>

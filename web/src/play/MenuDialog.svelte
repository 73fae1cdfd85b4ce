<!--
  The menu of the current game, which `GameHeader` opens. It starts a new game, sets the coach and the goal, adds a
  player, and shares or saves the game.
-->
<script lang="ts">
  import Dialog from '../components/Dialog.svelte';
  import Form from '../components/Form.svelte';
  import SegmentedControl from '../components/SegmentedControl.svelte';
  import type { GameView } from '../engine/types';
  import { currentGame } from '../state/current-game.svelte';
  import { downloadGame } from '../state/files';
  import { shareLink } from '../state/links';
  import { savedGames } from '../state/saved-games.svelte';
  import GoalForm from './GoalForm.svelte';
  import NewGameDialog from './NewGameDialog.svelte';
  import PlayerFields from './PlayerFields.svelte';
  import { COACH_MODES } from './options';

  let { view, onclose }: { view: GameView; onclose: () => void } = $props();
  let isNewGameOpen = $state(false);
  let newPlayer = $state({ name: '', kind: '' });

  const saved = $derived(savedGames.items.get(currentGame.id));

  async function join(): Promise<void> {
    const { name, kind } = newPlayer;
    const botName = name.trim() ? `${name}=` : '';
    await currentGame.edit(kind ? `join bot ${botName}${kind}` : `join person:${name}`);
    onclose();
  }

  /** Returns a click handler that starts an action and closes the menu, so that the action's notice is visible. */
  function closeAfter(action: () => unknown): () => void {
    return () => {
      action();
      onclose();
    };
  }
</script>

{#if isNewGameOpen}
  <NewGameDialog {onclose} />
{:else}
  <Dialog title="Menu" {onclose}>
    <button class="button primary" onclick={() => (isNewGameOpen = true)}>New game</button>
    {#if view.turn}
      <h3>The coach</h3>
      <SegmentedControl
        label="The coach"
        options={COACH_MODES}
        bind:value={() => view.coach, (coach) => currentGame.edit(`coach ${coach}`)}
      />
      <GoalForm goal={view.goal} isShared={view.players.length > 1} {onclose} />
      <h3>Another player</h3>
      <Form onsubmit={join}>
        <div class="row">
          <PlayerFields label="New player" bind:name={newPlayer.name} bind:kind={newPlayer.kind} />
          <button class="button" disabled={!newPlayer.kind && !newPlayer.name.trim()}>Add</button>
        </div>
      </Form>
    {/if}
    {#if !view.rolls_dice}
      <h3>Dice scored at once count as</h3>
      <SegmentedControl
        label="Dice scored at once count as"
        options={[
          { value: 'no', label: 'The first roll' },
          { value: 'yes', label: 'Final dice' },
        ]}
        bind:value={() => (view.final_dice ? 'yes' : 'no'), (answer) => currentGame.edit(`final-dice ${answer}`)}
      />
    {/if}
    <h3>This game</h3>
    <div class="row">
      <button class="button grow" onclick={closeAfter(() => shareLink(view.record))}>Share a link</button>
      {#if saved}<button class="button grow" onclick={closeAfter(() => downloadGame(currentGame.id, saved))}>
          Save a file
        </button>{/if}
    </div>
    {#if currentGame.isCopy}<button class="button" onclick={closeAfter(() => savedGames.keepCopy(currentGame.id))}>
        Keep as my game
      </button>{/if}
  </Dialog>
{/if}

<script lang="ts">
  import type { Table } from '../engine/types';
  import Form from '../parts/Form.svelte';
  import Segmented from '../parts/Segmented.svelte';
  import Sheet from '../parts/Sheet.svelte';
  import { saveGame } from '../state/files';
  import { games } from '../state/games.svelte';
  import { shareLink } from '../state/links';
  import { table } from '../state/table.svelte';
  import Entrant from './Entrant.svelte';
  import GoalForm from './GoalForm.svelte';
  import NewGame from './NewGame.svelte';
  import { COACHES } from './options';

  let { view, onclose }: { view: Table; onclose: () => void } = $props();
  let isStarting = $state(false);
  let joiner = $state({ name: '', kind: '' });

  const saved = $derived(games.items.get(table.id));

  async function join(): Promise<void> {
    const { name, kind } = joiner;
    await table.enter(kind ? `join bot ${name.trim() && `${name}=`}${kind}` : `join person:${name}`);
    onclose();
  }

  /** What it leads to shows on the screen below. */
  const closing = (task: () => unknown) => (): unknown => [task(), onclose()][0];
</script>

{#if isStarting}
  <NewGame {onclose} />
{:else}
  <Sheet title="Menu" {onclose}>
    <button class="button primary" onclick={() => (isStarting = true)}>New game</button>
    {#if view.turn}
      <h3>The coach</h3>
      <Segmented
        label="The coach"
        options={COACHES}
        bind:value={() => view.coach, (coach) => table.enter(`coach ${coach}`)}
      />
      <GoalForm goal={view.goal} isShared={view.players.length > 1} {onclose} />
      <h3>Another player</h3>
      <Form onsubmit={join}>
        <div class="row">
          <Entrant label="New player" bind:name={joiner.name} bind:kind={joiner.kind} />
          <button class="button" disabled={!joiner.kind && !joiner.name.trim()}>Add</button>
        </div>
      </Form>
    {/if}
    {#if !view.rolls_dice}
      <h3>Dice scored at once count as</h3>
      <Segmented
        label="Dice scored at once count as"
        options={[
          ['no', 'The first roll'],
          ['yes', 'Final dice'],
        ]}
        bind:value={() => (view.final_dice ? 'yes' : 'no'), (answer) => table.enter(`final-dice ${answer}`)}
      />
    {/if}
    <h3>This game</h3>
    <div class="row">
      <button class="button grow" onclick={closing(() => shareLink(view.record))}>Share a link</button>
      {#if saved}<button class="button grow" onclick={closing(() => saveGame(table.id, saved))}>
          Save a file
        </button>{/if}
    </div>
    {#if table.isCopy}<button class="button" onclick={closing(() => games.keep(table.id))}>Keep as my game</button>{/if}
  </Sheet>
{/if}

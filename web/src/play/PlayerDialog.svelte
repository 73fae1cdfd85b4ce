<!--
  A dialog for editing one player: a field to rename them, and the engine's other edits, such as skipping a turn or
  leaving. `GameBoard` opens it.
-->
<script lang="ts">
  import Dialog from '../components/Dialog.svelte';
  import Form from '../components/Form.svelte';
  import { ignoreDoubleTap } from '../components/double-tap';
  import { Query } from '../engine/query.svelte';
  import type { GameView } from '../engine/types';
  import { queues } from '../engine/worker-queue';
  import { currentGame } from '../state/current-game.svelte';

  let { view, seat, onclose }: { view: GameView; seat: number; onclose: () => void } = $props();
  let name = $derived(view.players[seat]?.name ?? '');

  const choices = new Query('choices', () => ({ record: view.record, seat }), queues.instant);

  /** Closes the dialog without waiting for the edit, so that an error notice is visible. */
  function choose(input: string): Promise<void> {
    const entered = currentGame.edit(input, seat);
    onclose();
    return entered;
  }
</script>

<Dialog title={view.players[seat]?.name ?? ''} {onclose}>
  <Form onsubmit={() => currentGame.edit(`rename to ${name}`, seat).then(onclose)}>
    <div class="row">
      <input class="grow" aria-label="Name" required bind:value={name} />
      <button class="button">Rename</button>
    </div>
  </Form>
  {#each choices.reply?.others ?? [] as { label, input } (input)}
    <button class="button" onclick={() => choose(input)} {@attach ignoreDoubleTap}>{label}</button>
  {/each}
</Dialog>

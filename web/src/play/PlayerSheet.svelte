<script lang="ts">
  import { lanes } from '../engine/lane';
  import { Question } from '../engine/question.svelte';
  import type { Table } from '../engine/types';
  import Form from '../parts/Form.svelte';
  import Sheet from '../parts/Sheet.svelte';
  import { guard } from '../parts/guard';
  import { table } from '../state/table.svelte';

  let { view, seat, onclose }: { view: Table; seat: number; onclose: () => void } = $props();
  let name = $derived(view.players[seat]?.name ?? '');

  const choices = new Question('choices', () => ({ record: view.record, seat }), lanes.table);

  /** The sheet closes first, so that a refusal shows. */
  function enter(input: string): Promise<void> {
    const entered = table.enter(input, seat);
    onclose();
    return entered;
  }
</script>

<Sheet title={view.players[seat]?.name ?? ''} {onclose}>
  <Form onsubmit={() => table.enter(`rename to ${name}`, seat).then(onclose)}>
    <div class="row">
      <input class="grow" aria-label="Name" required bind:value={name} />
      <button class="button">Rename</button>
    </div>
  </Form>
  {#each choices.reply?.others ?? [] as { label, input } (input)}
    <button class="button" onclick={() => enter(input)} {@attach guard}>{label}</button>
  {/each}
</Sheet>

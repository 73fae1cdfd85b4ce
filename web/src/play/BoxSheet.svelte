<!-- The scores that a box or a bonus row can hold, and the ways to correct it. -->
<script lang="ts">
  import { lanes } from '../engine/lane';
  import { Question } from '../engine/question.svelte';
  import type { Box, Offer, Table } from '../engine/types';
  import Pending from '../parts/Pending.svelte';
  import Sheet from '../parts/Sheet.svelte';
  import { guard } from '../parts/guard';
  import { table } from '../state/table.svelte';

  let { view, seat, box, onclose }: { view: Table; seat: number; box: Box; onclose: () => void } = $props();

  const choices = new Question('choices', () => ({ record: view.record, seat, box: box.id }), lanes.table);
  const owner = $derived(view.players.length > 1 ? `${view.players[seat]?.name}: ` : '');

  function take({ input }: Offer): Promise<void> {
    const entered = table.enter(input, seat);
    onclose();
    return entered;
  }
</script>

{#snippet buttons(offers: Offer[], kind: string)}
  <div class={kind} {@attach guard}>
    {#each offers as offer (offer.input)}<button class="button" onclick={() => take(offer)}>
        {offer.label}
      </button>{/each}
  </div>
{/snippet}

<Sheet title="{owner}{box.name}{box.score === null ? '' : `, now ${box.score}`}" {onclose}>
  <Pending question={choices} label="Finding the scores" />
  {#if choices.reply}
    {const { pays, scores, moves, transfers, others } = $derived(choices.reply)}
    <p class="note">{pays}</p>
    {#each scores as { title, offers } (title)}
      {#if title}<h3>{title}</h3>{/if}
      {@render buttons(offers, 'scores')}
    {:else}
      <p>No other score fits here now.</p>
    {/each}
    {#if moves.length > 0}
      <details>
        <summary>Move it to another box</summary>
        {@render buttons(moves, 'row wrap')}
      </details>
    {/if}
    {#if transfers.length > 0}
      <details>
        <summary>Move it to another player</summary>
        {@render buttons(transfers, 'row wrap')}
      </details>
    {/if}
    {@render buttons(others, 'stack')}
  {/if}
</Sheet>

<style>
  .scores {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(50px, 1fr));
    gap: 6px;
  }

  .scores button {
    height: 50px;
    padding: 0;
    font-size: 1.15rem;
  }
</style>

<!-- Says which roll of the turn the dice are, before they are entered or after. -->
<script lang="ts">
  import type { Turn } from '../engine/types';
  import { table } from '../state/table.svelte';

  let { turn, isShort = false }: { turn: Turn; isShort?: boolean } = $props();
</script>

{#key turn}
  <select
    class={{ short: isShort }}
    aria-label="Which roll"
    value=""
    onchange={({ currentTarget }) => table.play(currentTarget.value)}
  >
    <option value="">Roll {turn.roll}{isShort ? '' : ` of ${turn.rolls.length}`}</option>
    {#each turn.rolls as input, before (before)}
      {#if input}<option value={input}>Roll {before + 1} of {turn.rolls.length}</option>{/if}
    {/each}
  </select>
{/key}

<style>
  select {
    flex: none;
    border-color: var(--line);
  }

  .short {
    --arrow: 7px;
    height: min(50px, var(--key, 50px));
    padding: 0 20px 0 6px;
    font-size: 0.85rem;
  }

  option {
    background: var(--felt);
    color: var(--ink);
  }
</style>

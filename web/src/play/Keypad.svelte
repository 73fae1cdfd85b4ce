<!-- The dice so far, and six dice to tap or the spins that can come. -->
<script lang="ts">
  import type { Turn } from '../engine/types';
  import Die from '../parts/Die.svelte';
  import Tray from '../parts/Tray.svelte';
  import { table } from '../state/table.svelte';

  let { turn }: { turn: Turn } = $props();
</script>

<Tray faces={[...turn.dice, ...table.taps]} marks={turn.dice.map(() => true)} />
<div class="keypad">
  {#each turn.spins as { label, input }, place (input)}
    <button class={['button', { primary: place === 0 }]} onclick={() => table.play(input)}>{label}</button>
  {:else}
    {#each [1, 2, 3, 4, 5, 6] as face (face)}
      <button class="button die" aria-label="Die {face}" onclick={() => table.tap(face)}><Die {face} /></button>
    {/each}
  {/each}
</div>

<style>
  .keypad {
    --die: calc(var(--key, 58px) - 8px);
    display: grid;
    flex: 1;
    grid-auto-rows: 1fr;
    grid-template-columns: repeat(3, 1fr);
    gap: min(6px, var(--keys-gap, 6px)) 6px;
    padding-top: 2px;
  }

  .button {
    padding: 0 4px;
  }

  .die {
    border: 0;
  }

  .die:active {
    --ivory: var(--amber);
  }
</style>

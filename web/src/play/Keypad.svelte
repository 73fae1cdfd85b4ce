<!--
  The keys for entering a roll, below the dice entered so far. When Slots is waiting for a spin, the keys are the
  possible spins instead. `TurnPanel` shows it.
-->
<script lang="ts">
  import Die from '../components/Die.svelte';
  import TurnDice from '../components/TurnDice.svelte';
  import type { Turn } from '../engine/types';
  import { currentGame } from '../state/current-game.svelte';

  let { turn }: { turn: Turn } = $props();
</script>

<TurnDice
  count={turn.dice_count}
  faces={[...turn.dice, ...currentGame.enteredFaces]}
  keptDice={turn.dice.map(() => true)}
/>
<div class="keypad">
  {#each turn.spins as { label, input }, index (input)}
    <button class={['button', { primary: index === 0 }]} onclick={() => currentGame.play(input)}>{label}</button>
  {:else}
    {#each [1, 2, 3, 4, 5, 6] as face (face)}
      <button class="button die" aria-label="Die {face}" onclick={() => currentGame.enterDie(face)}>
        <Die {face} />
      </button>
    {/each}
  {/each}
</div>

<style>
  .keypad {
    --die-size: calc(var(--key-height, 58px) - 8px);
    display: grid;
    flex: 1;
    grid-auto-rows: 1fr;
    grid-template-columns: repeat(calc(6 / var(--key-rows, 2)), 1fr);
    gap: min(6px, var(--keys-gap, 6px)) calc(3px * var(--key-rows, 2));
    padding-top: 2px;
  }

  .button {
    padding: 0 4px;
  }

  .die {
    padding: 0;
    border: 0;
  }

  .die:active {
    --die-color: var(--amber);
  }
</style>

<!--
  The dice of the current turn, with the kept dice raised and coloured. With `ontoggle`, a tap keeps or releases a die.
  `Keypad` and `MovePicker` use it.
-->
<script lang="ts">
  import Die from './Die.svelte';

  interface Props {
    /** How many dice the game has. */
    count: number;
    faces: number[];
    keptDice: boolean[];
    ontoggle?: ((index: number) => void) | undefined;
  }

  let { count, faces, keptDice, ontoggle }: Props = $props();
</script>

<div class="turn-dice" role="group" aria-label="Dice">
  {#each { length: count }, index (index)}
    {const face = $derived(faces[index])}
    {const kept = $derived(keptDice[index] ?? false)}
    {#if face && ontoggle}
      <button class={{ kept }} aria-label="Keep {face}" aria-pressed={kept} onclick={() => ontoggle(index)}>
        <Die {face} />
      </button>
    {:else}
      <span class={{ kept }} role="img" aria-label={face ? `${face}${kept ? ', kept' : ''}` : 'No die'}>
        <Die {face} />
      </span>
    {/if}
  {/each}
</div>

<style>
  .turn-dice {
    --die-size: var(--turn-die-size, 50px);
    display: flex;
    justify-content: center;
    gap: 10px;
    padding-top: 4px;
  }

  /* Six dice close up, and then shrink, to fit a narrow phone. */
  .turn-dice:has(> :nth-child(6)) {
    --die-size: min(var(--turn-die-size, 50px), (100vw - 54px) / 6);
    gap: 4px;
  }

  .turn-dice > * {
    position: relative;
    border-radius: 20%;
  }

  .kept {
    --die-color: var(--amber);
    translate: 0 -4px;
  }

  /* An underline marks a kept die too, so that colour is not the only sign. */
  .kept::after {
    content: '';
    position: absolute;
    inset: auto 20% -7px;
    height: 3px;
    border-radius: 2px;
    background: var(--amber);
  }

  @media (prefers-reduced-motion: no-preference) {
    .turn-dice > * {
      transition: translate 0.12s;
    }
  }
</style>

<!-- The five dice of a turn. Those that are kept are marked; with `ontoggle`, a tap changes that. -->
<script lang="ts">
  import { DICE } from '../state/table.svelte';
  import Die from './Die.svelte';

  interface Props {
    faces: number[];
    marks: boolean[];
    ontoggle?: ((place: number) => void) | undefined;
  }

  let { faces, marks, ontoggle }: Props = $props();
</script>

<div class="tray" role="group" aria-label="Dice">
  {#each { length: DICE }, place (place)}
    {const [face, kept] = $derived([faces[place], marks[place] ?? false])}
    {#if face && ontoggle}
      <button class={{ kept }} aria-label="Keep {face}" aria-pressed={kept} onclick={() => ontoggle(place)}>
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
  .tray {
    --die: var(--tray-die, 50px);
    display: flex;
    justify-content: center;
    gap: 10px;
    padding-top: 4px;
  }

  .tray > * {
    position: relative;
    border-radius: 20%;
  }

  .kept {
    --ivory: var(--amber);
    translate: 0 -4px;
  }

  /* Colour is not the only sign. */
  .kept::after {
    content: '';
    position: absolute;
    inset: auto 20% -7px;
    height: 3px;
    border-radius: 2px;
    background: var(--amber);
  }

  @media (prefers-reduced-motion: no-preference) {
    .tray > * {
      transition: translate 0.12s;
    }
  }
</style>

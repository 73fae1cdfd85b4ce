<!--
  The dialog behind the "Solve" button, which `Prompt` shows early in a large game. It offers the long solve that gives
  advice at once, and can stop it.
-->
<script lang="ts">
  import Dialog from '../components/Dialog.svelte';
  import QueryStatus from '../components/QueryStatus.svelte';
  import type { Coaching } from './coaching.svelte';

  let { coaching, onclose }: { coaching: Coaching; onclose: () => void } = $props();

  function start(): void {
    coaching.solveNow();
    onclose();
  }
</script>

<Dialog title="Get advice now?" {onclose}>
  <p>
    {coaching.score.reply?.later} To get it sooner, this device can solve the game now. That may take a few minutes, and an
    older phone may lack the memory. You can play on meanwhile.
  </p>
  {#if coaching.solve.isPending || coaching.solve.error}
    <QueryStatus query={coaching.solve} label="Solving the game" />
  {:else}
    <button class="button primary" onclick={start}>Solve now</button>
  {/if}
</Dialog>

<!-- The explanation of the best move. The tables of figures behind it open on a tap. -->
<script lang="ts">
  import type { Reply } from '../engine/types';
  import EngineText from './EngineText.svelte';

  let { reply }: { reply: Reply<'coach'> | undefined } = $props();
</script>

<EngineText blocks={reply?.why} />
{#if reply?.figures.length}
  <details>
    <summary>The figures</summary>
    <div class="stack"><EngineText blocks={reply.figures} /></div>
  </details>
{/if}

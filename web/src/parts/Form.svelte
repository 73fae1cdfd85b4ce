<!-- A form that shows its own refusal, since a notice would lie under a sheet. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { sentence } from '../state/notices.svelte';

  let { onsubmit, children }: { onsubmit: () => unknown; children: Snippet } = $props();
  let refusal = $state('');

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    refusal = '';
    try {
      await onsubmit();
    } catch (error) {
      refusal = sentence(error);
    }
  }
</script>

<form class="stack" onsubmit={submit}>
  {@render children()}
  {#if refusal}<p class="error" role="alert" {@attach (line) => line.scrollIntoView({ block: 'nearest' })}>
      {refusal}
    </p>{/if}
</form>

<!-- A form that shows its own refusal, since a notice would lie under a sheet. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { sentence } from '../state/notices.svelte';

  /** `onsubmit` is given the `value` of the button that was tapped. */
  let { onsubmit, children }: { onsubmit: (button: string | undefined) => unknown; children: Snippet } = $props();
  let refusal = $state('');

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    refusal = '';
    try {
      await onsubmit(event.submitter?.getAttribute('value') ?? undefined);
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

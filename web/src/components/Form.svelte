<!--
  A form that shows the error from `onsubmit` below its fields. Dialogs use it, because a dialog would cover a notice.
-->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { errorSentence } from '../util/format';

  /** `onsubmit` is given the `value` of the button that was tapped. */
  let { onsubmit, children }: { onsubmit: (button: string | undefined) => unknown; children: Snippet } = $props();
  let errorText = $state('');

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    errorText = '';
    try {
      await onsubmit(event.submitter?.getAttribute('value') ?? undefined);
    } catch (error) {
      errorText = errorSentence(error);
    }
  }
</script>

<form class="stack" onsubmit={submit}>
  {@render children()}
  {#if errorText}<p class="error" role="alert" {@attach (line) => line.scrollIntoView({ block: 'nearest' })}>
      {errorText}
    </p>{/if}
</form>

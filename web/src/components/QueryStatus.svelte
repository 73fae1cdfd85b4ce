<!--
  Shows the state of a `Query` that has no reply: its error, its progress with a Stop button, or a button to continue.
  Place it where the reply will appear. It shows nothing once the reply has come.
-->
<script lang="ts" generics="A extends RequestName">
  import type { Query } from '../engine/query.svelte';
  import type { RequestName } from '../engine/types';

  interface Props {
    query: Query<A>;
    label: string;
    /** The fraction that is done, for a query that is one step of a longer job. */
    progress?: number | undefined;
  }

  let { query, label, progress }: Props = $props();
  const done = $derived(progress ?? query.progress);
</script>

{#if query.error}
  <p class="error" role="alert">{query.error}</p>
{:else if query.isTooLarge}
  <div class="row no-print">
    <p class="grow note">{label} takes much memory, which an older phone may not have.</p>
    <button class="button" onclick={() => query.allowMemory()}>Go on</button>
  </div>
{:else if query.isPending && query.isStopped}
  <div class="row no-print">
    <p class="grow note">
      {label}: stopped{query.wasInterrupted ? ', as it did not finish last time. It may need too much memory.' : ''}
    </p>
    <button class="button" onclick={() => query.resume()}>Go on</button>
  </div>
{:else if query.isPending}
  <div class="pending row no-print">
    <label class="grow note">
      {label}…
      {#if done === undefined}<progress></progress>{:else}<progress value={done}></progress>{/if}
    </label>
    <button class="button" onclick={() => query.stop()}>Stop</button>
  </div>
{/if}

<style>
  .button {
    flex: none;
  }

  /* The progress bar is hidden at first, so that it does not flash before a quick reply. */
  .pending {
    animation: wait 0.25s step-end;
  }

  @keyframes wait {
    from {
      position: absolute;
      visibility: hidden;
    }
  }

  progress {
    display: block;
    width: 100%;
  }
</style>

<!-- What stands in for a slow answer: its progress and a way to drop it, or why there is none. -->
<script lang="ts" generics="A extends Ask">
  import type { Question } from '../engine/question.svelte';
  import type { Ask } from '../engine/types';

  let { question, label }: { question: Question<A>; label: string } = $props();
</script>

{#if question.error}
  <p class="error" role="alert">{question.error}</p>
{:else if question.isPending}
  <div class="pending row unprinted">
    <label class="grow note">
      {label}{question.isStopped ? ': stopped' : '…'}
      {#if question.isStopped}
        <!-- There is no progress to show. -->
      {:else if question.progress === undefined}
        <progress></progress>
      {:else}
        <progress value={question.progress}></progress>
      {/if}
    </label>
    {#if question.isStopped}
      <button class="button" onclick={() => (question.isStopped = false)}>Go on</button>
    {:else}
      <button class="button" onclick={() => question.stop()}>Stop</button>
    {/if}
  </div>
{/if}

<style>
  /* An answer that comes at once shows no flash of this. */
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

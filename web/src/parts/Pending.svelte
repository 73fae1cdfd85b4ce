<!-- What stands in for a slow answer: its progress and a way to drop it, or why there is none. -->
<script lang="ts" generics="A extends Ask">
  import type { Question } from '../engine/question.svelte';
  import type { Ask } from '../engine/types';

  let { question, label }: { question: Question<A>; label: string } = $props();
</script>

{#if question.error}
  <p class="error" role="alert">{question.error}</p>
{:else if question.isTooLarge}
  <div class="row unprinted">
    <p class="grow note">{label} takes much memory, which an older phone may not have.</p>
    <button class="button" onclick={() => question.allowMemory()}>Go on</button>
  </div>
{:else if question.isPending && question.isStopped}
  <div class="row unprinted">
    <p class="grow note">
      {label}: stopped{question.wasInterrupted ? ', as it did not finish last time. It may need too much memory.' : ''}
    </p>
    <button class="button" onclick={() => question.resume()}>Go on</button>
  </div>
{:else if question.isPending}
  <div class="pending row unprinted">
    <label class="grow note">
      {label}…
      {#if question.progress === undefined}<progress></progress>{:else}<progress value={question.progress}
        ></progress>{/if}
    </label>
    <button class="button" onclick={() => question.stop()}>Stop</button>
  </div>
{/if}

<style>
  .button {
    flex: none;
  }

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

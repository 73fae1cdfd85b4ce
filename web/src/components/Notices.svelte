<!--
  Draws the messages in the `notices` store, each with its action and a button to dismiss it. `App` mounts it once.
-->
<script lang="ts">
  import { type Notice, notices } from '../state/notices.svelte';
  import Icon from './Icon.svelte';

  function runAction(notice: Notice): void {
    notices.close(notice);
    notice.action?.run();
  }
</script>

<div class="notices stack no-print" role="status">
  {#each notices.shown as notice (notice)}
    {const { text, action } = $derived(notice)}
    <div class="notice row">
      <p class="grow">{text}</p>
      {#if action}
        <button class="button bare action" onclick={() => runAction(notice)}>{action.label}</button>
      {/if}
      <button class="button bare" aria-label="Dismiss" onclick={() => notices.close(notice)}>
        <Icon name="close" />
      </button>
    </div>
  {/each}
</div>

<style>
  .notices {
    position: fixed;
    inset: auto 8px calc(58px + env(safe-area-inset-bottom));
    z-index: 2;
    max-width: 520px;
    margin: auto;
  }

  /* During a game the notices move to the top, so that they do not cover the dice. */
  :global(body:has(.board)) .notices {
    inset-block: calc(52px + env(safe-area-inset-top)) auto;
  }

  .notice {
    padding-left: 14px;
    border-radius: var(--radius);
    background: var(--text);
    color: var(--background);
    box-shadow: 0 4px 16px #0005;
  }

  p {
    padding: 10px 0;
    font-size: 0.9rem;
    white-space: pre-line;
  }

  .action {
    text-decoration: underline;
  }
</style>

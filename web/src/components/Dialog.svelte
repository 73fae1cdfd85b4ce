<!--
  A modal dialog, which slides up from the bottom on a phone. It is open for as long as it is mounted, so the parent
  must remove it in `onclose`. The browser's Back also closes it.
-->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { route } from '../state/route.svelte';
  import Icon from './Icon.svelte';
  import { ignoreDoubleTap } from './double-tap';

  interface Props {
    title: string;
    /** Whether a tap outside the dialog leaves it open. Set it where closing would lose the user's work. */
    ignoresBackdrop?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  let { title, ignoresBackdrop = false, onclose, children }: Props = $props();
  let dialog: HTMLDialogElement;

  $effect(() => {
    const opener = document.activeElement;
    route.pushDialogEntry();
    dialog.showModal();
    dialog.focus();
    ignoreDoubleTap(dialog);
    return () => {
      queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
      ignoreDoubleTap(document.body);
    };
  });
</script>

<svelte:window onpopstate={onclose} />

<dialog
  tabindex="-1"
  bind:this={dialog}
  aria-label={title}
  {onclose}
  onclick={({ target }) => target === dialog && !ignoresBackdrop && dialog.close()}
>
  <div class="stack">
    <div class="row head">
      <h2 class="grow">{title}</h2>
      <button class="button bare" aria-label="Close" onclick={() => dialog.close()}><Icon name="close" /></button>
    </div>
    {@render children()}
  </div>
</dialog>

<style>
  dialog {
    width: 100%;
    max-width: 560px;
    max-height: 94dvh;
    margin: auto auto 0;
    padding: 0;
    border: 0;
    border-radius: 20px 20px 0 0;
    background: var(--background);
    color: var(--text);
    outline: 0;
    overscroll-behavior: contain;
  }

  dialog::backdrop {
    pointer-events: inherit;
    background: #000000a0;
  }

  .stack {
    padding: 0 12px calc(16px + env(safe-area-inset-bottom));
  }

  .head {
    position: sticky;
    top: 0;
    z-index: 1;
    margin: 0 -12px -8px;
    padding: 6px 6px 2px 14px;
    background: var(--background);
  }

  @media (min-width: 760px) {
    dialog {
      margin: auto;
      border: 1px solid var(--border);
      border-radius: 20px;
    }
  }

  @media (prefers-reduced-motion: no-preference) {
    dialog {
      animation: rise 0.15s ease-out;
    }
  }

  @keyframes rise {
    from {
      translate: 0 24px;
    }
  }
</style>

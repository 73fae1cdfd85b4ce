<!-- A dialog, which is open for as long as it is mounted. The browser's Back closes it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { route } from '../state/route.svelte';
  import Icon from './Icon.svelte';
  import { guard } from './guard';

  interface Props {
    title: string;
    /** Whether a tap beside the sheet leaves it open. Set it where closing would lose the user's work. */
    ignoresBackdrop?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  let { title, ignoresBackdrop = false, onclose, children }: Props = $props();
  let dialog: HTMLDialogElement;

  $effect(() => {
    const [opener, opened] = [document.activeElement, dialog];
    route.holdBack();
    opened.showModal();
    opened.focus();
    guard(opened);
    return () => {
      queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
      guard(document.body);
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
    background: var(--paper);
    color: var(--ink);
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
    background: var(--paper);
  }

  @media (min-width: 760px) {
    dialog {
      margin: auto;
      border: 1px solid var(--line);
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

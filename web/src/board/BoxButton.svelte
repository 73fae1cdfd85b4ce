<!-- One box: its score, or what the dice would score in it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Box, Move } from '../engine/types';

  interface Props {
    box: Box;
    owner?: string;
    /** The move that scores here. */
    move?: Move | undefined;
    picked?: Move | undefined;
    onclick: (() => void) | undefined;
    children?: Snippet;
  }

  let { box, owner, move, picked, onclick, children }: Props = $props();
  const held = $derived(move ? `would score ${move.points}` : box.open ? 'open' : (box.score ?? 'filled'));
</script>

<button
  class={{ open: box.open, offered: move, nothing: move?.points === 0 }}
  aria-label="{owner ? `${owner}, ` : ''}{box.name}: {held}"
  aria-pressed={move && move === picked}
  disabled={!onclick}
  {onclick}
>
  {@render children?.()}
  <b>{move?.points ?? (box.open ? '' : (box.score ?? '✓'))}{move?.bonus ? ` +${move.bonus}` : ''}</b>
</button>

<style>
  button {
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    width: 100%;
    min-height: var(--box, var(--target));
    padding: var(--tile-padding, 2px);
    border: 1px solid transparent;
    border-radius: 9px;
    background: var(--sunk);
    outline-offset: -2px;
  }

  b {
    min-height: 1.15em;
    font-size: 1.06rem;
    line-height: 1.15;
    white-space: nowrap;
  }

  .open {
    border-color: var(--line);
    background: var(--sheet);
  }

  .offered {
    border: 1px dashed var(--accent);
  }

  .offered b {
    color: var(--accent);
    font-weight: 500;
  }

  .nothing {
    border-color: var(--line);
  }

  .nothing b {
    color: var(--soft);
    font-weight: 400;
  }

  [aria-pressed='true'] {
    border: 1px solid var(--ink);
    background: var(--amber-wash);
    box-shadow: inset 0 0 0 1px var(--ink);
  }

  [aria-pressed='true'] b {
    color: var(--ink);
    font-weight: 700;
  }
</style>

<!-- The engine's words. A `line` is for a terminal, so it is left out. -->
<script lang="ts">
  import type { Words } from '../engine/types';

  let { words }: { words: Words | undefined } = $props();
</script>

{#each words ?? [] as part, place (place)}
  {#if part.kind === 'headline'}
    <p><strong>{part.text}</strong></p>
  {:else if part.kind === 'warning'}
    <p class="error">{part.text}</p>
  {:else if part.kind === 'paragraph'}
    <p class="led">
      {#if part.lead.trim()}<b>{part.lead}</b>{/if}
      <span>{part.text}</span>
    </p>
  {:else if part.kind === 'grid'}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <div class="grid" tabindex="0">
      <table>
        <thead>
          <tr>
            {#each part.columns as { heading, right }, column (column)}
              <svelte:element this={heading ? 'th' : 'td'} class={{ right }}>{heading}</svelte:element>
            {/each}
          </tr>
        </thead>
        <tbody>
          {#each part.rows as row, line (line)}
            <tr>
              {#each row as cell, column (column)}<td class={{ right: part.columns[column]?.right }}>{cell}</td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {/if}
{/each}

<style>
  .led {
    display: flex;
    gap: 8px;
  }

  b {
    flex: none;
    max-width: 40%;
    color: var(--accent);
  }

  .grid {
    overflow-x: auto;
  }

  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 0.875em;
  }

  th {
    color: var(--soft);
    font-weight: 500;
    vertical-align: bottom;
    white-space: pre-line;
  }

  th,
  td {
    padding: 5px 6px;
    text-align: left;
  }

  tbody td {
    border-top: 1px solid var(--line);
  }

  .right {
    text-align: right;
  }

  @media print {
    th,
    td {
      padding: 1px 6px;
    }
  }

  td.right {
    white-space: nowrap;
  }
</style>

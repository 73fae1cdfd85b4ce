<!--
  Renders text that the engine has written, such as the reasons for a move or the guide. Blocks of the kind `line` are
  meant for a terminal, so they are left out.
-->
<script lang="ts">
  import type { TextBlocks } from '../engine/types';

  let { blocks }: { blocks: TextBlocks | undefined } = $props();
</script>

{#each blocks ?? [] as block, index (index)}
  {#if block.kind === 'headline'}
    <p><strong>{block.text}</strong></p>
  {:else if block.kind === 'warning'}
    <p class="error">{block.text}</p>
  {:else if block.kind === 'paragraph'}
    <p class="paragraph">
      {#if block.lead.trim()}<b>{block.lead}</b>{/if}
      <span>{block.text}</span>
    </p>
  {:else if block.kind === 'grid'}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <div class="grid" tabindex="0">
      <table>
        <thead>
          <tr>
            {#each block.columns as { heading, right }, column (column)}
              <svelte:element this={heading ? 'th' : 'td'} class={{ right }}>{heading}</svelte:element>
            {/each}
          </tr>
        </thead>
        <tbody>
          {#each block.rows as row, rowIndex (rowIndex)}
            <tr>
              {#each row as cell, column (column)}<td class={{ right: block.columns[column]?.right }}>{cell}</td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {/if}
{/each}

<style>
  .paragraph {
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
    color: var(--text-muted);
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
    border-top: 1px solid var(--border);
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

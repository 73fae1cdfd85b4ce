<!-- A bar chart of a player's score in each box against par, the average of best play. It is part of `Review`. -->
<script lang="ts">
  import type { Report } from '../engine/types';
  import { formatSigned } from '../util/format';

  let { boxes }: { boxes: Report['boxes'] } = $props();
  const fullScale = $derived(Math.max(10, ...boxes.map((box) => Math.abs(box.to_par))));
</script>

<section class="panel stack">
  <h2>Boxes against par</h2>
  <table>
    <tbody>
      {#each boxes as { name, mean, to_par } (name)}
        <tr>
          <th scope="row">{name}</th>
          <td>{Number(mean.toFixed(1))}</td>
          <td class="scale">
            <span class={{ under: to_par < 0 }} style:width="{(50 * Math.abs(to_par)) / fullScale}%"></span>
          </td>
          <td>{formatSigned(to_par)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</section>

<style>
  table {
    border-spacing: 0 4px;
    font-size: 0.875rem;
  }

  th {
    font-weight: 400;
    text-align: left;
  }

  td {
    padding: 0 4px;
    text-align: right;
    white-space: nowrap;
  }

  .scale {
    width: 38%;
  }

  span {
    display: block;
    height: 12px;
    margin-left: 50%;
    background: var(--accent);
  }

  .under {
    background: var(--negative);
    translate: -100%;
  }
</style>

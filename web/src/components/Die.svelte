<!-- One die, as wide as the CSS variable `--die-size`. Without a `face` it is an empty slot. -->
<script lang="ts">
  let { face }: { face?: number | undefined } = $props();

  /** For each face, the cells of a three-by-three grid that hold a pip. */
  const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
</script>

<svg viewBox="0 0 60 60" aria-hidden="true" class={{ empty: !face }}>
  <rect x="1" y="1" width="58" height="58" rx="12" />
  {#each PIPS[face ?? 0] as cell (cell)}
    <circle cx={16 + 14 * (cell % 3)} cy={16 + 14 * Math.floor(cell / 3)} r={face === 1 ? 8 : 5.6} />
  {/each}
</svg>

<style>
  svg {
    display: block;
    flex: none;
    width: var(--die-size, 24px);
    height: var(--die-size, 24px);
    fill: #20241f;
  }

  rect {
    fill: var(--die-color, #fffdf7);
    stroke: #7d796c;
    stroke-width: 1px;
    vector-effect: non-scaling-stroke;
  }

  .empty rect {
    fill: #0000002e;
    stroke: var(--border);
    stroke-dasharray: 4 4;
  }
</style>

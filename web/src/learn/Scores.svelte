<!--
  The part of the learn screen that charts the distribution of final scores under best play, and ranks a score that the
  user types.
-->
<script lang="ts">
  import Chart, { type Point } from '../components/Chart.svelte';
  import EngineText from '../components/EngineText.svelte';
  import QueryStatus from '../components/QueryStatus.svelte';
  import { Query } from '../engine/query.svelte';
  import type { TextBlocks } from '../engine/types';
  import { queues } from '../engine/worker-queue';
  import type { RuleSet } from '../state/rule-sets.svelte';

  let { set }: { set: RuleSet } = $props();
  let typedScore: number | null = $state(231);

  const score = $derived(typedScore !== null && Number.isInteger(typedScore) && typedScore >= 0 ? typedScore : null);
  const stats = new Query('stats', () => ({ ...set.stated, text: true }), queues.heavy, { task: 'scores' });
  const ranking = new Query(
    'stats',
    () => (stats.reply && score !== null ? { ...set.stated, score, text: true } : undefined),
    queues.heavy,
  );

  /** The chart leaves out the far tails, which would be too thin to see. */
  const points = $derived.by(() => {
    const distribution = stats.reply?.distribution ?? [];
    const threshold = Math.max(...distribution.map((entry) => entry.probability)) / 100;
    return distribution
      .filter((entry) => entry.probability > threshold)
      .map(({ score, probability }): Point => ({ x: score, y: probability }));
  });
  const blocks = $derived(stats.reply?.text?.map(transposeSingleRow));

  /** Transposes a grid of one row. The percentiles come as one row, which is wider than a phone. */
  function transposeSingleRow(block: TextBlocks[number]): TextBlocks[number] {
    if (block.kind !== 'grid' || block.rows.length > 1) return block;
    const pairs = block.columns.map(({ heading }, index) => [heading, block.rows[0]?.[index] ?? '']);
    const headings = pairs[0] ?? [];
    const rows = pairs.slice(1);
    return { ...block, columns: headings.map((heading) => ({ heading, right: true })), rows };
  }
</script>

<section class="panel stack">
  <label class="row">
    Is <input type="number" inputmode="numeric" min="0" bind:value={typedScore} /> a good score?
  </label>
  <QueryStatus query={stats} label="Working out every final score" />
  {#if stats.reply}
    <div class="verdict" role="status">
      <QueryStatus query={ranking} label="Placing the score" />
      <EngineText blocks={ranking.reply?.text?.slice(0, 1)} />
    </div>
    <Chart
      description="The chance of each final score under best play"
      xLabel="final score"
      series={[{ name: score === null ? 'Best play' : `${score} or more`, points }]}
      filledFrom={score ?? 0}
    />
  {/if}
</section>
<EngineText {blocks} />

<style>
  label {
    font-size: 1.15rem;
    font-weight: 700;
  }

  .verdict {
    min-height: 2.8em;
  }
</style>

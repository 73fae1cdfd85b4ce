<!-- How final scores fall under best play, and where one score stands among them. -->
<script lang="ts">
  import { lanes } from '../engine/lane';
  import { Question } from '../engine/question.svelte';
  import type { Words } from '../engine/types';
  import Chart from '../parts/Chart.svelte';
  import Pending from '../parts/Pending.svelte';
  import Prose from '../parts/Prose.svelte';
  import type { RuleSet } from '../state/rule-sets.svelte';

  let { set }: { set: RuleSet } = $props();
  let typed: number | null = $state(231);

  const score = $derived(typed !== null && Number.isInteger(typed) && typed >= 0 ? typed : null);
  const all = new Question('stats', () => ({ ...set.stated, text: true }), lanes.heavy, { task: 'scores' });
  const placed = new Question(
    'stats',
    () => (all.reply && score !== null ? { ...set.stated, score, text: true } : undefined),
    lanes.heavy,
  );

  /** The far tails are too thin to see. */
  const points = $derived.by(() => {
    const distribution = all.reply?.distribution ?? [];
    const least = Math.max(...distribution.map((it) => it.probability)) / 100;
    return distribution
      .filter((it) => it.probability > least)
      .map((it): [number, number] => [it.score, it.probability]);
  });
  /** The chart stands in for the terminal's histogram. */
  const words = $derived(
    all.reply?.text?.filter((part) => part.kind !== 'grid' || !part.rows.flat().join().includes('█')).map(upright),
  );

  /** The percentiles are one row, which is wider than a phone. */
  function upright(part: Words[number]): Words[number] {
    if (part.kind !== 'grid' || part.rows.length > 1) return part;
    const [first = [], ...rows] = part.columns.map(({ heading }, place) => [heading, part.rows[0]?.[place] ?? '']);
    return { ...part, columns: first.map((heading) => ({ heading, right: true })), rows };
  }
</script>

<section class="panel stack">
  <label class="row">
    Is <input type="number" inputmode="numeric" min="0" bind:value={typed} /> a good score?
  </label>
  <Pending question={all} label="Working out every final score" />
  {#if all.reply}
    <div class="verdict" role="status">
      <Pending question={placed} label="Placing the score" />
      <Prose words={placed.reply?.text?.slice(0, 1)} />
    </div>
    <Chart
      description="The chance of each final score under best play"
      across="final score"
      lines={[{ name: score === null ? 'Best play' : `${score} or more`, points }]}
      filledFrom={score ?? 0}
    />
  {/if}
</section>
<Prose {words} />

<style>
  label {
    font-size: 1.15rem;
    font-weight: 700;
  }

  .verdict {
    min-height: 2.8em;
  }
</style>

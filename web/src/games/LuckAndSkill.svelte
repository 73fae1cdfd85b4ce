<!-- Where a score came from: through the turns of one game, or game by game. -->
<script lang="ts">
  import type { Report } from '../engine/types';
  import Chart from '../parts/Chart.svelte';
  import { signed } from '../parts/format';

  let { report }: { report: Report } = $props();

  const { mean, games, turns } = $derived(report);
  const isSeries = $derived(games.length > 1);
  const figures = $derived([
    ['Par', mean.par.toFixed(1)],
    ['Luck', signed(mean.luck)],
    ['Skill', signed(-mean.loss)],
    [isSeries ? 'Average' : games.length ? 'Score' : 'Expected', mean.final.toFixed(games.length === 1 ? 0 : 1)],
  ]);

  function line(name: string, part: (it: { luck: number; loss: number }) => number) {
    let sum = 0;
    const running = turns.map((it): [number, number] => [it.turn, (sum += part(it))]);
    const byGame = games.map((it, before): [number, number] => [before + 1, part(it)]);
    return { name, points: isSeries ? byGame : [[(turns[0]?.turn ?? 1) - 1, 0] as [number, number], ...running] };
  }
</script>

<section class="panel stack">
  <h2>Luck against skill</h2>
  <dl>
    {#each figures as [name, figure] (name)}
      <div>
        <dt class="note">{name}</dt>
        <dd>{figure}</dd>
      </div>
    {/each}
  </dl>
  {#if turns.length > 0}
    <Chart
      description="The points won or lost by luck and by skill, {isSeries ? 'game by game' : 'summed turn by turn'}"
      across={isSeries ? 'by game' : 'after each turn'}
      lines={[line('Luck', (it) => it.luck), line('Skill', (it) => -it.loss)]}
    />
  {/if}
  {#if report.beats ?? report.remark}<p>{report.beats} {report.remark}</p>{/if}
  <p class="note">Par is the average of best play. Skill is what the moves lost against the best, so 0 is perfect.</p>
</section>

<style>
  dl {
    display: flex;
    justify-content: space-between;
    gap: 8px;
  }

  dd {
    font-size: 1.2rem;
    font-weight: 700;
  }
</style>

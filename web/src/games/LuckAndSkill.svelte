<!-- Where a score came from: through the turns of one game, or game by game. -->
<script lang="ts">
  import type { Report } from '../engine/types';
  import Chart from '../parts/Chart.svelte';
  import { signed } from '../parts/format';

  let { report }: { report: Report } = $props();

  const { mean, games, turns } = $derived(report);
  const isSeries = $derived(games.length > 1);
  /** Without moves, luck cannot be told from skill. */
  const luck = $derived(mean.skill_loss === null ? 'To par' : 'Luck');
  const figures = $derived([
    ['Par', mean.par.toFixed(1)],
    [luck, signed(mean.luck)],
    ...(mean.skill_loss === null ? [] : [['Skill', signed(-mean.skill_loss)]]),
    [isSeries ? 'Average' : games.length ? 'Score' : 'Expected', mean.final.toFixed(games.length === 1 ? 0 : 1)],
  ]);

  type Point = [number, number];

  /** A game or a turn for which `part` gives null has no point. */
  function line(name: string, part: (it: { luck: number; skill_loss: number | null }) => number | null) {
    let sum = 0;
    const running = turns.map((it): Point => [it.turn, (sum += part(it) ?? 0)]);
    const byGame = games
      .map(part)
      .flatMap((figure, before): Point[] => (figure === null ? [] : [[before + 1, figure]]));
    return { name, points: isSeries ? byGame : [[(turns[0]?.turn ?? 1) - 1, 0] as Point, ...running] };
  }

  const lines = $derived([
    line(luck, (it) => it.luck),
    ...(mean.skill_loss === null ? [] : [line('Skill', (it) => (it.skill_loss === null ? null : -it.skill_loss))]),
  ]);
</script>

<section class="panel stack">
  <h2>{mean.skill_loss === null ? 'Against par' : 'Luck against skill'}</h2>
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
      description="The points won or lost against par, {isSeries ? 'game by game' : 'summed turn by turn'}"
      across={isSeries ? 'by game' : 'after each turn'}
      {lines}
    />
  {/if}
  {#if report.beats ?? report.remark}<p>{report.beats} {report.remark}</p>{/if}
  <p class="note">
    Par is the average of best play. {#if mean.skill_loss !== null}Skill is what the moves lost against the best, so 0
      is perfect.{/if}
  </p>
</section>

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 8px;
  }

  dd {
    white-space: nowrap;
    font-size: 1.2rem;
    font-weight: 700;
  }
</style>

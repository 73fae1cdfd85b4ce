<!--
  Splits a player's score into par, luck and skill, as figures and as a chart. The chart runs turn by turn for one game,
  and game by game for several. It is part of `Review`.
-->
<script lang="ts">
  import Chart, { type Point, type Series } from '../components/Chart.svelte';
  import type { Report } from '../engine/types';
  import { formatSigned } from '../util/format';

  let { report }: { report: Report } = $props();

  const { mean, games, turns } = $derived(report);
  const hasSeveralGames = $derived(games.length > 1);
  /** A game with only scores and no moves cannot separate luck from skill. */
  const luckLabel = $derived(mean.skill_loss === null ? 'To par' : 'Luck');

  const figures = $derived.by(() => {
    const list = [
      { name: 'Par', value: mean.par.toFixed(1) },
      { name: luckLabel, value: formatSigned(mean.luck) },
    ];
    if (mean.skill_loss !== null) list.push({ name: 'Skill', value: formatSigned(-mean.skill_loss) });
    if (games.length === 1) list.push({ name: 'Score', value: mean.final.toFixed(0) });
    else list.push({ name: hasSeveralGames ? 'Average' : 'Expected', value: mean.final.toFixed(1) });
    return list;
  });

  /** Reads the luck or the skill of a game or a turn. It returns null if that is not known. */
  type Measure = (gameOrTurn: { luck: number; skill_loss: number | null }) => number | null;

  const luck: Measure = ({ luck }) => luck;
  const skill: Measure = ({ skill_loss }) => (skill_loss === null ? null : -skill_loss);

  /** One point for each game whose value is known. */
  function pointsByGame(measure: Measure): Point[] {
    const points: Point[] = [];
    for (const [index, game] of games.entries()) {
      const value = measure(game);
      if (value !== null) points.push({ x: index + 1, y: value });
    }
    return points;
  }

  /** The running total after each turn, starting from zero. */
  function pointsByTurn(measure: Measure): Point[] {
    const firstTurn = turns[0]?.turn ?? 1;
    const points = [{ x: firstTurn - 1, y: 0 }];
    let total = 0;
    for (const turn of turns) {
      total += measure(turn) ?? 0;
      points.push({ x: turn.turn, y: total });
    }
    return points;
  }

  const series = $derived.by(() => {
    const pointsOf = hasSeveralGames ? pointsByGame : pointsByTurn;
    const list: Series[] = [{ name: luckLabel, points: pointsOf(luck) }];
    if (mean.skill_loss !== null) list.push({ name: 'Skill', points: pointsOf(skill) });
    return list;
  });
</script>

<section class="panel stack">
  <h2>{mean.skill_loss === null ? 'Against par' : 'Luck against skill'}</h2>
  <dl>
    {#each figures as { name, value } (name)}
      <div>
        <dt class="note">{name}</dt>
        <dd>{value}</dd>
      </div>
    {/each}
  </dl>
  {#if turns.length > 0}
    <Chart
      description="The points won or lost against par, {hasSeveralGames ? 'game by game' : 'summed turn by turn'}"
      xLabel={hasSeveralGames ? 'by game' : 'after each turn'}
      {series}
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

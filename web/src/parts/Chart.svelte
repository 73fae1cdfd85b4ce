<!-- Lines on two axes. -->
<script lang="ts">
  interface Props {
    /** What it shows, for those who cannot see it. */
    description: string;
    across: string;
    lines: { name: string; points: [x: number, y: number][] }[];
    /** Makes it an area without a scale, which is dark from here on. */
    filledFrom?: number;
  }

  let { description, across, lines, filledFrom }: Props = $props();
  let width = $state(300);

  const [HEIGHT, TOP, BOTTOM, RIGHT] = [180, 8, 22, 12];
  const isArea = $derived(filledFrom !== undefined);
  const left = $derived(isArea ? RIGHT : 34);

  /** The ends of an axis, and round numbers between them. */
  function axis(values: number[], mostTicks: number, leastSpan: number) {
    const least = Math.min(...values);
    const span = Math.max(Math.max(...values) - least, leastSpan);
    const power = 10 ** Math.max(0, Math.floor(Math.log10(span / mostTicks)));
    const step = power * ([1, 2, 5].find((it) => span / (it * power) <= mostTicks) ?? 10);
    const ticks = Array.from({ length: mostTicks + 1 }, (_, it) => (Math.ceil(least / step) + it) * step);
    return { share: (value: number) => (value - least) / span, ticks: ticks.filter((it) => it <= least + span) };
  }

  const all = $derived(lines.flatMap((line) => line.points));
  const xs = $derived(
    axis(
      all.map(([x]) => x),
      8,
      1,
    ),
  );
  const ys = $derived(
    axis(
      all.map(([, y]) => y),
      5,
      isArea ? 1e-9 : 4,
    ),
  );
  const x = (value: number): number => left + xs.share(value) * (width - left - RIGHT);
  const y = (value: number): number => HEIGHT - BOTTOM - ys.share(value) * (HEIGHT - BOTTOM - TOP);
  const path = (points: [number, number][]): string => points.map(([a, b]) => `${x(a)},${y(b)}`).join(' ');
  const bars = (points: [number, number][]): string =>
    points.map(([a, b]) => `M${x(a)} ${HEIGHT - BOTTOM}V${y(b)}`).join('');
</script>

<figure bind:clientWidth={width}>
  <svg viewBox="0 0 {width} {HEIGHT}" role="img" aria-label={description}>
    {#each isArea ? [] : ys.ticks as tick (tick)}
      <line class={{ zero: tick === 0 }} x1={left} x2={width - RIGHT} y1={y(tick)} y2={y(tick)} />
      <text x={left - 6} y={y(tick) + 4} text-anchor="end">{String(tick).replace('-', '−')}</text>
    {/each}
    {#each xs.ticks as tick (tick)}<text x={x(tick)} y={HEIGHT - 5} text-anchor="middle">{tick}</text>{/each}
    {#each lines as { name, points }, number (name)}
      {#if filledFrom === undefined}
        <polyline class="tone-{number}" points={path(points)} />
      {:else}
        <g stroke-width={x(1) - x(0) + 0.4}>
          <path class="faint" d={bars(points.filter(([at]) => at < filledFrom))} />
          <path d={bars(points.filter(([at]) => at >= filledFrom))} />
        </g>
      {/if}
    {/each}
  </svg>
  <figcaption class="note">
    {#each lines as { name }, number (name)}<span class="key tone-{isArea ? 1 : number}">{name}</span>{/each}
    <span class="across">{across}</span>
  </figcaption>
</figure>

<style>
  svg {
    display: block;
    width: 100%;
  }

  line {
    stroke: var(--line);
  }

  .zero {
    stroke: var(--soft);
  }

  text {
    fill: var(--soft);
    font-size: 12px;
  }

  polyline {
    fill: none;
    stroke: currentColor;
    stroke-width: 2.5;
    stroke-linejoin: round;
  }

  path {
    stroke: var(--accent);
  }

  .faint {
    stroke: color-mix(in srgb, var(--soft) 45%, var(--sheet));
  }

  figcaption {
    display: flex;
    gap: 14px;
  }

  .key::before {
    content: '';
    display: inline-block;
    width: 16px;
    margin-right: 5px;
    border-top: 3px solid;
    vertical-align: middle;
  }

  .tone-0 {
    color: var(--luck);
    stroke-dasharray: 6 3;
  }

  .tone-0::before {
    border-top-style: dashed;
  }

  .tone-1 {
    color: var(--accent);
  }

  .across {
    margin-left: auto;
  }
</style>

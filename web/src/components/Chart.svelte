<!--
  An SVG chart that fits its container's width. `LuckAndSkill` uses it as a line chart, and `Scores` as an area chart.
-->
<script lang="ts" module>
  export interface Point {
    x: number;
    y: number;
  }

  export interface Series {
    name: string;
    points: Point[];
  }
</script>

<script lang="ts">
  interface Props {
    /** A description for screen readers. */
    description: string;
    xLabel: string;
    series: Series[];
    /** Draws an area chart without a y axis, and highlights the area from this x value upwards. */
    filledFrom?: number;
  }

  let { description, xLabel, series, filledFrom }: Props = $props();
  let width = $state(300);

  const HEIGHT = 180;
  const TOP_MARGIN = 8;
  const BOTTOM_MARGIN = 22;
  const RIGHT_MARGIN = 12;
  const BASELINE = HEIGHT - BOTTOM_MARGIN;
  const isArea = $derived(filledFrom !== undefined);
  const leftMargin = $derived(isArea ? RIGHT_MARGIN : 34);

  /** Returns the ticks of an axis, at round numbers, and a function that maps a value to the range 0 to 1. */
  function makeAxis(values: number[], maxTicks: number, minSpan: number) {
    const min = Math.min(...values);
    const span = Math.max(Math.max(...values) - min, minSpan);
    const power = 10 ** Math.max(0, Math.floor(Math.log10(span / maxTicks)));
    const step = power * ([1, 2, 5].find((factor) => span / (factor * power) <= maxTicks) ?? 10);
    const ticks = Array.from({ length: maxTicks + 1 }, (_, index) => (Math.ceil(min / step) + index) * step);
    return {
      ticks: ticks.filter((tick) => tick <= min + span),
      fraction: (value: number) => (value - min) / span,
    };
  }

  const xValues = $derived(series.flatMap(({ points }) => points.map((point) => point.x)));
  const yValues = $derived(series.flatMap(({ points }) => points.map((point) => point.y)));
  const xAxis = $derived(makeAxis(xValues, 8, 1));
  const yAxis = $derived(makeAxis(yValues, 5, isArea ? 1e-9 : 4));
  const xPixel = (x: number): number => leftMargin + xAxis.fraction(x) * (width - leftMargin - RIGHT_MARGIN);
  const yPixel = (y: number): number => BASELINE - yAxis.fraction(y) * (BASELINE - TOP_MARGIN);
  const linePoints = (points: Point[]): string => points.map(({ x, y }) => `${xPixel(x)},${yPixel(y)}`).join(' ');
  const barsPath = (points: Point[]): string =>
    points.map(({ x, y }) => `M${xPixel(x)} ${BASELINE}V${yPixel(y)}`).join('');
</script>

<figure bind:clientWidth={width}>
  <svg viewBox="0 0 {width} {HEIGHT}" role="img" aria-label={description}>
    {#each isArea ? [] : yAxis.ticks as tick (tick)}
      <line
        class={{ zero: tick === 0 }}
        x1={leftMargin}
        x2={width - RIGHT_MARGIN}
        y1={yPixel(tick)}
        y2={yPixel(tick)}
      />
      <text x={leftMargin - 6} y={yPixel(tick) + 4} text-anchor="end">{String(tick).replace('-', '−')}</text>
    {/each}
    {#each xAxis.ticks as tick (tick)}<text x={xPixel(tick)} y={HEIGHT - 5} text-anchor="middle">{tick}</text>{/each}
    {#each series as { name, points }, index (name)}
      {#if filledFrom === undefined}
        <polyline class="series-{index}" points={linePoints(points)} />
      {:else}
        <g stroke-width={xPixel(1) - xPixel(0) + 0.4}>
          <path class="faint" d={barsPath(points.filter(({ x }) => x < filledFrom))} />
          <path d={barsPath(points.filter(({ x }) => x >= filledFrom))} />
        </g>
      {/if}
    {/each}
  </svg>
  <figcaption class="note">
    {#each series as { name }, index (name)}<span class="legend series-{isArea ? 1 : index}">{name}</span>{/each}
    <span class="x-label">{xLabel}</span>
  </figcaption>
</figure>

<style>
  svg {
    display: block;
    width: 100%;
  }

  line {
    stroke: var(--border);
  }

  .zero {
    stroke: var(--text-muted);
  }

  text {
    fill: var(--text-muted);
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
    stroke: color-mix(in srgb, var(--text-muted) 45%, var(--surface));
  }

  figcaption {
    display: flex;
    gap: 14px;
  }

  .legend::before {
    content: '';
    display: inline-block;
    width: 16px;
    margin-right: 5px;
    border-top: 3px solid;
    vertical-align: middle;
  }

  .series-0 {
    color: var(--luck);
    stroke-dasharray: 6 3;
  }

  .series-0::before {
    border-top-style: dashed;
  }

  .series-1 {
    color: var(--accent);
  }

  .x-label {
    margin-left: auto;
  }
</style>

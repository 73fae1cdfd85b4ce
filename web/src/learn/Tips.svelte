<!--
  The part of the learn screen that lists common tips, with the points that each one costs. It asks for one more
  tip at a time, so that each appears as soon as it is priced. A tap on a tip opens a position in which it is wrong.
-->
<script lang="ts">
  import ExampleDialog from '../board/ExampleDialog.svelte';
  import Icon from '../components/Icon.svelte';
  import QueryStatus from '../components/QueryStatus.svelte';
  import { Query } from '../engine/query.svelte';
  import type { Reply } from '../engine/types';
  import { queues } from '../engine/worker-queue';
  import { type RuleSet, rulesText } from '../state/rule-sets.svelte';
  import { capitalize } from '../util/format';

  let { set }: { set: RuleSet } = $props();
  let shown: Reply<'tips'>['tips'][number] | undefined = $state.raw();

  /** The latest reply, which stays on the screen while the next tip is priced. */
  let latest: { rules: string; reply: Reply<'tips'> } | undefined = $state.raw();

  const priced = $derived(latest?.rules === rulesText(set) ? latest.reply : undefined);
  const done = $derived(priced?.tips.length ?? 0);
  const tips = new Query(
    'tips',
    () => (done === priced?.count ? undefined : { ...set.stated, first: done + 1 }),
    queues.heavy,
    { task: 'tips' },
  );
  $effect.pre(() => {
    if (tips.reply) latest = { rules: rulesText(set), reply: tips.reply };
  });
  const sorted = $derived(priced?.tips.toSorted((a, b) => a.cost - b.cost) ?? []);
</script>

<p>The usual tips, each with the points a game that it costs to follow it always. Tap one to see where it fails.</p>
<QueryStatus
  query={tips}
  label={priced ? `Pricing tip ${done + 1} of ${priced.count}` : 'Pricing the tips'}
  progress={priced && (done + (tips.progress ?? 0)) / priced.count}
/>
{#each new Set(sorted.map((tip) => tip.verdict)) as verdict (verdict)}
  <section class="stack">
    <h2>{capitalize(verdict)}</h2>
    <div class="list">
      {#each sorted.filter((tip) => tip.verdict === verdict) as tip (tip.id)}
        <button class="item" disabled={!tip.exception} onclick={() => (shown = tip)}>
          <b class={verdict}>{tip.cost.toFixed(2)}</b>
          <span class="grow">{tip.text}</span>
          {#if tip.exception}<Icon name="next" />{/if}
        </button>
      {/each}
    </div>
  </section>
{/each}

{#if shown?.exception}
  <ExampleDialog
    title="Where it fails"
    text={shown.text}
    rules={set.stated}
    position={shown.exception}
    versus={shown.exception.versus}
    onclose={() => (shown = undefined)}
  />
{/if}

<style>
  b {
    flex: none;
    width: 2.6em;
    text-align: right;
  }

  .sound {
    color: var(--accent);
  }

  .unsound {
    color: var(--negative);
  }
</style>

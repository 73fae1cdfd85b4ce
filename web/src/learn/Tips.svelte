<!--
  The part of the learn screen that lists common tips, with the points that each one costs. A tap on a tip opens a
  position in which it is wrong.
-->
<script lang="ts">
  import ExampleDialog from '../board/ExampleDialog.svelte';
  import Icon from '../components/Icon.svelte';
  import QueryStatus from '../components/QueryStatus.svelte';
  import { Query } from '../engine/query.svelte';
  import type { Reply } from '../engine/types';
  import { queues } from '../engine/worker-queue';
  import type { RuleSet } from '../state/rule-sets.svelte';
  import { capitalize } from '../util/format';

  let { set }: { set: RuleSet } = $props();
  let shown: Reply<'tips'>['tips'][number] | undefined = $state.raw();

  const tips = new Query('tips', () => set.stated, queues.heavy, { task: 'tips' });
  const sorted = $derived(tips.reply?.tips.toSorted((a, b) => a.cost - b.cost) ?? []);
</script>

<p>The usual tips, each with the points a game that it costs to follow it always. Tap one to see where it fails.</p>
<QueryStatus query={tips} label="Pricing the tips" />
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

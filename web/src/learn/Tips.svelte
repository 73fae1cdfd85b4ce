<script lang="ts">
  import Example from '../board/Example.svelte';
  import { lanes } from '../engine/lane';
  import { Question } from '../engine/question.svelte';
  import type { Reply } from '../engine/types';
  import Icon from '../parts/Icon.svelte';
  import Pending from '../parts/Pending.svelte';
  import { capital } from '../parts/format';
  import type { RuleSet } from '../state/rule-sets.svelte';

  let { set }: { set: RuleSet } = $props();
  let shown: Reply<'tips'>['tips'][number] | undefined = $state.raw();

  const tips = new Question('tips', () => set.stated, lanes.heavy, { task: 'tips' });
  const sorted = $derived(tips.reply?.tips.toSorted((a, b) => a.cost - b.cost) ?? []);
</script>

<p>The usual tips, each with the points a game that it costs to follow it always. Tap one to see where it fails.</p>
<Pending question={tips} label="Pricing the tips" />
{#each new Set(sorted.map((tip) => tip.verdict)) as verdict (verdict)}
  <section class="stack">
    <h2>{capital(verdict)}</h2>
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
  <Example
    title="Where it fails"
    text={shown.text}
    rules={set.stated}
    at={shown.exception}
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
    color: var(--bad);
  }
</style>

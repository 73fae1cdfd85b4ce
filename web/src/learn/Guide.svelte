<!--
  The part of the learn screen that shows the one-page strategy guide for a rule set, in a short or a long form, and
  prints it.
-->
<script lang="ts">
  import EngineText from '../components/EngineText.svelte';
  import QueryStatus from '../components/QueryStatus.svelte';
  import SegmentedControl from '../components/SegmentedControl.svelte';
  import { Query } from '../engine/query.svelte';
  import { queues } from '../engine/worker-queue';
  import type { RuleSet } from '../state/rule-sets.svelte';

  let { set }: { set: RuleSet } = $props();
  let length: number | null = $state(null);

  const guide = new Query('guide', () => ({ ...set.stated, length, text: true }), queues.heavy, { task: 'guide' });
</script>

<div class="row no-print">
  <div class="grow">
    <SegmentedControl
      label="Length"
      options={[
        { value: null, label: 'Short' },
        { value: 20, label: 'Long' },
      ]}
      bind:value={length}
    />
  </div>
  <button class="button" disabled={!guide.reply} onclick={() => print()}>Print</button>
</div>
<QueryStatus query={guide} label="Working out the guide" />
{#if guide.reply}<article class={['panel stack', { long: length }]}>
    <EngineText blocks={guide.reply.text} />
  </article>{/if}

<style>
  @media print {
    article {
      gap: 3px;
      line-height: 1.25;
      padding: 0;
      border: 0;
    }

    .long {
      gap: 2px;
      font-size: 8.5pt;
      line-height: 1.2;
    }
  }
</style>

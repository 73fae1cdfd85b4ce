<script lang="ts">
  import { lanes } from '../engine/lane';
  import { Question } from '../engine/question.svelte';
  import Pending from '../parts/Pending.svelte';
  import Prose from '../parts/Prose.svelte';
  import Segmented from '../parts/Segmented.svelte';
  import type { RuleSet } from '../state/rule-sets.svelte';

  let { set }: { set: RuleSet } = $props();
  let length: number | null = $state(null);

  const guide = new Question('guide', () => ({ ...set.stated, length, text: true }), lanes.heavy, { task: 'guide' });
</script>

<div class="row unprinted">
  <div class="grow">
    <Segmented
      label="Length"
      options={[
        [null, 'Short'],
        [20, 'Long'],
      ]}
      bind:value={length}
    />
  </div>
  <button class="button" disabled={!guide.reply} onclick={() => print()}>Print</button>
</div>
<Pending question={guide} label="Working out the guide" />
{#if guide.reply}<article class={['panel stack', { long: length }]}><Prose words={guide.reply.text} /></article>{/if}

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

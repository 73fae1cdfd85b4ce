<!--
  Compares two rule sets, and lists the kinds of position in which the best move differs. The rules screen shows it at
  `#/rules/compare`. `other` is the id of the set to compare with the official rules at first.
-->
<script lang="ts">
  import { untrack } from 'svelte';
  import ExampleDialog from '../board/ExampleDialog.svelte';
  import EngineText from '../components/EngineText.svelte';
  import Icon from '../components/Icon.svelte';
  import QueryStatus from '../components/QueryStatus.svelte';
  import RulesPicker from '../components/RulesPicker.svelte';
  import ScreenTitle from '../components/ScreenTitle.svelte';
  import { Query } from '../engine/query.svelte';
  import type { Reply } from '../engine/types';
  import { queues } from '../engine/worker-queue';
  import { ruleSets, rulesText } from '../state/rule-sets.svelte';
  import { capitalize } from '../util/format';

  let { other }: { other: string | undefined } = $props();
  let firstId = $state('official');
  let secondId = $state(untrack(() => (other !== 'official' && other) || ruleSets.houseRules.at(-1)?.id) ?? 'no-joker');
  let shown: Reply<'compare'>['kinds'][number] | undefined = $state.raw();

  const sets = $derived([firstId, secondId].flatMap((id) => ruleSets.all.filter((set) => set.id === id)));
  const comparison = new Query(
    'compare',
    () => (sets.length === 2 ? { sets: sets.map(rulesText), brief: true, text: true } : undefined),
    queues.heavy,
    { task: 'compare' },
  );
</script>

<ScreenTitle text="What is a rule worth?" back="rules" />
<RulesPicker label="Compare" bind:id={firstId} />
<RulesPicker label="with" bind:id={secondId} />
<QueryStatus query={comparison} label="Solving both" />
{#if comparison.reply}
  {const kinds = $derived(comparison.reply.kinds)}
  <div class="panel stack"><EngineText blocks={comparison.reply.text} /></div>
  {#if kinds.length > 0}
    <h2>Where the best move changes</h2>
    <div class="list">
      {#each kinds as kind (kind.text)}
        <button class="item" disabled={!kind.example} onclick={() => (shown = kind)}>
          <span class="grow">{kind.text}<small>{capitalize(kind.effect)}</small></span>
          {#if kind.example}<Icon name="next" />{/if}
        </button>
      {/each}
    </div>
  {/if}
{/if}

{#if shown?.example && sets[1]}
  <ExampleDialog
    title="Under {sets[1].name}"
    text={shown.text}
    rules={sets[1].stated}
    position={shown.example}
    versus={shown.example.habit}
    onclose={() => (shown = undefined)}
  />
{/if}

<!-- Two rule sets side by side, and the moves that differ between them. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Example from '../board/Example.svelte';
  import { lanes } from '../engine/lane';
  import { Question } from '../engine/question.svelte';
  import type { Reply } from '../engine/types';
  import Icon from '../parts/Icon.svelte';
  import Pending from '../parts/Pending.svelte';
  import Prose from '../parts/Prose.svelte';
  import RulesPicker from '../parts/RulesPicker.svelte';
  import Title from '../parts/Title.svelte';
  import { capital } from '../parts/format';
  import { ruleSets } from '../state/rule-sets.svelte';

  let { other }: { other: string | undefined } = $props();
  const second = untrack(() => (other !== 'official' && other) || ruleSets.own.at(-1)?.id) ?? 'no-joker';
  const ids: [string, string] = $state(['official', second]);
  let shown: Reply<'compare'>['kinds'][number] | undefined = $state.raw();

  const sets = $derived(ids.flatMap((id) => ruleSets.all.filter((set) => set.id === id)));
  const texts = $derived(sets.map(({ stated }) => stated.rules ?? stated.rules_toml ?? ''));
  const comparison = new Question(
    'compare',
    () => (sets.length === 2 ? { sets: texts, brief: true, text: true } : undefined),
    lanes.heavy,
    { task: 'compare' },
  );
</script>

<Title text="What is a rule worth?" back="rules" />
<RulesPicker label="Compare" bind:id={ids[0]} />
<RulesPicker label="with" bind:id={ids[1]} />
<Pending question={comparison} label="Solving both" />
{#if comparison.reply}
  {const kinds = $derived(comparison.reply.kinds)}
  <div class="panel stack"><Prose words={comparison.reply.text} /></div>
  {#if kinds.length > 0}
    <h2>Where the best move changes</h2>
    <div class="list">
      {#each kinds as kind (kind.text)}
        <button class="item" disabled={!kind.example} onclick={() => (shown = kind)}>
          <span class="grow">{kind.text}<small>{capital(kind.effect)}</small></span>
          {#if kind.example}<Icon name="next" />{/if}
        </button>
      {/each}
    </div>
  {/if}
{/if}

{#if shown?.example && sets[1]}
  <Example
    title="Under {sets[1].name}"
    text={shown.text}
    rules={sets[1].stated}
    at={shown.example}
    versus={shown.example.habit}
    onclose={() => (shown = undefined)}
  />
{/if}

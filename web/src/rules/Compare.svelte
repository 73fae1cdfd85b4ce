<!--
  Lets the user choose two rule sets, and shows their `Comparison`. The rules screen shows it at `#/rules/compare`.
  `other` is the id of the set to compare with the official rules at first.
-->
<script lang="ts">
  import { untrack } from 'svelte';
  import RulesPicker from '../components/RulesPicker.svelte';
  import ScreenTitle from '../components/ScreenTitle.svelte';
  import { ruleSets } from '../state/rule-sets.svelte';
  import Comparison from './Comparison.svelte';

  let { other }: { other: string | undefined } = $props();
  let firstId = $state('official');
  let secondId = $state(untrack(() => (other !== 'official' && other) || ruleSets.houseRules.at(-1)?.id) ?? 'no-joker');

  const first = $derived(ruleSets.all.find((set) => set.id === firstId));
  const second = $derived(ruleSets.all.find((set) => set.id === secondId));
</script>

<ScreenTitle text="What is a rule worth?" back="rules" />
<RulesPicker label="Compare" bind:id={firstId} />
<RulesPicker label="with" bind:id={secondId} />
{#if first && second}
  <!-- A new choice abandons the work on the last one, which would delay its scores. -->
  {#key `${firstId} ${secondId}`}<Comparison {first} {second} />{/key}
{/if}

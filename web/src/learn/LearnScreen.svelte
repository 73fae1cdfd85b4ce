<!-- The learn screen. It shows the section that `#/learn/SECTION` names, and passes it the chosen rule set. -->
<script lang="ts">
  import RulesPicker from '../components/RulesPicker.svelte';
  import SegmentedControl from '../components/SegmentedControl.svelte';
  import { route } from '../state/route.svelte';
  import { ruleSets } from '../state/rule-sets.svelte';
  import { capitalize } from '../util/format';
  import Guide from './Guide.svelte';
  import Practice from './Practice.svelte';
  import Scores from './Scores.svelte';
  import Tips from './Tips.svelte';

  const SECTIONS = { practice: Practice, guide: Guide, tips: Tips, scores: Scores };
  const SECTION_NAMES = ['practice', 'guide', 'tips', 'scores'] as const;
  const current = $derived(SECTION_NAMES.find((name) => name === route.path[1]) ?? 'practice');
  const Section = $derived(SECTIONS[current]);
  const set = $derived(ruleSets.all.find(({ id }) => id === ruleSets.learnScreenId) ?? ruleSets.all[0]);
</script>

<div class="screen">
  <h1 class="visually-hidden">Learn</h1>
  <SegmentedControl
    label="Learn"
    options={SECTION_NAMES.map((name) => ({ value: name, label: capitalize(name) }))}
    bind:value={() => current, (name) => route.go(`learn/${name}`)}
  />
  {#if set}
    <RulesPicker bind:id={() => set.id, (id) => (ruleSets.learnScreenId = id)} />
    {#key set.id}<Section {set} />{/key}
  {/if}
</div>

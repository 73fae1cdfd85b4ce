<script lang="ts">
  import RulesPicker from '../parts/RulesPicker.svelte';
  import Segmented from '../parts/Segmented.svelte';
  import { capital } from '../parts/format';
  import { route } from '../state/route.svelte';
  import { ruleSets } from '../state/rule-sets.svelte';
  import Guide from './Guide.svelte';
  import Practice from './Practice.svelte';
  import Scores from './Scores.svelte';
  import Tips from './Tips.svelte';

  const PARTS = { practice: Practice, guide: Guide, tips: Tips, scores: Scores };
  const NAMES = ['practice', 'guide', 'tips', 'scores'] as const;
  const current = $derived(NAMES.find((name) => name === route.path[1]) ?? 'practice');
  const Part = $derived(PARTS[current]);
  const set = $derived(ruleSets.all.find((it) => it.id === ruleSets.studied) ?? ruleSets.all[0]);
</script>

<div class="page">
  <h1 class="spoken">Learn</h1>
  <Segmented
    label="Learn"
    options={NAMES.map((name) => [name, capital(name)] as const)}
    bind:value={() => current, (name) => route.go(`learn/${name}`)}
  />
  {#if set}
    <RulesPicker bind:id={() => set.id, (id) => (ruleSets.studied = id)} />
    {#key set.id}<Part {set} />{/key}
  {/if}
</div>

<!--
  The rules screen. It shows the list at `#/rules`, one set at `#/rules/ID`, and the comparison at `#/rules/compare`.
-->
<script lang="ts">
  import { route } from '../state/route.svelte';
  import { ruleSets } from '../state/rule-sets.svelte';
  import Compare from './Compare.svelte';
  import RuleList from './RuleList.svelte';
  import RuleSetDetails from './RuleSetDetails.svelte';

  const set = $derived(ruleSets.all.find(({ id }) => id === route.path[1]));
</script>

<div class="screen">
  {#if route.path[1] === 'compare'}
    <Compare other={route.path[2]} />
  {:else if set}
    <RuleSetDetails {set} />
  {:else}
    <RuleList />
  {/if}
</div>

<script lang="ts">
  import { route } from '../state/route.svelte';
  import { ruleSets } from '../state/rule-sets.svelte';
  import Compare from './Compare.svelte';
  import RuleList from './RuleList.svelte';
  import RuleSheet from './RuleSheet.svelte';

  const set = $derived(ruleSets.all.find((it) => it.id === route.path[1]));
</script>

<div class="page">
  {#if route.path[1] === 'compare'}<Compare other={route.path[2]} />{:else if set}<RuleSheet {set} />{:else}<RuleList
    />{/if}
</div>

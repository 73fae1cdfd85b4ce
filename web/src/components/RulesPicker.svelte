<!--
  A labelled drop-down list of rule sets, bound to the `id` of the chosen one. It lists them all unless given `sets`.
-->
<script lang="ts">
  import { type RuleSet, ruleSets } from '../state/rule-sets.svelte';

  let { id = $bindable(), label = 'Rules', sets }: { id: string; label?: string; sets?: RuleSet[] } = $props();
</script>

<label class="row picker no-print">
  <span class="grow">{label}</span>
  <select bind:value={id}>
    {#each sets ?? ruleSets.all as set (set.id)}<option value={set.id}>{set.name}</option>{/each}
  </select>
</label>

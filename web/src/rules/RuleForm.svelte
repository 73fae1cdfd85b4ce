<!-- Each change is saved at once, unless the engine refuses it. -->
<script lang="ts">
  import type { Field } from '../engine/types';
  import { sentence } from '../state/notices.svelte';
  import { ruleSets } from '../state/rule-sets.svelte';
  import RuleField from './RuleField.svelte';

  /** `fields` are missing for a moment after each change. */
  let { id, name, fields }: { id: string; name: string; fields: Field[] | undefined } = $props();
  let refusal = $state('');

  let latest: Field[] = [];
  const shown = $derived((latest = fields ?? latest));

  function rename(to: string): void {
    refusal = '';
    ruleSets.set(id, 'name', to).catch((error: unknown) => (refusal = sentence(error)));
  }
</script>

<div class="list">
  <label class="item">
    Name
    <input class="grow" value={name} onchange={({ currentTarget }) => rename(currentTarget.value)} />
  </label>
  {#if refusal}<p class="item error" role="alert">{refusal}</p>{/if}
</div>
{#each new Set(shown.map((field) => field.group)) as group (group)}
  <section class="stack">
    <h2>{group}</h2>
    <div class="list">
      {#each shown.filter((field) => field.group === group) as field (field.key)}
        <RuleField {field} onchange={(value) => ruleSets.set(id, field.key, value)} />
      {/each}
    </div>
  </section>
{/each}

<style>
  input {
    padding: 0 10px !important;
  }
</style>

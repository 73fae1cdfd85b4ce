<!-- Each change is saved at once, unless the engine refuses it. -->
<script lang="ts">
  import type { Field } from '../engine/types';
  import { sentence } from '../state/notices.svelte';
  import { ruleSets } from '../state/rule-sets.svelte';
  import RuleField from './RuleField.svelte';

  /** `fields` are missing for a moment after each change. */
  let { id, name, fields }: { id: string; name: string; fields: Field[] | undefined } = $props();
  let refused: { key: string; text: string } | undefined = $state();

  let latest: Field[] = [];
  const shown = $derived((latest = fields ?? latest));

  async function change(key: string, value: string): Promise<boolean> {
    refused = undefined;
    await ruleSets.change(id, key, value).catch((error: unknown) => (refused = { key, text: sentence(error) }));
    return !refused;
  }
</script>

{#snippet refusal(key: string)}
  {#if refused?.key === key}<p class="item error" role="alert">{refused.text}</p>{/if}
{/snippet}

<div class="list">
  <label class="item">
    Name
    <input class="grow" value={name} onchange={({ currentTarget }) => change('name', currentTarget.value)} />
  </label>
  {@render refusal('name')}
</div>
{#each new Set(shown.map((field) => field.group)) as group (group)}
  <section class="stack">
    <h2>{group}</h2>
    <div class="list">
      {#each shown.filter((field) => field.group === group) as field (field.key)}
        <RuleField {field} onchange={(value) => change(field.key, value)} />
        {@render refusal(field.key)}
      {/each}
    </div>
  </section>
{/each}

<style>
  input {
    padding: 0 10px !important;
  }
</style>

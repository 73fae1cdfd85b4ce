<!-- Each change is saved at once, unless the engine refuses it. -->
<script lang="ts">
  import type { Field } from '../engine/types';
  import { type RuleSet, ruleSets } from '../state/rule-sets.svelte';
  import RuleField from './RuleField.svelte';
  import TypedField from './TypedField.svelte';

  /** `fields` are missing for a moment after each change. */
  let { set, fields }: { set: RuleSet; fields: Field[] | undefined } = $props();

  let latest: Field[] = [];
  const shown = $derived((latest = fields ?? latest));
  /** A change may end after the form has closed, when its properties are gone. */
  // svelte-ignore state_referenced_locally (the screen is made anew for each set)
  const opened = set;
  const changeOf = (key: string) => (value: string) => ruleSets.set(opened, key, value);
</script>

<div class="list">
  <TypedField
    label="Name"
    value={set.name}
    attributes={{ class: 'grow', autocomplete: 'off' }}
    remedy="the rules need a name"
    onchange={changeOf('name')}
  />
</div>
{#each new Set(shown.map((field) => field.group)) as group (group)}
  <section class="stack">
    <h2>{group}</h2>
    <div class="list">
      {#each shown.filter((field) => field.group === group) as field (field.key)}
        <RuleField {field} onchange={changeOf(field.key)} />
      {/each}
    </div>
  </section>
{/each}

<!--
  The form that edits house rules, in `RuleSetDetails`. The engine supplies the fields. Each change is saved at once,
  unless the engine refuses it.
-->
<script lang="ts">
  import type { Field } from '../engine/types';
  import { type RuleSet, ruleSets } from '../state/rule-sets.svelte';
  import RuleField from './RuleField.svelte';
  import TypedField from './TypedField.svelte';

  let { set, fields }: { set: RuleSet; fields: Field[] | undefined } = $props();

  /** `fields` is `undefined` for a moment after each change, so the form keeps showing the last ones. */
  let lastFields: Field[] = [];
  const shown = $derived.by(() => {
    lastFields = fields ?? lastFields;
    return lastFields;
  });
  /** A change may finish after the form has closed and its props are gone, so this keeps the set. */
  // svelte-ignore state_referenced_locally (the screen is created again for each set)
  const editedSet = set;
  const setterFor = (key: string) => (value: string) => ruleSets.setValue(editedSet, key, value);
</script>

<div class="list">
  <TypedField
    label="Name"
    value={set.name}
    attributes={{ class: 'grow', autocomplete: 'off' }}
    invalidMessage="the rules need a name"
    onchange={setterFor('name')}
  />
</div>
{#each new Set(shown.map((field) => field.group)) as group (group)}
  <section class="stack">
    <h2>{group}</h2>
    <div class="list">
      {#each shown.filter((field) => field.group === group) as field (field.key)}
        <RuleField {field} onchange={setterFor(field.key)} />
      {/each}
    </div>
  </section>
{/each}

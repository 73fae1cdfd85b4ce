<script lang="ts">
  import type { Field } from '../engine/types';
  import { sentence } from '../state/notices.svelte';
  import TypedField from './TypedField.svelte';

  let { field, onchange }: { field: Field; onchange: (value: string) => Promise<void> } = $props();
  let refusal = $state('');
  let refusals = $state(0);

  const { control, label } = $derived(field);

  async function choose(value: string): Promise<void> {
    refusal = '';
    try {
      await onchange(value);
    } catch (error) {
      refusal = sentence(error);
      refusals++;
    }
  }
</script>

{#if control.kind === 'number'}
  {const { least, most, value } = $derived(control)}
  <TypedField
    {label}
    value={String(value)}
    attributes={{ type: 'number', inputmode: 'numeric', min: least, max: most }}
    remedy="use a whole number from {least} to {most}"
    {onchange}
  />
{:else}
  <label class="item">
    <span class="grow">{label}</span>
    <!-- A choice that is refused springs back. -->
    {#key refusals}
      {#if control.kind === 'switch'}
        <input type="checkbox" checked={control.value} onchange={(it) => choose(String(it.currentTarget.checked))} />
      {:else}
        <select value={control.value} onchange={(it) => choose(it.currentTarget.value)}>
          {#each control.options as [value, text] (value)}<option {value}>{text}</option>{/each}
        </select>
      {/if}
    {/key}
  </label>
  {#if refusal}<p class="item error" role="alert">{refusal}</p>{/if}
{/if}

<style>
  select {
    max-width: 58%;
  }

  [type='checkbox'] {
    flex: none;
    width: 24px;
    height: 24px;
  }
</style>

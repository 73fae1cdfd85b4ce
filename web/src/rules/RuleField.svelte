<!--
  One field of `RuleForm`: a number, a checkbox or a drop-down list. If `onchange` rejects a value, the error is shown
  below the field.
-->
<script lang="ts">
  import type { Field } from '../engine/types';
  import { errorSentence } from '../util/format';
  import TypedField from './TypedField.svelte';

  let { field, onchange }: { field: Field; onchange: (value: string) => Promise<void> } = $props();
  let errorText = $state('');
  let errorCount = $state(0);

  const { control, label } = $derived(field);

  async function choose(value: string): Promise<void> {
    errorText = '';
    try {
      await onchange(value);
    } catch (error) {
      errorText = errorSentence(error);
      errorCount++;
    }
  }
</script>

{#if control.kind === 'number'}
  {const { least, most, value } = $derived(control)}
  <TypedField
    {label}
    value={String(value)}
    attributes={{ type: 'number', inputmode: 'numeric', min: least, max: most }}
    invalidMessage="use a whole number from {least} to {most}"
    {onchange}
  />
{:else}
  <label class="item">
    <span class="grow">{label}</span>
    <!-- After an error the control is created again, which resets it to the saved value. -->
    {#key errorCount}
      {#if control.kind === 'switch'}
        <input
          type="checkbox"
          checked={control.value}
          onchange={(event) => choose(String(event.currentTarget.checked))}
        />
      {:else}
        <select value={control.value} onchange={(event) => choose(event.currentTarget.value)}>
          {#each control.options as [value, text] (value)}<option {value}>{text}</option>{/each}
        </select>
      {/if}
    {/key}
  </label>
  {#if errorText}<p class="item error" role="alert">{errorText}</p>{/if}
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

<script lang="ts">
  import type { Field } from '../engine/types';
  import { sentence } from '../state/notices.svelte';

  let { field, onchange }: { field: Field; onchange: (value: string) => Promise<void> } = $props();
  let refusal = $state('');
  let refusals = $state(0);

  const { control, label } = $derived(field);

  function refuse(cause: unknown): void {
    [refusal, refusals] = [sentence(cause), refusals + 1];
  }

  function change(value: string): Promise<void> {
    refusal = '';
    return onchange(value).catch(refuse);
  }

  function changeNumber({ validity, min, max, valueAsNumber }: HTMLInputElement): unknown {
    return validity.valid ? change(String(valueAsNumber)) : refuse(`use a whole number from ${min} to ${max}`);
  }
</script>

<label class="item">
  <span class="grow">{label}</span>
  {#if control.kind === 'number'}
    {const { least, most, value } = $derived(control)}
    <input
      type="number"
      inputmode="numeric"
      min={least}
      max={most}
      required
      {value}
      oninput={() => (refusal = '')}
      onchange={(it) => changeNumber(it.currentTarget)}
    />
  {:else}
    <!-- A choice that is refused springs back, while a number stays to be corrected. -->
    {#key refusals}
      {#if control.kind === 'switch'}
        <input type="checkbox" checked={control.value} onchange={(it) => change(String(it.currentTarget.checked))} />
      {:else}
        <select value={control.value} onchange={(it) => change(it.currentTarget.value)}>
          {#each control.options as [value, text] (value)}<option {value}>{text}</option>{/each}
        </select>
      {/if}
    {/key}
  {/if}
</label>
{#if refusal}<p class="item error" role="alert">{refusal}</p>{/if}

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

<script lang="ts">
  import type { Field } from '../engine/types';

  /** `onchange` tells whether the value was taken. */
  let { field, onchange }: { field: Field; onchange: (value: string) => Promise<boolean> } = $props();
  let refusals = $state(0);

  const { control, label } = $derived(field);

  async function change(value: string): Promise<void> {
    if (!(await onchange(value))) refusals++;
  }
</script>

<label class="item">
  <span class="grow">{label}</span>
  <!-- After a refusal it shows the value in force again. -->
  {#key refusals}
    {#if control.kind === 'number'}
      {const { least, most, value } = $derived(control)}
      <input
        type="number"
        inputmode="numeric"
        min={least}
        max={most}
        {value}
        onchange={(it) => change(it.currentTarget.value)}
      />
    {:else if control.kind === 'switch'}
      <input type="checkbox" checked={control.value} onchange={(it) => change(String(it.currentTarget.checked))} />
    {:else}
      <select value={control.value} onchange={(it) => change(it.currentTarget.value)}>
        {#each control.options as [value, text] (value)}<option {value}>{text}</option>{/each}
      </select>
    {/if}
  {/key}
</label>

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

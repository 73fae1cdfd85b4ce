<!-- A row of buttons of which exactly one is pressed. Bind `value` to the value of the chosen option. -->
<script lang="ts" generics="T">
  interface Props {
    label: string;
    options: { value: T; label: string }[];
    value: T;
  }

  let { label, options, value = $bindable() }: Props = $props();
</script>

<div class="no-print" role="group" aria-label={label}>
  {#each options as option (option.value)}
    <button
      type="button"
      class="truncated"
      aria-pressed={option.value === value}
      onclick={() => (value = option.value)}
    >
      {option.label}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }

  button {
    flex: 1 1 auto;
    min-width: var(--tap-size);
    height: var(--tap-size);
    padding: 0 10px;
    border-radius: var(--radius);
    color: var(--text-muted);
    font-weight: 600;
  }

  [aria-pressed='true'] {
    background: var(--accent);
    color: var(--on-accent);
  }
</style>

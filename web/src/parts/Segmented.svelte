<script lang="ts" generics="T">
  interface Props {
    label: string;
    options: (readonly [value: T, name: string])[];
    value: T;
  }

  let { label, options, value = $bindable() }: Props = $props();
</script>

<div class="unprinted" role="group" aria-label={label}>
  {#each options as [option, name] (option)}
    <button type="button" class="clipped" aria-pressed={option === value} onclick={() => (value = option)}>
      {name}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    border-radius: var(--round);
    background: var(--sunk);
  }

  button {
    flex: 1 1 auto;
    min-width: var(--target);
    height: var(--target);
    padding: 0 10px;
    border-radius: var(--round);
    color: var(--soft);
    font-weight: 600;
  }

  [aria-pressed='true'] {
    background: var(--accent);
    color: var(--on-accent);
  }
</style>

<!-- A small row of dice that cannot be tapped, for use in a button or a list. -->
<script lang="ts">
  import Die from './Die.svelte';

  let { faces }: { faces: number[] } = $props();
</script>

<span role="img" aria-label={faces.join(' ')}>
  {#each faces as face, index (index)}<Die {face} />{/each}
</span>

<style>
  span {
    display: flex;
    gap: calc(var(--die-size, 24px) / 12);
    max-width: 100%;
  }

  span > :global(svg) {
    flex-shrink: 1;
  }
</style>

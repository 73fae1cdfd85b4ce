<!-- The heading of a sub-screen, with a link back to its parent screen. -->
<script lang="ts">
  import Icon from './Icon.svelte';

  /** `back` is the path of the parent screen. */
  let { text, back }: { text: string; back: string } = $props();
</script>

<header class="row">
  <a class="button bare no-print" href="#/{back}" aria-label="Back to {back}"><Icon name="back" /></a>
  <h1>{text}</h1>
</header>

<style>
  header {
    gap: 0;
    margin: -6px 0 -6px -12px;
  }
</style>

<!-- A person by name, or a bot by kind. -->
<script lang="ts">
  import { KINDS } from './options';

  let { label, name = $bindable(), kind = $bindable() }: { label: string; name: string; kind: string } = $props();
</script>

<input class="grow" aria-label={label} placeholder={kind ? 'Bot' : 'Name'} autocomplete="off" bind:value={name} />
<select aria-label="{label} is a" bind:value={kind}>
  {#each KINDS as [value, text] (value)}<option {value}>{text}</option>{/each}
  {#if KINDS.every(([value]) => value !== kind)}<option>{kind}</option>{/if}
</select>

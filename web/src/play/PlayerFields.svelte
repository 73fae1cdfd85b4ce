<!--
  The two fields that describe a player: a name, and whether it is a person or a kind of bot. `kind` is empty for a
  person. `NewGameDialog` and `MenuDialog` use it.
-->
<script lang="ts">
  import { PLAYER_KINDS } from './options';

  let { label, name = $bindable(), kind = $bindable() }: { label: string; name: string; kind: string } = $props();
</script>

<input class="grow" aria-label={label} placeholder={kind ? 'Bot' : 'Name'} autocomplete="off" bind:value={name} />
<select aria-label="{label} is a" bind:value={kind}>
  {#each PLAYER_KINDS as option (option.value)}<option value={option.value}>{option.label}</option>{/each}
  {#if PLAYER_KINDS.every(({ value }) => value !== kind)}<option>{kind}</option>{/if}
</select>

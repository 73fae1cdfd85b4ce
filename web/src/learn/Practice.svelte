<!-- Chooses what to practise. -->
<script lang="ts">
  import { freshSeed } from '../engine/ask';
  import type { Request } from '../engine/types';
  import Icon from '../parts/Icon.svelte';
  import { count } from '../parts/format';
  import { games } from '../state/games.svelte';
  import type { RuleSet } from '../state/rule-sets.svelte';
  import Drill from './Drill.svelte';

  let { set }: { set: RuleSet } = $props();
  let request: Request<'practice'> | undefined = $state.raw();
  let theme: Request<'practice'>['theme'] = $state(null);

  const THEMES: Record<NonNullable<typeof theme>, string> = {
    straights: 'Straights',
    'full-house': 'Full House',
    alike: 'Dice alike',
    upper: 'The upper section',
    chance: 'Chance',
    zeros: 'Zeros',
    spins: 'Spins, in Slots',
  };
  const records = $derived(games.recent((game) => game.summary.rules === set.name));
</script>

<label class="row picker">
  <span class="grow">Theme</span>
  <select bind:value={theme}>
    <option value={null}>Anything</option>
    {#each Object.entries(THEMES) as [value, name] (value)}<option {value}>{name}</option>{/each}
  </select>
</label>
<div class="list">
  <button class="item" onclick={() => (request = { ...set.stated, theme, seed: freshSeed() })}>
    <span class="grow"><b>Common mistakes</b><small>Positions where the tempting move is not the best</small></span>
    <Icon name="next" />
  </button>
  <button class="item" disabled={records.length === 0} onclick={() => (request = { records, theme })}>
    <span class="grow">
      <b>Your own mistakes</b>
      <small>
        {records.length > 0
          ? `From your latest ${count(records.length, 'game')}, the costliest first`
          : 'Play a game under these rules first'}
      </small>
    </span>
    {#if records.length > 0}<Icon name="next" />{/if}
  </button>
</div>

{#if request}<Drill {request} onclose={() => (request = undefined)} />{/if}

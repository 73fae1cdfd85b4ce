<!--
  The part of the learn screen in which the user chooses a theme, and either common mistakes or their own. It then opens
  a `Drill`.
-->
<script lang="ts">
  import Icon from '../components/Icon.svelte';
  import { randomSeed } from '../engine/ask';
  import type { Request } from '../engine/types';
  import { GameIndex, latestRecords } from '../state/game-index.svelte';
  import { type RuleSet, ruleSets } from '../state/rule-sets.svelte';
  import { savedGames } from '../state/saved-games.svelte';
  import { pluralize } from '../util/format';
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
  const index = new GameIndex(() => savedGames.begun);
  const played = $derived(index.games.filter((game) => game.rules_key === ruleSets.rulesKeyOf(set)));
  const gamesOf = (name: string | undefined) => played.filter((game) => game.people.some((person) => person === name));
  /** The people who have played under these rules, with the most frequent player first. */
  const people = $derived(
    [...new Set(played.flatMap((game) => game.people))].sort((a, b) => gamesOf(b).length - gamesOf(a).length),
  );
  let chosenPlayer: string | undefined = $state();
  const player = $derived(chosenPlayer ?? people[0]);
  const records = $derived(latestRecords(gamesOf(player)));
</script>

<label class="row picker">
  <span class="grow">Theme</span>
  <select bind:value={theme}>
    <option value={null}>Anything</option>
    {#each Object.entries(THEMES) as [value, name] (value)}<option {value}>{name}</option>{/each}
  </select>
</label>
{#if people.length > 1}
  <label class="row picker">
    <span class="grow">You are</span>
    <select bind:value={() => player, (name) => (chosenPlayer = name)}>
      {#each people as name (name)}<option value={name}>{name}</option>{/each}
    </select>
  </label>
{/if}
<div class="list">
  <button class="item" onclick={() => (request = { ...set.stated, theme, seed: randomSeed() })}>
    <span class="grow"><b>Common mistakes</b><small>Positions where the tempting move is not the best</small></span>
    <Icon name="next" />
  </button>
  <button class="item" disabled={records.length === 0} onclick={() => (request = { records, player, theme })}>
    <span class="grow">
      <b>Your own mistakes</b>
      <small>
        {records.length > 0
          ? `From ${pluralize(records.length, 'recent game')}${people.length > 1 ? ` of ${player}’s` : ''}, the costliest first`
          : 'Play a game under these rules first'}
      </small>
    </span>
    {#if records.length > 0}<Icon name="next" />{/if}
  </button>
</div>

{#if request}<Drill {request} onclose={() => (request = undefined)} />{/if}

<!-- Sets up a game. It begins from the game in hand, unless `rules` names a set. -->
<script lang="ts">
  import { freshSeed } from '../engine/ask';
  import Form from '../parts/Form.svelte';
  import Icon from '../parts/Icon.svelte';
  import RulesPicker from '../parts/RulesPicker.svelte';
  import Segmented from '../parts/Segmented.svelte';
  import Sheet from '../parts/Sheet.svelte';
  import { route } from '../state/route.svelte';
  import { ruleSets } from '../state/rule-sets.svelte';
  import { table } from '../state/table.svelte';
  import Entrant from './Entrant.svelte';
  import { COACHES } from './options';

  let { rules, onclose }: { rules?: string; onclose: () => void } = $props();

  const last = table.view;
  const alike = $derived(ruleSets.all.filter((set) => last && ruleSets.keyOf(set) === last.rules_key));
  const known = $derived(alike.find((set) => set.name === last?.rules) ?? alike[0]);
  // The rules of the last game may have been changed since, or have come in a file or a link.
  const sets = $derived([
    ...(last && !known ? [{ id: '', name: `${last.rules}, as last played`, stated: last.stated_rules }] : []),
    ...ruleSets.all,
  ]);
  const seats = $state(last?.players.map(({ name, bot }) => ({ name, kind: bot ?? '' })) ?? [{ name: '', kind: '' }]);
  let chosen: string | undefined = $state();
  const id = $derived(chosen ?? rules ?? known?.id ?? sets[0]?.id ?? '');
  let rollsDice = $state(last?.rolls_dice ?? false);
  let coach = $state(last?.coach ?? 'advise');

  async function start(): Promise<void> {
    const unnamed = (kind: string, seat: number): string => `${kind ? 'Bot' : 'Player'}${seat + 1}`;
    const named = seats.map(({ name, kind }, seat) => ({ name: name.trim() || unnamed(kind, seat), kind }));
    await table.start({
      ...sets.find((set) => set.id === id)?.stated,
      players: seats.length > 1 || seats[0]?.name.trim() ? named.map(({ name }) => `person:${name}`) : [],
      bots: named.flatMap(({ name, kind }) => (kind ? [`${name}=${kind}`] : [])),
      ...(rollsDice && { seed: freshSeed(), bot_seed: null }),
      coach,
    });
    onclose();
    if (route.path[0] === 'play') route.replace(`play/${table.id}`);
    else route.go(`play/${table.id}`);
  }
</script>

<Sheet title="New game" ignoresBackdrop {onclose}>
  <Form onsubmit={start}>
    {#each seats as seat, place (seat)}
      <div class="row">
        <Entrant label="Player {place + 1}" bind:name={seat.name} bind:kind={seat.kind} />
        {#if seats.length > 1}
          <button
            type="button"
            class="button bare"
            aria-label="Remove player {place + 1}"
            onclick={() => seats.splice(place, 1)}
          >
            <Icon name="close" />
          </button>
        {/if}
      </div>
    {/each}
    <button type="button" class="button" onclick={() => seats.push({ name: '', kind: '' })}>Add a player</button>
    <RulesPicker {sets} bind:id={() => id, (picked) => (chosen = picked)} />
    <p class="note">{ruleSets.all.find((set) => set.id === id)?.description}</p>
    <Segmented
      label="Dice"
      options={[
        [false, 'Our own dice'],
        [true, 'Roll for us'],
      ]}
      bind:value={rollsDice}
    />
    <h3>The coach</h3>
    <Segmented label="The coach" options={COACHES} bind:value={coach} />
    <button class="button primary">Start</button>
  </Form>
</Sheet>

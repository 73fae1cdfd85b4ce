<!--
  The dialog that sets up and starts a game. Its fields start from the current game's settings. The rules screen passes
  `rules`, the id of a rule set, to select that set instead.
-->
<script lang="ts">
  import Dialog from '../components/Dialog.svelte';
  import Form from '../components/Form.svelte';
  import Icon from '../components/Icon.svelte';
  import RulesPicker from '../components/RulesPicker.svelte';
  import SegmentedControl from '../components/SegmentedControl.svelte';
  import { randomSeed } from '../engine/ask';
  import { currentGame } from '../state/current-game.svelte';
  import { route } from '../state/route.svelte';
  import { ruleSets } from '../state/rule-sets.svelte';
  import PlayerFields from './PlayerFields.svelte';
  import { COACH_MODES } from './options';

  let { rules, onclose }: { rules?: string; onclose: () => void } = $props();

  // The form waits for this. Otherwise it would show the wrong rules at first, and its buttons would then move.
  const setsLoaded = ruleSets.loadAll();
  const lastGame = currentGame.view;
  const equivalentSets = $derived(
    ruleSets.all.filter((set) => lastGame && ruleSets.rulesKeyOf(set) === lastGame.rules_key),
  );
  const lastSet = $derived(equivalentSets.find((set) => set.name === lastGame?.rules) ?? equivalentSets[0]);
  // The last game's rules may match no saved set: they were changed since, or came in a file or a link.
  const sets = $derived.by(() => {
    if (!lastGame || lastSet) return ruleSets.all;
    const asLastPlayed = { id: '', name: `${lastGame.rules}, as last played`, stated: lastGame.stated_rules };
    return [asLastPlayed, ...ruleSets.all];
  });
  const seats = $state(
    lastGame?.players.map(({ name, bot }) => ({ name, kind: bot ?? '' })) ?? [{ name: '', kind: '' }],
  );
  let chosenId: string | undefined = $state();
  const id = $derived(chosenId ?? rules ?? lastSet?.id ?? sets[0]?.id ?? '');
  let rollsDice = $state(lastGame?.rolls_dice ?? false);
  let coach = $state(lastGame?.coach ?? 'advise');

  async function start(): Promise<void> {
    const defaultName = (kind: string, seat: number): string => `${kind ? 'Bot' : 'Player'}${seat + 1}`;
    const named = seats.map(({ name, kind }, seat) => ({ name: name.trim() || defaultName(kind, seat), kind }));
    const isUnnamedSolo = seats.length <= 1 && !seats[0]?.name.trim();
    await currentGame.start({
      ...sets.find((set) => set.id === id)?.stated,
      players: isUnnamedSolo ? [] : named.map(({ name }) => `person:${name}`),
      bots: named.filter(({ kind }) => kind).map(({ name, kind }) => `${name}=${kind}`),
      ...(rollsDice && { seed: randomSeed(), bot_seed: null }),
      coach,
    });
    onclose();
    if (route.path[0] === 'play') route.replace(`play/${currentGame.id}`);
    else route.go(`play/${currentGame.id}`);
  }
</script>

<Dialog title="New game" ignoresBackdrop {onclose}>
  {#await setsLoaded}<p class="pending note">Loading the rules…</p>{:then}
    <Form onsubmit={start}>
      {#each seats as seat, index (seat)}
        <div class="row">
          <PlayerFields label="Player {index + 1}" bind:name={seat.name} bind:kind={seat.kind} />
          {#if seats.length > 1}
            <button
              type="button"
              class="button bare"
              aria-label="Remove player {index + 1}"
              onclick={() => seats.splice(index, 1)}
            >
              <Icon name="close" />
            </button>
          {/if}
        </div>
      {/each}
      <button type="button" class="button" onclick={() => seats.push({ name: '', kind: '' })}>Add a player</button>
      <RulesPicker {sets} bind:id={() => id, (selected) => (chosenId = selected)} />
      <p class="note">{ruleSets.all.find((set) => set.id === id)?.description}</p>
      <SegmentedControl
        label="Dice"
        options={[
          { value: false, label: 'Our own dice' },
          { value: true, label: 'Roll for us' },
        ]}
        bind:value={rollsDice}
      />
      <h3>The coach</h3>
      <SegmentedControl label="The coach" options={COACH_MODES} bind:value={coach} />
      <button class="button primary">Start</button>
    </Form>
  {/await}
</Dialog>

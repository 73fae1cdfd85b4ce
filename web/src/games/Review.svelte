<!--
  The review of one game or of several, one player at a time. `GameReview` and `Habits` pass it the records. A brief
  report is shown first, and the parts that need a forward pass are added when the full report comes.
-->
<script lang="ts">
  import QueryStatus from '../components/QueryStatus.svelte';
  import SegmentedControl from '../components/SegmentedControl.svelte';
  import { Query } from '../engine/query.svelte';
  import { queues } from '../engine/worker-queue';
  import AgainstPar from './AgainstPar.svelte';
  import LuckAndSkill from './LuckAndSkill.svelte';
  import Mistakes from './Mistakes.svelte';

  let { records }: { records: string[] } = $props();
  let chosenIndex = $state(0);

  const brief = new Query('review', () => ({ records, brief: true }), queues.light, { task: 'review' });
  const full = new Query('review', () => brief.reply && { records }, queues.light, { task: 'review' });
  const everyone = $derived((full.reply ?? brief.reply)?.players ?? []);
  const players = $derived(everyone.filter((player) => records.length === 1 || !player.is_bot));
  const report = $derived(players[chosenIndex] ?? players[0]);
</script>

<QueryStatus query={brief} label="Grading the moves" />
{#if players.length > 1}
  <SegmentedControl
    label="Player"
    options={players.map(({ name }, index) => ({ value: index, label: name }))}
    bind:value={chosenIndex}
  />
{/if}
{#if report}
  <LuckAndSkill {report} />
  {#if report.beats_bytes && report.beats_bytes <= queues.heavy.maxMemory}
    <div class="row">
      <p class="grow note">Ranking this score among best-played games takes much memory, once.</p>
      <button class="button" onclick={() => full.allowMemory()}>Rank it</button>
    </div>
  {/if}
  <Mistakes {report} />
  {#if full.error}<p class="note">The boxes are not set against par. {full.error}</p>{:else}
    <QueryStatus query={full} label="Setting the boxes against par" />{/if}
  {#if report.boxes.length > 0}<AgainstPar boxes={report.boxes} />{/if}
{/if}

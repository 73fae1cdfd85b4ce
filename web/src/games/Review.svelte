<!-- The review of one game or of several, one player at a time. What needs the opening book fills in later. -->
<script lang="ts">
  import { lanes } from '../engine/lane';
  import { Question } from '../engine/question.svelte';
  import Pending from '../parts/Pending.svelte';
  import Segmented from '../parts/Segmented.svelte';
  import AgainstPar from './AgainstPar.svelte';
  import LuckAndSkill from './LuckAndSkill.svelte';
  import Slips from './Slips.svelte';

  let { records }: { records: string[] } = $props();
  let chosen = $state(0);

  const brief = new Question('report', () => ({ records, brief: true }), lanes.light, { task: 'review' });
  const full = new Question('report', () => brief.reply && { records }, lanes.light, { task: 'review' });
  const everyone = $derived((full.reply ?? brief.reply)?.players ?? []);
  const players = $derived(everyone.filter((it) => records.length === 1 || !it.is_bot));
  const report = $derived(players[chosen] ?? players[0]);
</script>

<Pending question={brief} label="Grading the moves" />
{#if players.length > 1}
  <Segmented label="Player" options={players.map(({ name }, place) => [place, name] as const)} bind:value={chosen} />
{/if}
{#if report}
  <LuckAndSkill {report} />
  {#if report.beats_bytes && report.beats_bytes <= lanes.heavy.maxMemory}
    <div class="row">
      <p class="grow note">Ranking this score among best-played games takes much memory, once.</p>
      <button class="button" onclick={() => full.allowMemory()}>Rank it</button>
    </div>
  {/if}
  <Slips {report} />
  {#if full.error}<p class="note">The boxes are not set against par. {full.error}</p>{:else}
    <Pending question={full} label="Setting the boxes against par" />{/if}
  {#if report.boxes.length > 0}<AgainstPar boxes={report.boxes} />{/if}
{/if}

<!-- Sets a final score to reach or to beat, or ends the goal. -->
<script lang="ts">
  import Form from '../parts/Form.svelte';
  import { HIGHEST_TARGET } from '../state/games.svelte';
  import { table } from '../state/table.svelte';

  let { goal, isShared, onclose }: { goal: number | null; isShared: boolean; onclose: () => void } = $props();
  let score: number | null = $state(null);

  async function enter(typed: string): Promise<void> {
    if (typed !== String(goal)) await table.setGoal(typed);
    onclose();
  }
</script>

<Form onsubmit={(way) => enter(way === 'beat' ? `beat ${score}` : String(score))}>
  <h3>
    Goal{goal === null ? '' : `: ${goal} or more`}
    <small>A final score{isShared ? ' for every player' : ''}. A draw reaches it, but does not beat it.</small>
  </h3>
  <div class="row wrap">
    <input
      aria-label="Goal"
      type="number"
      inputmode="numeric"
      min="1"
      max={HIGHEST_TARGET}
      required
      bind:value={score}
    />
    <button class="button" value="reach">Reach it</button>
    <button class="button" value="beat">Beat it</button>
    {#if goal !== null}<button class="button" type="button" onclick={() => enter('none')}>No goal</button>{/if}
  </div>
</Form>

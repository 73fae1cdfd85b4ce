<!-- The part of the menu that sets a goal, which is a final score to reach or to beat, or removes the goal. -->
<script lang="ts">
  import Form from '../components/Form.svelte';
  import { currentGame } from '../state/current-game.svelte';
  import { MAX_GOAL } from '../state/saved-games.svelte';

  let { goal, isShared, onclose }: { goal: number | null; isShared: boolean; onclose: () => void } = $props();
  let score: number | null = $state(null);

  async function setGoal(newGoal: string): Promise<void> {
    if (newGoal !== String(goal)) await currentGame.setGoal(newGoal);
    onclose();
  }
</script>

<Form onsubmit={(button) => setGoal(button === 'beat' ? `beat ${score}` : String(score))}>
  <h3>
    Goal{goal === null ? '' : `: ${goal} or more`}
    <small>A final score{isShared ? ' for every player' : ''}. A draw reaches it, but does not beat it.</small>
  </h3>
  <div class="row wrap">
    <input aria-label="Goal" type="number" inputmode="numeric" min="1" max={MAX_GOAL} required bind:value={score} />
    <button class="button" value="reach">Reach it</button>
    <button class="button" value="beat">Beat it</button>
    {#if goal !== null}<button class="button" type="button" onclick={() => setGoal('none')}>No goal</button>{/if}
  </div>
</Form>

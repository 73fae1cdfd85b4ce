<script lang="ts">
  import Puzzle from '../board/Puzzle.svelte';
  import { lanes } from '../engine/lane';
  import { Question } from '../engine/question.svelte';
  import type { Request } from '../engine/types';
  import Pending from '../parts/Pending.svelte';
  import Sheet from '../parts/Sheet.svelte';
  import { guard } from '../parts/guard';

  let { request, onclose }: { request: Request<'practice'>; onclose: () => void } = $props();
  let done = $state(0);
  /** For each position, whether the first answer was good. */
  const firsts: boolean[] = $state([]);

  const drill = new Question('practice', () => request, lanes.light);
  const puzzles = $derived(drill.reply?.puzzles ?? []);
  const puzzle = $derived(puzzles[done]);
</script>

<Sheet title={puzzle ? `Position ${done + 1} of ${puzzles.length}` : 'Practice'} ignoresBackdrop {onclose}>
  <Pending question={drill} label="Finding positions" />
  {#if puzzle}
    {#key puzzle}
      <Puzzle position={puzzle.question} onanswer={(isGood) => (firsts[done] ??= isGood)}>
        <button class="button primary grow" onclick={() => done++}>Next</button>
      </Puzzle>
    {/key}
  {:else if drill.reply}
    <p role="status">
      {done > 0
        ? `${firsts.filter(Boolean).length} of ${done} right at the first try.`
        : 'There is no such mistake to practise.'}
    </p>
    <button class="button primary" onclick={onclose} {@attach guard}>Done</button>
  {/if}
</Sheet>

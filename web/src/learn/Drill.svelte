<!--
  A dialog that runs a practice drill. It shows the positions for `request` one at a time as puzzles, and then the
  number that were right at the first try. `Practice` opens it.
-->
<script lang="ts">
  import Puzzle from '../board/Puzzle.svelte';
  import Dialog from '../components/Dialog.svelte';
  import QueryStatus from '../components/QueryStatus.svelte';
  import { ignoreDoubleTap } from '../components/double-tap';
  import { Query } from '../engine/query.svelte';
  import type { Request } from '../engine/types';
  import { queues } from '../engine/worker-queue';

  let { request, onclose }: { request: Request<'practice'>; onclose: () => void } = $props();
  let doneCount = $state(0);
  /** For each position, whether the first answer was good. */
  const firstAnswers: boolean[] = $state([]);

  const drill = new Query('practice', () => request, queues.light);
  const puzzles = $derived(drill.reply?.puzzles ?? []);
  const puzzle = $derived(puzzles[doneCount]);
</script>

<Dialog title={puzzle ? `Position ${doneCount + 1} of ${puzzles.length}` : 'Practice'} ignoresBackdrop {onclose}>
  <QueryStatus query={drill} label="Finding positions" />
  {#if puzzle}
    {#key puzzle}
      <Puzzle position={puzzle.question} onanswer={(isGood) => (firstAnswers[doneCount] ??= isGood)}>
        <button class="button primary grow" onclick={() => doneCount++}>Next</button>
      </Puzzle>
    {/key}
  {:else if drill.reply}
    <p role="status">
      {doneCount > 0
        ? `${firstAnswers.filter(Boolean).length} of ${doneCount} right at the first try.`
        : 'There is no such mistake to practise.'}
    </p>
    <button class="button primary" onclick={onclose} {@attach ignoreDoubleTap}>Done</button>
  {/if}
</Dialog>

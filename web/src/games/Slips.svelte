<!-- The grades of the moves, and the worst moves and habits, to try again. -->
<script lang="ts">
  import Puzzle from '../board/Puzzle.svelte';
  import type { Report } from '../engine/types';
  import Dice from '../parts/Dice.svelte';
  import Icon from '../parts/Icon.svelte';
  import Sheet from '../parts/Sheet.svelte';
  import { capital } from '../parts/format';

  let { report }: { report: Report } = $props();
  let tried: Report['worst'][number] | undefined = $state.raw();
</script>

{#if report.grades.length > 0}
  <section class="stack">
    <h2>{report.worst.length > 0 ? 'Moves to try again' : 'Every move was the best'}</h2>
    <p class="note">{report.grades.map(([grade, moves]) => `${capital(grade)} ${moves}`).join(' · ')}</p>
    {#if report.worst.length > 0}
      <div class="list">
        {#each report.worst as slip, place (place)}
          <button class="item" onclick={() => (tried = slip)}>
            <span class="grow">
              <span class="row">
                {#if slip.dice}<Dice faces={slip.dice} />{/if}<b>{capital(slip.grade)}</b>
              </span>
              <small>{slip.text}</small>
            </span>
            <Icon name="next" />
          </button>
        {/each}
      </div>
    {/if}
  </section>
{/if}
{#if report.habits.length > 0}
  <section class="stack">
    <h2>Habits</h2>
    <div class="list">
      {#each report.habits as { text, cost, example } (text)}
        <button class="item" onclick={() => (tried = example)}>
          <span class="grow">{capital(text)}<small>{cost}</small></span>
          <Icon name="next" />
        </button>
      {/each}
    </div>
  </section>
{/if}

{#if tried}
  <Sheet title="Try it again" onclose={() => (tried = undefined)}>
    <p class="note">{tried.text}</p>
    <Puzzle position={tried.question} />
  </Sheet>
{/if}

<style>
  small {
    margin-top: 4px;
  }
</style>

<!--
  The part of `Review` that counts a player's moves by grade, and lists the worst mistakes and the habits. A tap on one
  opens its position as a `Puzzle`.
-->
<script lang="ts">
  import Puzzle from '../board/Puzzle.svelte';
  import Dialog from '../components/Dialog.svelte';
  import Dice from '../components/Dice.svelte';
  import Icon from '../components/Icon.svelte';
  import type { Report } from '../engine/types';
  import { capitalize } from '../util/format';

  let { report }: { report: Report } = $props();
  let opened: Report['worst'][number] | undefined = $state.raw();
</script>

{#if report.grades.length > 0}
  <section class="stack">
    <h2>{report.worst.length > 0 ? 'Moves to try again' : 'Every move was the best'}</h2>
    <p class="note">{report.grades.map(([grade, moves]) => `${capitalize(grade)} ${moves}`).join(' · ')}</p>
    {#if report.worst.length > 0}
      <div class="list">
        {#each report.worst as mistake, index (index)}
          <button class="item" onclick={() => (opened = mistake)}>
            <span class="grow">
              <span class="row">
                {#if mistake.dice}<Dice faces={mistake.dice} />{/if}<b>{capitalize(mistake.grade)}</b>
              </span>
              <small>{mistake.text}</small>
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
        <button class="item" onclick={() => (opened = example)}>
          <span class="grow">{capitalize(text)}<small>{cost}</small></span>
          <Icon name="next" />
        </button>
      {/each}
    </div>
  </section>
{/if}

{#if opened}
  <Dialog title="Try it again" onclose={() => (opened = undefined)}>
    <p class="note">{opened.text}</p>
    <Puzzle position={opened.question} />
  </Dialog>
{/if}

<style>
  small {
    margin-top: 4px;
  }
</style>

<!-- Under the thumb: what the turn waits for, and the keys that give it. -->
<script lang="ts">
  import MovePicker from '../board/MovePicker.svelte';
  import type { Pick } from '../board/pick.svelte';
  import type { Card, Move, Turn } from '../engine/types';
  import Sheet from '../parts/Sheet.svelte';
  import { guard } from '../parts/guard';
  import { table } from '../state/table.svelte';
  import Keypad from './Keypad.svelte';
  import Prompt from './Prompt.svelte';
  import WhySheet from './WhySheet.svelte';
  import type { Coaching } from './coaching.svelte';

  let { turn, card, pick, coaching }: { turn: Turn; card: Card; pick: Pick; coaching: Coaching } = $props();
  let isAskingWhy = $state(false);
  let doubted: { turn: Turn; move: Move; objection: string } | undefined = $state.raw();

  async function make(move: Move): Promise<void> {
    const seen = turn;
    const objection = await coaching.objection(move);
    if (seen !== turn) return;
    if (objection) doubted = { turn, move, objection };
    else await table.enter(move.action);
  }

  function onkeydown(event: KeyboardEvent): unknown {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector('dialog')) return;
    const focused = document.activeElement;
    if (/^[1-6]$/.test(event.key)) {
      event.preventDefault();
      if (focused instanceof HTMLElement) focused.blur();
      return turn.awaited === 'move' ? pick.type(Number(event.key)) : table.tap(Number(event.key));
    }
    if (event.key === 'Backspace') return table.undo();
    if (event.key !== 'Enter' || focused !== document.body) return;
    return pick.move ? make(pick.move) : turn.spins[0] && table.enter(turn.spins[0].input);
  }
</script>

<svelte:window {onkeydown} />

<section class="felt" aria-label="Your turn">
  <Prompt {turn} {coaching} onwhy={() => (isAskingWhy = true)} />
  {#key turn}
    <div class="keys" {@attach guard}>
      {#if turn.awaited === 'move'}
        <MovePicker {turn} {card} {pick} ranking={coaching.ranking} onmove={make} />
      {:else}
        <Keypad {turn} />
      {/if}
    </div>
  {/key}
</section>

{#if isAskingWhy}<WhySheet {turn} {pick} {coaching} onclose={() => (isAskingWhy = false)} />{/if}
{#if doubted?.turn === turn}
  {const { move, objection } = $derived(doubted)}
  <Sheet title="Are you sure?" onclose={() => (doubted = undefined)}>
    <p>{objection}</p>
    <div class="row">
      <button class="button grow" onclick={() => table.enter(move.action)}>Play it anyway</button>
      <button class="button primary grow" onclick={() => (doubted = undefined)}>Choose again</button>
    </div>
  </Sheet>
{/if}

<style>
  section {
    flex: none;
    grid-area: dock;
    justify-content: space-evenly;
    gap: 2px;
    padding: 7px 10px;
  }

  /* It is as tall for dice as for a move, so that nothing jumps. */
  .keys {
    display: flex;
    flex-direction: column;
    gap: 8px;
    height: calc(var(--tray-die, 50px) + 2 * var(--key, 58px) + 22px);
  }
</style>

<!-- Under the thumb: what the turn waits for, and the keys that give it. -->
<script lang="ts">
  import MovePicker from '../board/MovePicker.svelte';
  import type { Pick } from '../board/pick.svelte';
  import type { Card, Move, Turn, Verdict } from '../engine/types';
  import Sheet from '../parts/Sheet.svelte';
  import { guard } from '../parts/guard';
  import { table } from '../state/table.svelte';
  import Keypad from './Keypad.svelte';
  import Prompt from './Prompt.svelte';
  import RollPicker from './RollPicker.svelte';
  import WhySheet from './WhySheet.svelte';
  import type { Coaching } from './coaching.svelte';

  interface Props {
    turn: Turn;
    /** The bot whose turn it is, if it is one's. */
    bot: string | null;
    card: Card;
    pick: Pick;
    coaching: Coaching;
  }

  let { turn, bot, card, pick, coaching }: Props = $props();
  let isAskingWhy = $state(false);
  /** A move that waits for an answer to the coach. */
  let doubted: { turn: Turn; move: Move; verdict: Verdict } | undefined = $state.raw();

  async function make(move: Move): Promise<void> {
    const seen = turn;
    const verdict = await coaching.doubt(move);
    if (seen !== turn) return;
    if (verdict) doubted = { turn, move, verdict };
    else await table.play(move.action);
  }

  async function answerFinalDice(move: Move, areFinal: boolean): Promise<void> {
    doubted = undefined;
    await table.enter(`final-dice ${areFinal ? 'yes' : 'no'}`);
    await make(move);
  }

  function onkeydown(event: KeyboardEvent): unknown {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector('dialog')) return;
    const focused = document.activeElement;
    if (/^[1-6]$/.test(event.key)) {
      event.preventDefault();
      if (focused instanceof HTMLElement) focused.blur();
      return turn.awaited === 'move' && !bot ? pick.type(Number(event.key)) : table.tap(Number(event.key));
    }
    if (event.key === 'Backspace') return table.undo();
    if (event.key !== 'Enter' || bot || focused !== document.body) return;
    return pick.move ? make(pick.move) : turn.spins[0] && table.play(turn.spins[0].input);
  }
</script>

<svelte:window {onkeydown} />

<section class="felt" aria-label="Your turn">
  <Prompt {turn} {bot} {coaching} onwhy={() => (isAskingWhy = true)} />
  {#key turn}
    <div class="keys" {@attach guard}>
      {#if bot}
        <p class="waiting note">Meanwhile you can correct a box, undo, or use the menu.</p>
      {:else if turn.awaited === 'move'}
        <MovePicker {turn} {card} {pick} ranking={coaching.ranking} onmove={make}>
          {#if turn.rolls.some(Boolean)}<RollPicker {turn} isShort />{/if}
        </MovePicker>
      {:else}
        <Keypad {turn} />
      {/if}
    </div>
  {/key}
</section>

{#if isAskingWhy}<WhySheet {turn} {pick} {coaching} onclose={() => (isAskingWhy = false)} />{/if}
{#if doubted?.turn === turn}
  {const { move, verdict } = $derived(doubted)}
  {#if verdict.doubts_first_roll}
    <Sheet title="Were these your final dice?" onclose={() => (doubted = undefined)}>
      <p>
        If you enter only the dice that each turn ends with, this game is graded only for its boxes. You can change your
        answer in the menu.
      </p>
      <div class="row">
        <button class="button grow" onclick={() => answerFinalDice(move, false)}>First roll</button>
        <button class="button primary grow" onclick={() => answerFinalDice(move, true)}>Final dice</button>
      </div>
    </Sheet>
  {:else}
    <Sheet title="Are you sure?" onclose={() => (doubted = undefined)}>
      <p>{verdict.text}</p>
      <div class="row">
        <button class="button grow" onclick={() => table.play(move.action)}>Play it anyway</button>
        <button class="button primary grow" onclick={() => (doubted = undefined)}>Choose again</button>
      </div>
    </Sheet>
  {/if}
{/if}

<style>
  section {
    flex: none;
    grid-area: dock;
    justify-content: space-evenly;
    gap: 2px;
    padding: var(--dock-padding, 7px 10px);
  }

  .waiting {
    margin: auto;
    text-align: center;
  }

  /* It is as tall for dice as for a move, so that nothing jumps. */
  .keys {
    display: flex;
    flex-direction: column;
    gap: var(--keys-gap, 8px);
    height: calc(var(--tray-die, 50px) + 2 * var(--key, 58px) + 2 * var(--keys-gap, 8px) + 6px);
  }
</style>

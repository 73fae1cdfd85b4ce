<!--
  The panel in which the user plays a turn. It shows the prompt, and then the keypad or the move picker, and it handles
  the keyboard. Before it plays a move, it shows any warning or question from the coach. `GameBoard` places it at the
  bottom of a phone's screen.
-->
<script lang="ts">
  import MovePicker from '../board/MovePicker.svelte';
  import type { MoveSelection } from '../board/move-selection.svelte';
  import Dialog from '../components/Dialog.svelte';
  import { ignoreDoubleTap } from '../components/double-tap';
  import type { Card, Move, Turn, Verdict } from '../engine/types';
  import { currentGame } from '../state/current-game.svelte';
  import Keypad from './Keypad.svelte';
  import Prompt from './Prompt.svelte';
  import RollPicker from './RollPicker.svelte';
  import SolveDialog from './SolveDialog.svelte';
  import WhyDialog from './WhyDialog.svelte';
  import type { Coaching } from './coaching.svelte';

  interface Props {
    turn: Turn;
    /** The name of the bot that is playing, or null on a person's turn. */
    bot: string | null;
    card: Card;
    selection: MoveSelection;
    coaching: Coaching;
  }

  let { turn, bot, card, selection, coaching }: Props = $props();
  let isAskingWhy = $state(false);
  let isOfferingSolve = $state(false);
  /** A move that is held back until the user answers the coach's warning or question. */
  let unconfirmed: { turn: Turn; move: Move; verdict: Verdict } | undefined = $state.raw();

  async function playMove(move: Move): Promise<void> {
    const turnBefore = turn;
    const verdict = await coaching.checkMove(move);
    if (turnBefore !== turn) return;
    if (verdict) unconfirmed = { turn, move, verdict };
    else await currentGame.play(move.action);
  }

  async function answerFinalDice(move: Move, areFinal: boolean): Promise<void> {
    unconfirmed = undefined;
    await currentGame.edit(`final-dice ${areFinal ? 'yes' : 'no'}`);
    await playMove(move);
  }

  function onkeydown(event: KeyboardEvent): unknown {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector('dialog')) return;
    const focused = document.activeElement;
    if (/^[1-6]$/.test(event.key)) {
      event.preventDefault();
      if (focused instanceof HTMLElement) focused.blur();
      const face = Number(event.key);
      if (turn.awaited === 'move' && !bot) return selection.typeFace(face);
      return currentGame.enterDie(face);
    }
    if (event.key === 'Backspace') return currentGame.undo();
    if (event.key !== 'Enter' || bot || focused !== document.body) return;
    if (selection.move) return playMove(selection.move);
    if (turn.spins[0]) return currentGame.play(turn.spins[0].input);
  }
</script>

<svelte:window {onkeydown} />

<section class="dice-panel" aria-label="Your turn">
  <Prompt {turn} {bot} {coaching} onwhy={() => (isAskingWhy = true)} onsolve={() => (isOfferingSolve = true)} />
  {#key turn}
    <div class="keys" {@attach ignoreDoubleTap}>
      {#if bot}
        <p class="waiting note">Meanwhile you can correct a box, undo, or use the menu.</p>
      {:else if turn.awaited === 'move'}
        <MovePicker {turn} {card} {selection} ranking={coaching.ranking} onmove={playMove}>
          {#if turn.rolls.some(Boolean)}<RollPicker {turn} isShort />{/if}
        </MovePicker>
      {:else}
        <Keypad {turn} />
      {/if}
    </div>
  {/key}
</section>

{#if isAskingWhy}<WhyDialog {turn} {selection} {coaching} onclose={() => (isAskingWhy = false)} />{/if}
{#if isOfferingSolve && coaching.isPostponed}<SolveDialog {coaching} onclose={() => (isOfferingSolve = false)} />{/if}
{#if unconfirmed?.turn === turn}
  {const { move, verdict } = $derived(unconfirmed)}
  {#if verdict.should_ask_final_dice}
    <Dialog title="Were these your final dice?" onclose={() => (unconfirmed = undefined)}>
      <p>
        If you enter only the dice that each turn ends with, this game is graded only for its boxes. You can change your
        answer in the menu.
      </p>
      <div class="row">
        <button class="button grow" onclick={() => answerFinalDice(move, false)}>First roll</button>
        <button class="button primary grow" onclick={() => answerFinalDice(move, true)}>Final dice</button>
      </div>
    </Dialog>
  {:else}
    <Dialog title="Are you sure?" onclose={() => (unconfirmed = undefined)}>
      <p>{verdict.text}</p>
      <div class="row">
        <button class="button grow" onclick={() => currentGame.play(move.action)}>Play it anyway</button>
        <button class="button primary grow" onclick={() => (unconfirmed = undefined)}>Choose again</button>
      </div>
    </Dialog>
  {/if}
{/if}

<style>
  section {
    flex: none;
    grid-area: turn;
    justify-content: space-evenly;
    gap: 2px;
    padding: var(--turn-panel-padding, 7px 10px);
  }

  .waiting {
    margin: auto;
    text-align: center;
  }

  /* The keypad and the move picker have the same height, so that the layout does not jump. */
  .keys {
    display: flex;
    flex-direction: column;
    gap: var(--keys-gap, 8px);
    height: calc(
      var(--turn-die-size, 50px) + var(--key-rows, 2) * (var(--key-height, 58px) + var(--keys-gap, 8px)) + 6px
    );
  }
</style>

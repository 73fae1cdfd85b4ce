<!--
  Lays out the current game for `PlayScreen`: the header, the score card or the score pad, the status messages, and the
  turn panel or the result. It owns the state that these share: the coach's advice, the chances of winning and the
  selected move.
-->
<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import CompactCard from '../board/CompactCard.svelte';
  import { MoveSelection } from '../board/move-selection.svelte';
  import QueryStatus from '../components/QueryStatus.svelte';
  import { ignoreDoubleTap } from '../components/double-tap';
  import { Query } from '../engine/query.svelte';
  import type { Box, GameView } from '../engine/types';
  import { queues } from '../engine/worker-queue';
  import BackupPanel from '../games/BackupPanel.svelte';
  import { currentGame } from '../state/current-game.svelte';
  import { installation } from '../state/install.svelte';
  import { notices } from '../state/notices.svelte';
  import BoxDialog from './BoxDialog.svelte';
  import GameHeader from './GameHeader.svelte';
  import GameResult from './GameResult.svelte';
  import PlayerDialog from './PlayerDialog.svelte';
  import RollsDialog from './RollsDialog.svelte';
  import ScorePad from './ScorePad.svelte';
  import Standings from './Standings.svelte';
  import StatusMessages from './StatusMessages.svelte';
  import TurnPanel from './TurnPanel.svelte';
  import { Coaching } from './coaching.svelte';
  import { keepScreenAwake } from './wake-lock.svelte';

  let { view }: { view: GameView } = $props();
  /** The open dialog: for a box, or for the player if there is no box. `snapshot` is the state when it was opened. */
  let editing: { seat: number; box: Box | undefined; snapshot: string } | undefined = $state.raw();
  let wantsPad = $state(false);

  const wideScreen = new MediaQuery('(min-width: 760px) and (min-height: 481px)');
  const coaching = new Coaching();
  /** The key of the rules whose table is solved. The chances wait for it, so that two workers do not both solve it. */
  let solvedRules: string | undefined = $state();
  $effect(() => {
    if (coaching.score.reply) solvedRules = view.rules_key;
  });
  const chancesRequest = () => (solvedRules === view.rules_key ? (view.chances ?? undefined) : undefined);
  const chances = new Query('standings', chancesRequest, queues.light, {
    task: 'chances',
    subject: () => `${currentGame.id} ${view.date}`,
  });
  const selection = new MoveSelection(
    () => (view.waits_for ? null : view.turn),
    () => coaching.ranking?.[0]?.action,
  );
  const card = $derived(view.players[view.seat]?.card);
  /** Whether the lower boxes take three rows of the compact card. */
  const isCardLong = $derived(!!card && card.lower.length + card.extra_rows.length > 10);
  const moves = $derived(view.waits_for ? [] : (view.turn?.moves ?? []));
  /** A solo game has no button for leaving the score pad, so it ignores `wantsPad`. */
  const hasChosenPad = $derived(wantsPad && view.players.length > 1);
  const hasPad = $derived(wideScreen.current || hasChosenPad || !view.turn);
  const hasTurnPanel = $derived(!!view.turn && (wideScreen.current || !hasChosenPad || moves.length > 0));
  /** While the player has a move to make, an open box can only be scored with the dice, not edited. */
  const canEdit = (box: Box, seat = view.seat): boolean =>
    !box.open || (box.writable && (seat !== view.seat || moves.length === 0));

  /** An open dialog closes when this changes: when another tab changes the game or, for a box, its card changes. */
  const takeSnapshot = (seat: number, box: Box | undefined): string =>
    JSON.stringify([currentGame.loadCount, box && view.players[seat]?.card]);

  function edit(seat: number, box?: Box): void {
    editing = { seat, box, snapshot: takeSnapshot(seat, box) };
  }

  /** Stops a click from moving the focus to a button, so that Enter still plays the selected move. */
  function keepFocus(event: MouseEvent): void {
    if (event.target instanceof Element && event.target.closest('.board button')) event.preventDefault();
  }

  keepScreenAwake(() => {
    const faces = currentGame.enteredFaces;
    const isInProgress = !!view.turn && (view.is_begun || faces.length > 0);
    return isInProgress ? { view, faces } : undefined;
  });

  $effect.pre(() => {
    if (!editing || editing.snapshot === takeSnapshot(editing.seat, editing.box)) return;
    editing = undefined;
    notices.show({ text: 'The game changed while that sheet was open, so it is closed. Nothing was entered from it.' });
  });
</script>

<svelte:document onmousedown={keepFocus} />

<!-- When the turn panel disappears, the second tap of a double tap would land on whatever replaces it. -->
<div
  class={['board', { over: !view.turn, 'long-card': isCardLong }]}
  aria-busy={currentGame.isBusy}
  {@attach !hasTurnPanel && ignoreDoubleTap}
>
  <GameHeader
    {view}
    expectedFinal={coaching.advice?.expected_final}
    bind:wantsPad
    hasPadToggle={!wideScreen.current && !!view.turn}
  />
  {#if view.turn && view.players.length > 1}
    <Standings {view} chances={chances.reply} onplayer={edit} />
  {/if}
  <div class="cards">
    {#if hasPad}
      <ScorePad {view} {selection} {canEdit} chances={chances.reply} onedit={edit} />
    {:else if card}
      <CompactCard {card} {moves} {selection} {canEdit} onedit={(box) => edit(view.seat, box)} />
    {/if}
    {#if hasPad}<QueryStatus query={chances} label="Working out the chances" />{/if}
  </div>
  <StatusMessages {view} {chances} {hasPad} />
  {#if !view.turn}
    <div class="end stack">
      <GameResult {view} />
      {#if installation.isNeeded && !currentGame.isCopy}<BackupPanel />{/if}
    </div>
  {:else if card && hasTurnPanel}
    <TurnPanel turn={view.turn} bot={view.waits_for} {card} {selection} {coaching} />
    <p class="keyboard-help note">Type 1 to 6 for a die, Enter for the move, Backspace to undo.</p>
  {/if}
</div>

{#if editing?.box}
  <BoxDialog {view} seat={editing.seat} box={editing.box} onclose={() => (editing = undefined)} />
{:else if editing}
  <PlayerDialog {view} seat={editing.seat} onclose={() => (editing = undefined)} />
{:else if currentGame.rollsQuestion?.view === view}
  <RollsDialog seat={currentGame.rollsQuestion.seat} buttons={currentGame.rollsQuestion.buttons} />
{/if}

<style>
  .board {
    display: flex;
    flex-direction: column;
    gap: 4px;
    max-width: 560px;
    height: 100%;
    margin: 0 auto;
    padding: 0 8px 6px;
  }

  .cards {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    grid-area: cards;
    gap: 4px;
    min-height: 100px;
    overflow: auto;
  }

  .end {
    grid-area: turn;
    gap: 8px;
  }

  .keyboard-help {
    display: none;
    grid-area: keyboard-help;
    text-align: center;
  }

  .over {
    height: auto;
  }

  .over .cards {
    flex: none;
    order: 1;
  }

  /* The smallest phones, with the browser's toolbars showing. Every control is still large enough to tap. */
  @media (max-height: 639px) and (max-width: 559px) {
    .board {
      --header-height: 44px;
      --prompt-height: 46px;
      --turn-die-size: 44px;
      --key-height: 44px;
      --keys-gap: 3px;
      --turn-panel-padding: 3px 8px 6px;
      --box-padding: 0;
      gap: 2px;
      padding: 0 6px 3px;
    }
  }

  @media (min-height: 740px) and (max-width: 759px) {
    .board {
      --turn-die-size: 56px;
      --key-height: 78px;
      --prompt-height: 72px;
      gap: 8px;
    }
  }

  /* A long card needs a third row of boxes, so it takes room from the keys. */
  @media (max-height: 839px) and (min-height: 740px) and (max-width: 559px) {
    .long-card {
      --turn-die-size: 50px;
      --key-height: 58px;
      --prompt-height: 58px;
    }
  }

  /* On a shorter screen the keys make one row, and the next best moves are only under "Why?". */
  @media (max-height: 739px) and (max-width: 559px) {
    .long-card {
      --key-rows: 1;
      --key-height: 46px;
      --chips-display: none;
      --box-padding: 0;
      --box-gap: 2px;
    }
  }

  /* A phone in landscape. */
  @media (max-height: 480px) and (min-width: 560px) {
    .board {
      display: grid;
      grid-template: 'header status' auto 'standings turn' auto 'cards turn' 1fr / 1fr 330px;
      gap: 2px 8px;
      max-width: 860px;
    }
  }

  @media (min-width: 760px) and (min-height: 481px) {
    .board {
      --turn-die-size: 60px;
      --key-height: 84px;
      --prompt-height: 72px;
      display: grid;
      grid-template:
        'cards header' auto 'cards standings' auto 'cards turn' auto 'cards status' auto 'cards keyboard-help' 1fr
        / minmax(300px, 1fr) 420px;
      gap: 8px 28px;
      width: fit-content;
      min-width: min(100%, 860px);
      max-width: 100%;
      height: 100%;
      padding: 12px 16px;
    }

    @media (pointer: fine) {
      .keyboard-help {
        display: block;
      }
    }
  }
</style>

<!-- The game in hand: the card or the pad, what was last done, and the dice. -->
<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import Tiles from '../board/Tiles.svelte';
  import { Pick } from '../board/pick.svelte';
  import { lanes } from '../engine/lane';
  import { Question } from '../engine/question.svelte';
  import type { Box, Table } from '../engine/types';
  import Safekeeping from '../games/Safekeeping.svelte';
  import Pending from '../parts/Pending.svelte';
  import { guard } from '../parts/guard';
  import { installation } from '../state/install.svelte';
  import { notices } from '../state/notices.svelte';
  import { table } from '../state/table.svelte';
  import BoxSheet from './BoxSheet.svelte';
  import Dock from './Dock.svelte';
  import Finish from './Finish.svelte';
  import Header from './Header.svelte';
  import Pad from './Pad.svelte';
  import PlayerSheet from './PlayerSheet.svelte';
  import Remarks from './Remarks.svelte';
  import Standings from './Standings.svelte';
  import { Coaching } from './coaching.svelte';
  import { keepScreenAwake } from './wake-lock.svelte';

  let { view }: { view: Table } = $props();
  /** `seen` is what the sheet was opened on. */
  let edited: { seat: number; box: Box | undefined; seen: string } | undefined = $state.raw();
  let wantsPad = $state(false);

  const wide = new MediaQuery('(min-width: 760px) and (min-height: 481px)');
  const coaching = new Coaching();
  /** The rules whose table is solved. The chances wait for that, so that two workers do not solve it at once. */
  let solvedRules: string | undefined = $state();
  $effect(() => {
    if (coaching.score.reply) solvedRules = view.rules_key;
  });
  const chancesRequest = () => (solvedRules === view.rules_key && view.chances) || undefined;
  const chances = new Question('chances', chancesRequest, lanes.light, {
    task: 'chances',
    subject: () => `${table.id} ${view.date}`,
  });
  const pick = new Pick(
    () => (view.waits_for ? null : view.turn),
    () => coaching.ranking?.[0]?.action,
  );
  const card = $derived(view.players[view.seat]?.card);
  const moves = $derived(view.waits_for ? [] : (view.turn?.moves ?? []));
  /** One player has no button to leave the pad by. */
  const hasChosenPad = $derived(wantsPad && view.players.length > 1);
  const hasPad = $derived(wide.current || hasChosenPad || !view.turn);
  const hasDock = $derived(!!view.turn && (wide.current || !hasChosenPad || moves.length > 0));
  /** With the dice in hand, an open box takes them or nothing. */
  const canEdit = (box: Box, seat = view.seat): boolean =>
    !box.open || (box.writable && (seat !== view.seat || moves.length === 0));

  /** A sheet holds until another tab changes the game or, for a box, until anything changes its card. */
  const subject = (seat: number, box: Box | undefined): string =>
    JSON.stringify([table.readings, box && view.players[seat]?.card]);
  const edit = (seat: number, box?: Box): void => void (edited = { seat, box, seen: subject(seat, box) });

  keepScreenAwake(() => view.turn && (view.is_begun || table.taps.length > 0) && [view, table.taps]);

  $effect.pre(() => {
    if (!edited || edited.seen === subject(edited.seat, edited.box)) return;
    edited = undefined;
    notices.show({ text: 'The game changed while that sheet was open, so it is closed. Nothing was entered from it.' });
  });
</script>

<!-- A click leaves the focus where it is, so that Enter still makes the move. -->
<svelte:document
  onmousedown={(it) => it.target instanceof Element && it.target.closest('.board button') && it.preventDefault()}
/>

<!-- When the dock disappears, the second tap of a double tap would land on whatever takes its place. -->
<div class={['board', { over: !view.turn }]} aria-busy={table.isBusy} {@attach !hasDock && guard}>
  <Header {view} expected={coaching.advice?.expected_final} bind:wantsPad hasToggle={!wide.current && !!view.turn} />
  {#if view.turn && view.players.length > 1}
    <Standings {view} chances={chances.reply} onplayer={edit} />
  {/if}
  <div class="cards">
    {#if hasPad}
      <Pad {view} {pick} {canEdit} chances={chances.reply} onedit={edit} />
    {:else if card}
      <Tiles {card} {moves} {pick} {canEdit} onedit={(box) => edit(view.seat, box)} />
    {/if}
    {#if hasPad}<Pending question={chances} label="Working out the chances" />{/if}
  </div>
  <Remarks {view} {chances} {hasPad} />
  {#if !view.turn}
    <div class="end stack">
      <Finish {view} />
      {#if installation.isNeeded && !table.isCopy}<Safekeeping />{/if}
    </div>
  {:else if card && hasDock}
    <Dock turn={view.turn} bot={view.waits_for} {card} {pick} {coaching} />
    <p class="typing note">Type 1 to 6 for a die, Enter for the move, Backspace to undo.</p>
  {/if}
</div>

{#if edited?.box}
  <BoxSheet {view} seat={edited.seat} box={edited.box} onclose={() => (edited = undefined)} />
{:else if edited}
  <PlayerSheet {view} seat={edited.seat} onclose={() => (edited = undefined)} />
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
    grid-area: dock;
    gap: 8px;
  }

  .typing {
    display: none;
    grid-area: typing;
    text-align: center;
  }

  .over {
    height: auto;
  }

  .over .cards {
    flex: none;
    order: 1;
  }

  /* The smallest phones, under their browsers' bars. Every control is still as large as a fingertip. */
  @media (max-height: 639px) and (max-width: 559px) {
    .board {
      --header: 44px;
      --prompt: 46px;
      --tray-die: 44px;
      --key: 44px;
      --keys-gap: 3px;
      --dock-padding: 3px 8px 6px;
      --tile-padding: 0;
      gap: 2px;
      padding: 0 6px 3px;
    }
  }

  @media (min-height: 740px) and (max-width: 759px) {
    .board {
      --tray-die: 56px;
      --key: 78px;
      --prompt: 72px;
      gap: 8px;
    }
  }

  /* A phone on its side. */
  @media (max-height: 480px) and (min-width: 560px) {
    .board {
      display: grid;
      grid-template: 'header said' auto 'standings dock' auto 'cards dock' 1fr / 1fr 330px;
      gap: 2px 8px;
      max-width: 860px;
    }
  }

  @media (min-width: 760px) and (min-height: 481px) {
    .board {
      --tray-die: 60px;
      --key: 84px;
      --prompt: 72px;
      display: grid;
      grid-template:
        'cards header' auto 'cards standings' auto 'cards dock' auto 'cards said' auto 'cards typing' 1fr
        / minmax(300px, 1fr) 420px;
      gap: 8px 28px;
      width: fit-content;
      min-width: min(100%, 860px);
      max-width: 100%;
      height: 100%;
      padding: 12px 16px;
    }

    @media (pointer: fine) {
      .typing {
        display: block;
      }
    }
  }
</style>

<!-- The game in hand: the card or the pad, what was last done, and the dice. -->
<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import Tiles from '../board/Tiles.svelte';
  import { Pick } from '../board/pick.svelte';
  import { lanes } from '../engine/lane';
  import { Question } from '../engine/question.svelte';
  import type { Box, Table } from '../engine/types';
  import Pending from '../parts/Pending.svelte';
  import { soFar } from '../parts/format';
  import { notices } from '../state/notices.svelte';
  import { table } from '../state/table.svelte';
  import BoxSheet from './BoxSheet.svelte';
  import Dock from './Dock.svelte';
  import Finish from './Finish.svelte';
  import Header from './Header.svelte';
  import NewGame from './NewGame.svelte';
  import Pad from './Pad.svelte';
  import PlayerSheet from './PlayerSheet.svelte';
  import Standings from './Standings.svelte';
  import { Coaching } from './coaching.svelte';

  let { view }: { view: Table } = $props();
  /** `seen` is what the sheet was opened on. */
  let edited: { seat: number; box: Box | undefined; seen: string } | undefined = $state.raw();
  let wantsPad = $state(false);
  let isStarting = $state(false);

  const MOST_SAID = 3;
  const wide = new MediaQuery('(min-width: 760px) and (min-height: 481px)');
  const coaching = new Coaching();
  const chances = new Question('chances', () => view.chances ?? undefined, lanes.heavy);
  const pick = new Pick(
    () => (view.waits_for ? null : view.turn),
    () => coaching.ranking?.[0]?.action,
  );
  const card = $derived(view.players[view.seat]?.card);
  const moves = $derived(view.waits_for ? [] : (view.turn?.moves ?? []));
  const said = $derived(view.said.flatMap((part) => ('text' in part && part.kind !== 'line' ? [part.text] : [])));
  const hasPad = $derived(wide.current || wantsPad || !view.turn);
  /** With the dice in hand, an open box takes them or nothing. */
  const canEdit = (box: Box, seat = view.seat): boolean =>
    !box.open || (box.writable && (seat !== view.seat || moves.length === 0));

  /** A sheet holds until another tab changes the game or, for a box, until anything changes its card. */
  const subject = (seat: number, box: Box | undefined): string =>
    JSON.stringify([table.readings, box && view.players[seat]?.card]);
  const edit = (seat: number, box?: Box): void => void (edited = { seat, box, seen: subject(seat, box) });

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

<div class={['board', { over: !view.turn }]} aria-busy={table.isBusy}>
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
  <!-- It keeps its room, so that the boxes above it stay where they are. -->
  <div class="said note" style:min-height="{hasPad ? 0 : view.players.length > 1 ? 36 : 44}px">
    <div class="row">
      <div class="grow" aria-live="polite">
        {#each said.slice(-MOST_SAID) as text, place (place)}<p>{text}</p>{:else}
          {#if table.isCopy}<p>This is a copy, to try moves in.</p>{/if}
        {/each}
      </div>
      {#if view.can_redo}<button class="button bare" onclick={() => table.enter('redo')}>Redo</button>{/if}
    </div>
    {#if chances.reply?.later}
      <p>{chances.reply.later}</p>
    {:else if !hasPad && chances.progress && !chances.isStopped}
      <p>Working out the chances…{soFar(chances.progress)}</p>
    {:else if !view.is_begun && !table.isCopy && view.turns[0] === 1 && view.players.length === 1}
      <button class="button bare" onclick={() => (isStarting = true)}>Add players, or choose the rules</button>
    {/if}
  </div>
  {#if !view.turn}
    <Finish {view} />
  {:else if card && (wide.current || !wantsPad || moves.length > 0)}
    <Dock turn={view.turn} bot={view.waits_for} {card} {pick} {coaching} />
    <p class="typing note">Type 1 to 6 for a die, Enter for the move, Backspace to undo.</p>
  {/if}
</div>

{#if isStarting}
  <NewGame onclose={() => (isStarting = false)} />
{:else if edited?.box}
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

  .said {
    display: grid;
    flex: none;
    grid-area: said;
    place-content: center;
    padding: 0 4px;
    line-height: 1.25;
    text-align: center;
  }

  .said button {
    flex: none;
    color: var(--accent);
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

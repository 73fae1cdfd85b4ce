<!--
  A position in which the user chooses a move, and then sees its grade and the reasons. Drills and reviews use it. If
  `versus` is given, it shows the answer at once and compares the best move with that one.
-->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import QueryStatus from '../components/QueryStatus.svelte';
  import Reasons from '../components/Reasons.svelte';
  import { ignoreDoubleTap } from '../components/double-tap';
  import { Query } from '../engine/query.svelte';
  import type { Move, Request } from '../engine/types';
  import { queues } from '../engine/worker-queue';
  import CompactCard from './CompactCard.svelte';
  import MovePicker from './MovePicker.svelte';
  import { MoveSelection } from './move-selection.svelte';

  interface Props {
    position: Request<'coach'>;
    versus?: string | undefined;
    /** Called with whether the user's move was good enough to pass. */
    onanswer?: (isGood: boolean) => void;
    /** Buttons to show after the answer. */
    children?: Snippet;
  }

  let { position, versus, onanswer, children }: Props = $props();
  let triedAction: string | undefined = $state();

  /** A goal needs the heavy queue. On the light queue, an early position would be judged by score instead. */
  const queue = () => (position.target == null ? queues.light : queues.heavy);
  const positionQuery = new Query('coach', () => position, queue);
  const comparedAction = $derived(triedAction ?? versus);
  const answerQuery = new Query(
    'coach',
    () => (comparedAction ? { ...position, versus: comparedAction, why: true } : undefined),
    queue,
  );
  const selection = new MoveSelection(
    () => positionQuery.reply?.turn,
    () => answerQuery.reply?.ranking[0]?.action,
  );
  const verdict = $derived(triedAction ? answerQuery.reply?.verdict : undefined);

  const instructions = $derived.by(() => {
    const constraint = positionQuery.reply?.turn?.constraint;
    const goal = positionQuery.reply?.goal;
    const sentences: string[] = [];
    if (constraint) sentences.push(constraint);
    if (goal) sentences.push(`The goal: ${goal}.`);
    if (!comparedAction) sentences.push('What would you do?');
    return sentences.join(' ');
  });

  $effect(() => {
    if (verdict) onanswer?.(verdict.is_good);
  });

  /** Answers with a move, or clears the answer. */
  function setAnswer(move: Move | undefined): void {
    triedAction = move?.action;
    selection.reset();
  }
</script>

<QueryStatus query={positionQuery} label="Setting out the position" />
{#if positionQuery.reply?.turn}
  {const card = $derived(positionQuery.reply.card)}
  {const turn = $derived(positionQuery.reply.turn)}
  <CompactCard {card} moves={turn.moves} {selection} />
  <div class="dice-panel">
    <p class="prompt" aria-live="polite">
      <strong>Roll {turn.roll} of {turn.rolls.length}.</strong>
      {verdict?.text ?? instructions}
    </p>
    <MovePicker
      {turn}
      {card}
      {selection}
      ranking={answerQuery.reply?.ranking}
      onmove={comparedAction ? undefined : setAnswer}
    />
  </div>
  <QueryStatus query={answerQuery} label="Working out the reasons" />
  {#if answerQuery.reply}
    <div class="row" {@attach ignoreDoubleTap}>
      {#if triedAction}<button class="button grow" onclick={() => setAnswer(undefined)}> Try again </button>{/if}
      {@render children?.()}
    </div>
    <Reasons reply={answerQuery.reply} />
  {/if}
{/if}

<style>
  .prompt {
    padding-top: 4px;
  }
</style>

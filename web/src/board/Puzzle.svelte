<!-- A position to try. With `versus`, the answer stands there at once, set against that move. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { lanes } from '../engine/lane';
  import { Question } from '../engine/question.svelte';
  import type { Request } from '../engine/types';
  import Pending from '../parts/Pending.svelte';
  import Prose from '../parts/Prose.svelte';
  import { guard } from '../parts/guard';
  import MovePicker from './MovePicker.svelte';
  import Tiles from './Tiles.svelte';
  import { Pick } from './pick.svelte';

  interface Props {
    position: Request<'coach'>;
    versus?: string | undefined;
    /** Hears whether an answer is good enough. */
    onanswer?: (isGood: boolean) => void;
    /** What to do after an answer. */
    children?: Snippet;
  }

  let { position, versus, onanswer, children }: Props = $props();
  let tried: string | undefined = $state();

  /** On the light lane, an early position would be judged for score in place of its goal. */
  const lane = () => (position.target == null ? lanes.light : lanes.heavy);
  const posed = new Question('coach', () => position, lane);
  const against = $derived(tried ?? versus);
  const judged = new Question('coach', () => (against ? { ...position, versus: against, why: true } : undefined), lane);
  const pick = new Pick(
    () => posed.reply?.turn,
    () => judged.reply?.ranking[0]?.action,
  );
  const verdict = $derived(tried ? judged.reply?.verdict : undefined);

  $effect(() => {
    if (verdict) onanswer?.(verdict.is_good);
  });
</script>

<Pending question={posed} label="Setting out the position" />
{#if posed.reply?.turn}
  {const { card, goal } = $derived(posed.reply)}
  {const turn = $derived(posed.reply.turn)}
  <Tiles {card} moves={turn.moves} {pick} />
  <div class="felt">
    <p class="asked" aria-live="polite">
      <strong>Roll {turn.roll} of {turn.rolls.length}.</strong>
      {verdict?.text ??
        [turn.constraint, goal && `The goal: ${goal}.`, !against && 'What would you do?'].filter(Boolean).join(' ')}
    </p>
    <MovePicker
      {turn}
      {card}
      {pick}
      ranking={judged.reply?.ranking}
      onmove={against ? undefined : (move) => ((tried = move.action), pick.forget())}
    />
  </div>
  <Pending question={judged} label="Working out the reasons" />
  {#if judged.reply}
    <div class="row" {@attach guard}>
      {#if tried}<button class="button grow" onclick={() => ((tried = undefined), pick.forget())}>
          Try again
        </button>{/if}
      {@render children?.()}
    </div>
    <Prose words={judged.reply.why} />
  {/if}
{/if}

<style>
  .asked {
    padding-top: 4px;
  }
</style>

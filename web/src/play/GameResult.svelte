<!--
  The result of a finished game: the ranking, each player's luck and skill, and buttons to review, share or play again.
  `GameBoard` shows it in place of the turn panel.
-->
<script lang="ts">
  import { Query } from '../engine/query.svelte';
  import type { GameView, Report } from '../engine/types';
  import { queues } from '../engine/worker-queue';
  import { currentGame } from '../state/current-game.svelte';
  import { shareLink } from '../state/links';
  import { route } from '../state/route.svelte';
  import { formatSigned } from '../util/format';

  let { view }: { view: GameView } = $props();

  const review = new Query('review', () => ({ records: [view.record], brief: true }), queues.light, {
    task: 'review',
  });
  const ranked = $derived(view.players.filter((player) => player.is_present).sort((a, b) => a.place - b.place));
  const highestTotal = $derived(ranked[0]?.card.total || 1);

  /** A game with only scores and no moves cannot separate luck from skill. */
  function luckAndSkill({ mean }: Report): string {
    if (mean.skill_loss === null) return `${formatSigned(mean.final - mean.par)} against par`;
    return `luck ${formatSigned(mean.luck)} · skill ${formatSigned(-mean.skill_loss)}`;
  }

  const againstGoal = (total: number, goal: number): string =>
    total >= goal ? `Made the goal of ${goal}` : `${goal - total} short of the goal of ${goal}`;
</script>

<section class="dice-panel" aria-label="The result">
  <div role="status"><h2>{view.outcome}</h2></div>
  <ol class="stack">
    {#each ranked as { name, place, card } (name)}
      {const report = $derived(review.reply?.players.find((player) => player.name === name))}
      <li class={{ first: place === 1 }}>
        <p class="row">
          <span class="place">{ranked.length > 1 ? place : '★'}</span>
          <span class="grow">
            <b>{name}</b>
            {#if view.goal !== null}<small>{againstGoal(card.total ?? 0, view.goal)}</small>{/if}
            <small>{report && luckAndSkill(report)}&nbsp;</small>
          </span>
          <b class="total">{card.total}</b>
        </p>
        <div class="bar" style:width="{(100 * (card.total ?? 0)) / highestTotal}%"></div>
      </li>
    {/each}
  </ol>
  {#each view.players.filter((player) => !player.is_present) as { name, card } (name)}
    <p class="note left">{name} left the game, with {card.total}.</p>
  {/each}
  <div class="row">
    <a class="button grow" href="#/games/{currentGame.id}">Review</a>
    <button class="button grow" onclick={() => shareLink(view.record)}>Share</button>
  </div>
  <button
    class="button primary"
    onclick={() => currentGame.rematch().then(() => route.replace(`play/${currentGame.id}`))}
  >
    Play again
  </button>
</section>

<style>
  section {
    padding: 20px 16px 16px;
  }

  h2 {
    font-size: 1.45rem;
    text-align: center;
    text-wrap: balance;
  }

  ol {
    padding: 10px 0 14px;
  }

  .left {
    margin: -8px 0 8px;
    text-align: center;
  }

  .place {
    display: grid;
    flex: none;
    place-items: center;
    width: 36px;
    height: 36px;
    border-radius: 50%;
    background: var(--surface);
    font-weight: 700;
  }

  .total {
    font-size: 1.6rem;
  }

  .bar {
    height: 6px;
    margin-top: 4px;
    border-radius: 3px;
    background: var(--border);
    transform-origin: left;
  }

  .first .place,
  .first .bar {
    background: var(--amber);
    color: var(--on-accent);
  }

  .first .total {
    color: var(--amber);
    font-size: 2.4rem;
    line-height: 1;
  }

  @media (prefers-reduced-motion: no-preference) {
    .bar {
      animation: grow 0.9s ease-out;
    }
  }

  @keyframes grow {
    from {
      scale: 0 1;
    }
  }
</style>

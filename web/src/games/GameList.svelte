<script lang="ts">
  import Icon from '../parts/Icon.svelte';
  import OpenFiles from '../parts/OpenFiles.svelte';
  import { backup } from '../state/backup.svelte';
  import { openFiles } from '../state/files';
  import { games } from '../state/games.svelte';
  import { installation } from '../state/install.svelte';
  import GameLine from './GameLine.svelte';
  import Safekeeping from './Safekeeping.svelte';

  const groups = $derived([
    ['Unfinished', games.listed.filter(([, game]) => !game.summary.outcome)],
    ['Finished', games.finished],
    ['Copies', games.copies],
  ] as const);
</script>

<h1>Games</h1>
{#if installation.isNeeded || !backup.isEmpty}<Safekeeping />{/if}
{#if games.listed.length === 0}
  <p>Every game that you play is kept here, on this device, with a review of your luck and your skill.</p>
  <a class="button primary" href="#/play">Play a game</a>
{:else if games.finished.length > 1}
  <a class="button primary" href="#/games/all">Habits and trend</a>
{/if}
{#each groups as [heading, listed] (heading)}
  {#if listed.length > 0}
    <section class="stack">
      <h2>{heading}</h2>
      {#if heading === 'Copies'}<p class="note">
          A link opens a copy, to try moves in. Copies count in no habit or trend.
        </p>{/if}
      <ul class="list">
        {#each listed as [id, game] (id)}
          <li class="row">
            <a class="item grow" href="#/games/{id}">
              <GameLine {game} />
              {#if game.summary.outcome}<Icon name="next" />{/if}
            </a>
            {#if !game.summary.outcome}<a class="button resume" href="#/play/{id}">Resume</a>{/if}
          </li>
        {/each}
      </ul>
    </section>
  {/if}
{/each}
<div class="row wrap">
  <OpenFiles label="Open records" multiple onopen={openFiles} />
  {#if installation.hasOwnStorage}
    <button class="button" onclick={() => backup.paste()}>Paste my games</button>
  {/if}
</div>
<p class="note">A record is one game as a text file. A zip holds all your games and house rules, and opens here too.</p>
{#if games.deleted.length > 0}
  <details>
    <summary>Deleted games</summary>
    <ul class="list">
      {#each games.deleted as [id, game] (id)}
        <li class="item">
          <GameLine {game} />
          <button class="button" onclick={() => games.setDeleted(id, false)}>Restore</button>
        </li>
      {/each}
    </ul>
  </details>
{/if}

<style>
  .button {
    flex-shrink: 0;
  }

  .resume {
    margin-right: 10px;
  }
</style>

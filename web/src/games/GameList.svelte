<!--
  The main view of the games screen. It lists the saved games in groups, and has the controls to import, back up and
  restore them.
-->
<script lang="ts">
  import Icon from '../components/Icon.svelte';
  import OpenFilesButton from '../components/OpenFilesButton.svelte';
  import { backup } from '../state/backup.svelte';
  import { openFiles } from '../state/files';
  import { installation } from '../state/install.svelte';
  import { savedGames } from '../state/saved-games.svelte';
  import BackupPanel from './BackupPanel.svelte';
  import GameSummary from './GameSummary.svelte';

  const groups = $derived([
    { heading: 'Unfinished', entries: savedGames.begun.filter(({ game }) => !game.summary.outcome) },
    { heading: 'Finished', entries: savedGames.finished },
    { heading: 'Copies', entries: savedGames.copies },
  ]);
</script>

<h1>Games</h1>
{#if installation.isNeeded || !backup.isEmpty}<BackupPanel />{/if}
{#if savedGames.begun.length === 0}
  <p>Every game that you play is kept here, on this device, with a review of your luck and your skill.</p>
  <a class="button primary" href="#/play">Play a game</a>
{:else if savedGames.finished.length > 1}
  <a class="button primary" href="#/games/all">Habits and trend</a>
{/if}
{#each groups as { heading, entries } (heading)}
  {#if entries.length > 0}
    <section class="stack">
      <h2>{heading}</h2>
      {#if heading === 'Copies'}<p class="note">
          A link opens a copy, to try moves in. Copies count in no habit or trend.
        </p>{/if}
      <ul class="list">
        {#each entries as { id, game } (id)}
          <li class="row">
            <a class="item grow" href="#/games/{id}">
              <GameSummary {game} />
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
  <OpenFilesButton label="Open records" multiple onopen={openFiles} />
  {#if installation.hasOwnStorage}
    <button class="button" onclick={() => backup.paste()}>Paste my games</button>
  {/if}
</div>
<p class="note">A record is one game as a text file. A zip holds all your games and house rules, and opens here too.</p>
{#if savedGames.deleted.length > 0}
  <details>
    <summary>Deleted games</summary>
    <ul class="list">
      {#each savedGames.deleted as { id, game } (id)}
        <li class="item">
          <GameSummary {game} />
          <button class="button" onclick={() => savedGames.setDeleted(id, false)}>Restore</button>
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

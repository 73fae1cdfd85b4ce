<!--
  The play screen. It opens the game that the URL names (`#/play/ID`) or that a shared link holds (`#/open?...`), and
  shows it in a `GameBoard`. If the engine did not load, it shows the reason instead.
-->
<script lang="ts">
  import { untrack } from 'svelte';
  import { engineFailure } from '../engine/download';
  import { currentGame } from '../state/current-game.svelte';
  import { openLink } from '../state/links';
  import { notices, showError } from '../state/notices.svelte';
  import { route } from '../state/route.svelte';
  import { savedGames } from '../state/saved-games.svelte';
  import { errorSentence } from '../util/format';
  import GameBoard from './GameBoard.svelte';

  let failure: Error | undefined = $state.raw();
  void engineFailure.then((error) => (failure = error));

  const isDeleted = (id: string): boolean => !!savedGames.items.get(id)?.isDeleted;

  /** Chooses the game to show for the id in the URL. Back and Forward keep the current game, unless it is a copy. */
  function chooseGame(idInUrl: string): string | undefined {
    const openId = currentGame.view && !isDeleted(currentGame.id) ? currentGame.id : undefined;
    const current = openId ?? savedGames.lastPlayedId;
    if (!savedGames.items.has(idInUrl) || isDeleted(idInUrl)) return current;
    if (!route.isRevisit || !current || idInUrl === current) return idInUrl;
    if (!savedGames.items.get(current)?.isCopy) return current;
    notices.show({ text: 'You have left the copy. It is kept under Games.' });
    return idInUrl;
  }

  async function openRoute([screen, idInUrl = '']: string[]): Promise<void> {
    // If the engine did not load, the link stays in the URL so that a reload can open it.
    if (screen === 'open' && (await engineFailure)) return;
    const linkedId = screen === 'open' ? await openLink(route.query).catch(showError) : undefined;
    const id = linkedId ?? chooseGame(idInUrl);
    if (linkedId || id !== currentGame.id) await currentGame.open(id);
    // Put the game's id in the URL, so that a reload finds it even if another tab has played a different game.
    if (currentGame.view && route.path[0] === screen) route.replace(`play/${currentGame.id}`);
  }

  $effect(() => {
    const path = route.path;
    untrack(() => void openRoute(path));
  });
</script>

{#if currentGame.view}
  <GameBoard view={currentGame.view} />
{:else if failure}
  <div class="screen">
    <h1>The coach did not start</h1>
    <p role="alert">{errorSentence(failure)} Your games are not affected.</p>
    <button class="button primary" onclick={() => location.reload()}>Reload</button>
  </div>
{:else}
  <h1 class="visually-hidden">Loading</h1>
{/if}

<!-- The view of one saved game on the games screen: its review, and buttons to open, share, save or delete it. -->
<script lang="ts">
  import ScreenTitle from '../components/ScreenTitle.svelte';
  import { downloadGame } from '../state/files';
  import { shareLink } from '../state/links';
  import { route } from '../state/route.svelte';
  import { type SavedGame, savedGames } from '../state/saved-games.svelte';
  import GameSummary from './GameSummary.svelte';
  import Review from './Review.svelte';

  let { id, game }: { id: string; game: SavedGame } = $props();

  function remove(): void {
    void savedGames.setDeleted(id, true);
    route.replace('games');
  }
</script>

<ScreenTitle text="Review" back="games" />
<div class="row">
  <GameSummary {game} />
  <a class="button" href="#/play/{id}">{game.summary.outcome ? 'Card' : 'Resume'}</a>
</div>
<Review records={[game.record]} />
<div class="row wrap">
  <button class="button" onclick={() => shareLink(game.record)}>Share a link</button>
  <button class="button" onclick={() => downloadGame(id, game)}>Save a file</button>
  {#if game.isCopy}<button class="button" onclick={() => savedGames.keepCopy(id)}>Keep as my game</button>{/if}
  <button class="button error" onclick={remove}>Delete</button>
</div>

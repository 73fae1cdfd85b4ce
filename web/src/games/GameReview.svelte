<script lang="ts">
  import Title from '../parts/Title.svelte';
  import { saveGame } from '../state/files';
  import { type Game, games } from '../state/games.svelte';
  import { shareLink } from '../state/links';
  import { route } from '../state/route.svelte';
  import GameLine from './GameLine.svelte';
  import Review from './Review.svelte';

  let { id, game }: { id: string; game: Game } = $props();

  function remove(): void {
    void games.setDeleted(id, true);
    route.replace('games');
  }
</script>

<Title text="Review" back="games" />
<div class="row">
  <GameLine {game} />
  <a class="button" href="#/play/{id}">{game.summary.outcome ? 'Card' : 'Resume'}</a>
</div>
<Review records={[game.record]} />
<div class="row wrap">
  <button class="button" onclick={() => shareLink(game.record)}>Share a link</button>
  <button class="button" onclick={() => saveGame(id, game)}>Save a file</button>
  {#if game.isCopy}<button class="button" onclick={() => games.keep(id)}>Keep as my game</button>{/if}
  <button class="button error" onclick={remove}>Delete</button>
</div>

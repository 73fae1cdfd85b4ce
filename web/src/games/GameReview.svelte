<script lang="ts">
  import Title from '../parts/Title.svelte';
  import { type Game, games } from '../state/games.svelte';
  import { route } from '../state/route.svelte';
  import { saveGame, shareLink } from '../state/sharing';
  import GameLine from './GameLine.svelte';
  import Review from './Review.svelte';

  let { id, game }: { id: string; game: Game } = $props();

  function remove(): void {
    games.setDeleted(id, true);
    route.go('games');
  }
</script>

<Title text="Review" back="games" />
<div class="row">
  <GameLine {game} />
  <a class="button" href="#/play/{id}">{game.summary.outcome ? 'Card' : 'Resume'}</a>
</div>
<Review records={[game.record]} target={game.target} />
<div class="row wrap">
  <button class="button" onclick={() => shareLink(game.record, game.target)}>Share a link</button>
  <button class="button" onclick={() => saveGame(id, game)}>Save a file</button>
  <button class="button error" onclick={remove}>Delete</button>
</div>

<!-- Takes in hand the game that the address names, or that a link holds. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { engineFailure } from '../engine/download';
  import { games } from '../state/games.svelte';
  import { openLink } from '../state/links';
  import { notices, report, sentence } from '../state/notices.svelte';
  import { route } from '../state/route.svelte';
  import { table } from '../state/table.svelte';
  import Board from './Board.svelte';

  let failure: Error | undefined = $state.raw();
  void engineFailure.then((error) => (failure = error));

  const isDeleted = (id: string): boolean => !!games.items.get(id)?.isDeleted;

  /** The game to show for an address. Back and Forward stay with the current game, unless that is a link's copy. */
  function gameFor(named: string): string | undefined {
    const inHand = table.view && !isDeleted(table.id) ? table.id : undefined;
    const current = inHand ?? games.latest;
    if (!games.items.has(named) || isDeleted(named)) return current;
    if (!route.isRevisit || !current || named === current) return named;
    if (!games.items.get(current)?.isCopy) return current;
    notices.show({ text: 'You have left the copy. It is kept under Games.' });
    return named;
  }

  async function follow([screen, named = '']: string[]): Promise<void> {
    // The address stays as it is, for a reload.
    if (screen === 'open' && (await engineFailure)) return;
    const linked = screen === 'open' ? await openLink(route.query).catch(report) : undefined;
    const id = linked ?? gameFor(named);
    if (linked || id !== table.id) await table.open(id);
    // The address names the game, so that a reload finds it whatever another tab has played since.
    if (table.view && route.path[0] === screen) route.replace(`play/${table.id}`);
  }

  $effect(() => {
    const path = route.path;
    untrack(() => void follow(path));
  });
</script>

{#if table.view}
  <Board view={table.view} />
{:else if failure}
  <div class="page">
    <h1>The coach did not start</h1>
    <p role="alert">{sentence(failure)} Your games are not affected.</p>
    <button class="button primary" onclick={() => location.reload()}>Reload</button>
  </div>
{:else}
  <h1 class="spoken">Loading</h1>
{/if}

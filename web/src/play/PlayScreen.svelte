<!-- Takes in hand the game that the address names, or that a link holds. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { games } from '../state/games.svelte';
  import { report } from '../state/notices.svelte';
  import { route } from '../state/route.svelte';
  import { openLink } from '../state/links';
  import { table } from '../state/table.svelte';
  import Board from './Board.svelte';

  async function follow([screen, named]: string[]): Promise<void> {
    const linked = screen === 'open' ? await openLink(route.query).catch(report) : undefined;
    const isAtHand = table.view && !games.items.get(table.id)?.isDeleted;
    const id = linked ?? (games.items.has(named ?? '') ? named : isAtHand ? table.id : games.latest);
    if (linked || id !== table.id) await table.open(id);
    // The address names the game, so that a reload finds it whatever another tab has played since.
    if (route.path[0] === screen) route.replace(`play/${table.id}`);
  }

  $effect(() => {
    const path = route.path;
    untrack(() => void (path.join('/') === `play/${table.id}` && table.view ? undefined : follow(path)));
  });
</script>

{#if table.view}<Board view={table.view} />{:else}<h1 class="spoken">Loading</h1>{/if}

<!--
  A panel that warns if the browser may delete the games, and gives the age of the last backup. Its buttons install the
  web app and save a zip. The list of games and the end of a game show it.
-->
<script lang="ts">
  import { backup } from '../state/backup.svelte';
  import { installation } from '../state/install.svelte';
  import { formatDaysAgo, pluralize } from '../util/format';
  import InstallDialog from './InstallDialog.svelte';

  let isInstalling = $state(false);
  /** The pending copy of the games to the clipboard. It is made on Apple devices, where the app starts empty. */
  let copying: Promise<void> | undefined = $state.raw();

  const backupStatus = $derived.by(() => {
    if (!backup.savedAt) return 'There is no backup yet.';
    const changed = backup.gamesChangedSince;
    const since = changed > 0 ? `, and ${pluralize(changed, 'game')} played since` : '';
    return `Last backup: ${formatDaysAgo(backup.savedAt)}${since}.`;
  });

  function install(): void {
    copying = installation.isApple && !backup.isEmpty ? backup.copy() : undefined;
    isInstalling = !installation.prompt();
  }
</script>

<section class="panel stack" aria-label="Keeping your games">
  <p>
    {#if installation.isNeeded}
      <b>
        {installation.isApple
          ? 'This browser deletes your games after about a week without a visit.'
          : 'This browser may delete your games.'}
      </b>
      Install the app to keep them.
    {/if}
    {#if !backup.isEmpty}{backupStatus}{/if}
  </p>
  <div class="row wrap">
    {#if installation.isNeeded}<button class="button primary" onclick={install}>Install the app</button>{/if}
    {#if !backup.isEmpty}<button class="button" onclick={() => backup.save()}>Save all as a zip</button>{/if}
  </div>
</section>

{#if isInstalling}<InstallDialog {copying} onclose={() => (isInstalling = false)} />{/if}

<!-- How safe the games are, the age of the last backup, and the two ways to keep them. -->
<script lang="ts">
  import { ago, count } from '../parts/format';
  import { backup } from '../state/backup.svelte';
  import { installation } from '../state/install.svelte';
  import InstallSheet from './InstallSheet.svelte';

  let isInstalling = $state(false);
  /** The copy that is on its way to the clipboard, where the installed app will start empty. */
  let copying: Promise<void> | undefined = $state.raw();

  const since = $derived(backup.gamesSince > 0 ? `, and ${count(backup.gamesSince, 'game')} played since` : '');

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
    {#if !backup.isEmpty}{backup.time ? `Last backup: ${ago(backup.time)}${since}.` : 'There is no backup yet.'}{/if}
  </p>
  <div class="row wrap">
    {#if installation.isNeeded}<button class="button primary" onclick={install}>Install the app</button>{/if}
    {#if !backup.isEmpty}<button class="button" onclick={() => backup.save()}>Save all as a zip</button>{/if}
  </div>
</section>

{#if isInstalling}<InstallSheet {copying} onclose={() => (isInstalling = false)} />{/if}

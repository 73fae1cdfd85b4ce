<!--
  Instructions for installing the web app. `BackupPanel` opens it in a browser that has no installation dialog.
  `copying` settles when the games have been copied to the clipboard, or when that has failed.
-->
<script lang="ts">
  import Dialog from '../components/Dialog.svelte';
  import { installation } from '../state/install.svelte';

  let { copying, onclose }: { copying: Promise<void> | undefined; onclose: () => void } = $props();
</script>

<Dialog title="Install the app" {onclose}>
  {#if installation.isApple}
    <ol class="stack">
      <li>
        Tap the browser’s <b>Share</b> button, and then <b>Add to Home Screen</b>. On a Mac, it is <b>Add to Dock</b>.
      </li>
      <li>Open the new app, and play there from now on.</li>
      {#if copying}
        {#await copying then}
          <li>In the app, tap <b>Paste my games</b>. They are on the clipboard now, and they stay here too.</li>
        {:catch}
          <li>The app starts empty. Tap <b>Save all as a zip</b> here, and <b>Open records</b> there.</li>
        {/await}
      {/if}
    </ol>
  {:else}
    <p>In the browser’s menu, choose <b>Install</b> or <b>Add to Home screen</b>. Your games come with the app.</p>
    <p>
      If the menu has neither, allow this site to keep its storage when the browser asks, or save a zip now and then.
    </p>
  {/if}
  <button class="button primary" onclick={onclose}>Done</button>
</Dialog>

<style>
  ol {
    padding-left: 1.6em;
    list-style: decimal;
  }
</style>

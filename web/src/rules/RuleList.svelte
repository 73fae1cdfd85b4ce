<!--
  The main view of the rules screen. It lists the house rules, the presets and the deleted sets, and has buttons to
  create or import a set.
-->
<script lang="ts">
  import { onMount } from 'svelte';
  import Icon from '../components/Icon.svelte';
  import OpenFilesButton from '../components/OpenFilesButton.svelte';
  import { openRuleFile } from '../state/files';
  import { route } from '../state/route.svelte';
  import { type RuleSet, ruleSets } from '../state/rule-sets.svelte';

  const show = (id: string): void => route.go(`rules/${id}`);

  // Returning to the list discards a draft that was never changed.
  onMount(() => {
    ruleSets.draft = undefined;
  });
</script>

{#snippet list(sets: RuleSet[])}
  <div class="list">
    {#each sets as { id, name, description } (id)}
      <a class="item" href="#/rules/{id}">
        <span class="grow"><b>{name}</b><small>{description}</small></span>
        <Icon name="next" />
      </a>
    {/each}
  </div>
{/snippet}

<h1>Rules</h1>
<a class="button primary" href="#/rules/compare">What is a rule worth?</a>
<section class="stack">
  <h2>House rules</h2>
  {#if ruleSets.houseRules.length > 0}{@render list(ruleSets.houseRules)}{/if}
  <div class="row wrap">
    <button class="button" onclick={() => ruleSets.startDraft({}, 'house').then(show)}>Make your own</button>
    <OpenFilesButton label="Open a rule file" onopen={([file]) => file && openRuleFile(file).then(show)} />
  </div>
</section>
<section class="stack">
  <h2>Presets</h2>
  {@render list(ruleSets.presets)}
</section>
{#if ruleSets.deleted.length > 0}
  <details>
    <summary>Deleted rules</summary>
    <ul class="list">
      {#each ruleSets.deleted as [id, { name }] (id)}
        <li class="item">
          <b class="grow">{name}</b>
          <button class="button" onclick={() => ruleSets.undelete(id)}>Restore</button>
        </li>
      {/each}
    </ul>
  </details>
{/if}

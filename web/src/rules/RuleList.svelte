<script lang="ts">
  import { onMount } from 'svelte';
  import Icon from '../parts/Icon.svelte';
  import OpenFiles from '../parts/OpenFiles.svelte';
  import { route } from '../state/route.svelte';
  import { type RuleSet, ruleSets } from '../state/rule-sets.svelte';
  import { openRules } from '../state/files';

  const show = (id: string): void => route.go(`rules/${id}`);

  onMount(() => void (ruleSets.draft = undefined));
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
  {#if ruleSets.own.length > 0}{@render list(ruleSets.own)}{/if}
  <div class="row wrap">
    <button class="button" onclick={() => ruleSets.begin({}, 'house').then(show)}>Make your own</button>
    <OpenFiles label="Open a rule file" onopen={([file]) => file && openRules(file).then(show)} />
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

<!--
  The view of one rule set on the rules screen. It describes the rules in words and, for house rules, shows the form
  that edits them.
-->
<script lang="ts">
  import QueryStatus from '../components/QueryStatus.svelte';
  import ScreenTitle from '../components/ScreenTitle.svelte';
  import { Query } from '../engine/query.svelte';
  import { queues } from '../engine/worker-queue';
  import NewGameDialog from '../play/NewGameDialog.svelte';
  import { download } from '../state/files';
  import { route } from '../state/route.svelte';
  import { type RuleSet, ruleSets } from '../state/rule-sets.svelte';
  import RuleForm from './RuleForm.svelte';

  let { set }: { set: RuleSet } = $props();
  let isNewGameOpen = $state(false);

  const form = new Query('form', () => set.stated, queues.instant);
  const isHouseRules = $derived(!ruleSets.presets.includes(set));

  async function copyAsHouseRules(): Promise<void> {
    const id = await ruleSets.startDraft(set.stated, `my ${set.name}`);
    route.go(`rules/${id}`);
  }

  function remove(): void {
    void ruleSets.delete(set.id);
    route.replace('rules');
  }
</script>

{#snippet terms(heading: string, pairs: [string, string][])}
  <section class="stack">
    <h2>{heading}</h2>
    <dl class="panel stack">
      {#each pairs as [term, text], index (index)}
        <div>
          <dt><b>{term}</b></dt>
          <dd>{text}</dd>
        </div>
      {/each}
    </dl>
  </section>
{/snippet}

<ScreenTitle text={set.name} back="rules" />
{#if set.description}<p>{set.description}</p>{/if}
<div class="row wrap">
  <button class="button primary" onclick={() => (isNewGameOpen = true)}>Play</button>
  <a class="button" href="#/rules/compare/{set.id}">Compare</a>
  {#if !isHouseRules}<button class="button" onclick={copyAsHouseRules}>Change</button>{/if}
</div>
{#if form.reply?.assumed_reels}
  <p class="note">
    To enter your own reels, {isHouseRules ? '' : 'tap Change and '}count their pictures at the end of the form.
  </p>{/if}
{#if isHouseRules}<RuleForm {set} fields={form.reply?.fields} />{/if}
<QueryStatus query={form} label="Reading the rules" />
{#if form.reply}
  {const { rule_summaries, boxes, toml } = $derived(form.reply)}
  {@render terms('In words', rule_summaries)}
  {@render terms('The boxes', boxes)}
  <div class="row wrap">
    <button class="button" onclick={() => download(`${set.name}.toml`, toml)}>Save the rule file</button>
    {#if isHouseRules}<button class="button error" onclick={remove}>Delete</button>{/if}
  </div>
{/if}

{#if isNewGameOpen}<NewGameDialog rules={set.id} onclose={() => (isNewGameOpen = false)} />{/if}

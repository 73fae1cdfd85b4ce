<!-- One rule set: in words and, if it is the user's own, as a form. -->
<script lang="ts">
  import { lanes } from '../engine/lane';
  import { Question } from '../engine/question.svelte';
  import Pending from '../parts/Pending.svelte';
  import Title from '../parts/Title.svelte';
  import NewGame from '../play/NewGame.svelte';
  import { route } from '../state/route.svelte';
  import { type RuleSet, ruleSets } from '../state/rule-sets.svelte';
  import { download } from '../state/files';
  import RuleForm from './RuleForm.svelte';

  let { set }: { set: RuleSet } = $props();
  let isStarting = $state(false);

  const form = new Question('form', () => set.stated, lanes.table);
  const isOwn = $derived(!ruleSets.presets.includes(set));
  const adapt = async (): Promise<void> => route.go(`rules/${await ruleSets.begin(set.stated, `my ${set.name}`)}`);

  function remove(): void {
    void ruleSets.delete(set.id);
    route.replace('rules');
  }
</script>

{#snippet terms(heading: string, pairs: [string, string][])}
  <section class="stack">
    <h2>{heading}</h2>
    <dl class="panel stack">
      {#each pairs as [term, text], place (place)}
        <div>
          <dt><b>{term}</b></dt>
          <dd>{text}</dd>
        </div>
      {/each}
    </dl>
  </section>
{/snippet}

<Title text={set.name} back="rules" />
{#if set.description}<p>{set.description}</p>{/if}
<div class="row wrap">
  <button class="button primary" onclick={() => (isStarting = true)}>Play</button>
  <a class="button" href="#/rules/compare/{set.id}">Compare</a>
  {#if !isOwn}<button class="button" onclick={adapt}>Change</button>{/if}
</div>
{#if form.reply?.assumed_reels}
  <p class="note">
    To enter your own reels, {isOwn ? '' : 'tap Change and '}count their pictures at the end of the form.
  </p>{/if}
{#if isOwn}<RuleForm {set} fields={form.reply?.fields} />{/if}
<Pending question={form} label="Reading the rules" />
{#if form.reply}
  {const { provisions, boxes, toml } = $derived(form.reply)}
  {@render terms('In words', provisions)}
  {@render terms('The boxes', boxes)}
  <div class="row wrap">
    <button class="button" onclick={() => download(`${set.name}.toml`, toml)}>Save the rule file</button>
    {#if isOwn}<button class="button error" onclick={remove}>Delete</button>{/if}
  </div>
{/if}

{#if isStarting}<NewGame rules={set.id} onclose={() => (isStarting = false)} />{/if}

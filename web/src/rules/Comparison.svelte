<!--
  Compares two rule sets, and lists the kinds of position in which the best move differs. It asks for the expected
  scores first, and shows them while the rest is computed.
-->
<script lang="ts">
  import ExampleDialog from '../board/ExampleDialog.svelte';
  import EngineText from '../components/EngineText.svelte';
  import Icon from '../components/Icon.svelte';
  import QueryStatus from '../components/QueryStatus.svelte';
  import { Query } from '../engine/query.svelte';
  import type { Reply } from '../engine/types';
  import { queues } from '../engine/worker-queue';
  import { type RuleSet, rulesText } from '../state/rule-sets.svelte';
  import { capitalize } from '../util/format';

  let { first, second }: { first: RuleSet; second: RuleSet } = $props();
  let shown: Reply<'compare'>['kinds'][number] | undefined = $state.raw();

  const request = $derived({ sets: [first, second].map(rulesText), brief: true, text: true });
  const scores = new Query('compare', () => ({ ...request, scores_only: true }), queues.heavy, { task: 'compare' });
  const whole = new Query('compare', () => scores.reply && request, queues.heavy, { task: 'compare' });
  const reply = $derived(whole.reply ?? scores.reply);
</script>

<QueryStatus query={scores} label="Solving both" />
<QueryStatus query={whole} label="Finding where play differs" />
{#if reply}
  <div class="panel stack"><EngineText blocks={reply.text} /></div>
  {#if reply.kinds.length > 0}
    <h2>Where the best move changes</h2>
    <div class="list">
      {#each reply.kinds as kind (kind.text)}
        <button class="item" disabled={!kind.example} onclick={() => (shown = kind)}>
          <span class="grow">{kind.text}<small>{capitalize(kind.effect)}</small></span>
          {#if kind.example}<Icon name="next" />{/if}
        </button>
      {/each}
    </div>
  {/if}
{/if}

{#if shown?.example}
  <ExampleDialog
    title="Under {second.name}"
    text={shown.text}
    rules={second.stated}
    position={shown.example}
    versus={shown.example.habit}
    onclose={() => (shown = undefined)}
  />
{/if}

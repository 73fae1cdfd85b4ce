<!-- A name or a number, which is saved with each keystroke. While what is typed is refused, the earlier value holds. -->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { sentence } from '../state/notices.svelte';

  interface Props {
    label: string;
    value: string;
    attributes: HTMLInputAttributes;
    /** What to say when the field is blank, or the browser finds it invalid. */
    remedy: string;
    onchange: (value: string) => Promise<void>;
  }

  let { label, value, attributes, remedy, onchange }: Props = $props();
  let refusal = $state('');
  let input: HTMLInputElement;
  /** The value from before the typing began, once a key has been typed. */
  let earlier: string | undefined;
  let keystrokes = 0;

  // The answer to one keystroke must not replace what has been typed since.
  $effect(() => {
    const saved = value;
    if (earlier === undefined) input.value = saved;
  });

  async function save(): Promise<void> {
    const keystroke = ++keystrokes;
    const fallback = (earlier ??= value);
    const change = onchange;
    refusal = '';
    try {
      if (!input.validity.valid || !input.value.trim()) throw new Error(remedy);
      await change(input.type === 'number' ? String(input.valueAsNumber) : input.value);
    } catch (error) {
      if (keystroke !== keystrokes) return;
      // A field is often empty for a moment, on the way to its new value.
      if (input?.value !== '') refusal = sentence(error);
      await change(fallback);
    }
  }

  function leave(): void {
    if (input?.value === '') refusal = sentence(remedy);
    if (!refusal) earlier = undefined;
  }
</script>

<label class="item">
  <span class={{ grow: attributes.type === 'number' }}>{label}</span>
  <input bind:this={input} required {...attributes} oninput={save} onblur={leave} />
</label>
{#if refusal}<p class="item error" role="alert">{refusal}</p>{/if}

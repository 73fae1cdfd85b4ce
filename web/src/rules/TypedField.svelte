<!--
  A text or number field of `RuleForm`, which saves on each keystroke. While the typed value is invalid, the value from
  before the typing is saved instead.
-->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { errorSentence } from '../util/format';

  interface Props {
    label: string;
    value: string;
    attributes: HTMLInputAttributes;
    /** The error to show when the field is blank, or the browser finds it invalid. */
    invalidMessage: string;
    onchange: (value: string) => Promise<void>;
  }

  let { label, value, attributes, invalidMessage, onchange }: Props = $props();
  let errorText = $state('');
  let input: HTMLInputElement;
  /** The value from before the typing began, or `undefined` while the user is not typing. */
  let valueBeforeTyping: string | undefined;
  let keystrokes = 0;

  // Show the saved value only while the user is not typing, so that a late save cannot overwrite newer keystrokes.
  $effect(() => {
    const saved = value;
    if (valueBeforeTyping === undefined) input.value = saved;
  });

  async function save(): Promise<void> {
    const keystroke = ++keystrokes;
    valueBeforeTyping ??= value;
    const fallback = valueBeforeTyping;
    const change = onchange;
    errorText = '';
    try {
      if (!input.validity.valid || !input.value.trim()) throw new Error(invalidMessage);
      await change(input.type === 'number' ? String(input.valueAsNumber) : input.value);
    } catch (error) {
      if (keystroke !== keystrokes) return;
      // A field is often empty for a moment during typing, so that shows no error yet.
      if (input?.value !== '') errorText = errorSentence(error);
      await change(fallback);
    }
  }

  function finishTyping(): void {
    if (input?.value === '') errorText = errorSentence(invalidMessage);
    if (!errorText) valueBeforeTyping = undefined;
  }
</script>

<label class="item">
  <span class={{ grow: attributes.type === 'number' }}>{label}</span>
  <input bind:this={input} required {...attributes} oninput={save} onblur={finishTyping} />
</label>
{#if errorText}<p class="item error" role="alert">{errorText}</p>{/if}

<!-- A position that shows a point, with the best move set against another. -->
<script lang="ts">
  import type { Request, StatedRules } from '../engine/types';
  import Sheet from '../parts/Sheet.svelte';
  import Puzzle from './Puzzle.svelte';

  interface Props {
    title: string;
    text: string;
    rules: StatedRules;
    at: Request<'coach'>;
    versus: string;
    onclose: () => void;
  }

  let { title, text, rules, at, versus, onclose }: Props = $props();
  const { card, dice, spin, held, rolls_left, extra_spin } = $derived(at);
</script>

<Sheet {title} {onclose}>
  <p class="note">{text}</p>
  <Puzzle position={{ ...rules, card, dice, spin, held, rolls_left, extra_spin }} {versus} />
</Sheet>

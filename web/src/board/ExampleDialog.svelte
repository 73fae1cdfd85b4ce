<!--
  A dialog with an example position, in which the best move is compared with the move `versus`. `Tips` and `Compare`
  open it.
-->
<script lang="ts">
  import Dialog from '../components/Dialog.svelte';
  import type { Request, StatedRules } from '../engine/types';
  import Puzzle from './Puzzle.svelte';

  interface Props {
    title: string;
    text: string;
    rules: StatedRules;
    position: Request<'coach'>;
    versus: string;
    onclose: () => void;
  }

  let { title, text, rules, position, versus, onclose }: Props = $props();
  const { card, dice, spin, held, rolls_left, extra_spin } = $derived(position);
</script>

<Dialog {title} {onclose}>
  <p class="note">{text}</p>
  <Puzzle position={{ ...rules, card, dice, spin, held, rolls_left, extra_spin }} {versus} />
</Dialog>

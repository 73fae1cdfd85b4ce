<!-- A button that opens the browser's file chooser, and passes the chosen files to `onopen`. -->
<script lang="ts">
  let { label, multiple, onopen }: { label: string; multiple?: boolean; onopen: (files: File[]) => unknown } = $props();
  let input: HTMLInputElement;

  function open(): unknown {
    const files = [...(input.files ?? [])];
    // Clear the input, so that choosing the same file again fires another event.
    input.value = '';
    return onopen(files);
  }
</script>

<button class="button" onclick={() => input.click()}>{label}</button>
<input bind:this={input} type="file" {multiple} hidden onchange={open} />

<script lang="ts">
  let { label, multiple, onopen }: { label: string; multiple?: boolean; onopen: (files: File[]) => unknown } = $props();
  let input: HTMLInputElement;

  function open(): unknown {
    const files = [...(input.files ?? [])];
    // The same file may be chosen again.
    input.value = '';
    return onopen(files);
  }
</script>

<button class="button" onclick={() => input.click()}>{label}</button>
<input bind:this={input} type="file" {multiple} hidden onchange={open} />

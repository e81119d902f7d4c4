<script lang="ts">
  import type { RawField } from '../../lib/backend';

  interface Props {
    hex: string;
    field?: RawField;
    onpick: (offset: number) => void;
  }

  const { hex, field, onpick }: Props = $props();

  const BYTES_A_LINE = 16;

  const lines = $derived((hex.replace(/\s/g, '').match(/.{1,32}/g) ?? []).map((line) => line.match(/../g) ?? []));
  const isMarked = (offset: number) => !!field && offset >= field.offset && offset < field.offset + field.size;

  function revealMarked(element: HTMLElement) {
    if (field) element.children[Math.floor(field.offset / BYTES_A_LINE)]?.scrollIntoView({ block: 'nearest' });
  }
</script>

<!-- It scrolls, so the keyboard must be able to reach it. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="hex mono" role="group" aria-label="Bytes of the report" tabindex="0" {@attach revealMarked}>
  {#each lines as bytes, line (line)}
    <div>
      <span class="offset muted">{(line * BYTES_A_LINE).toString(16).padStart(3, '0')}</span>
      {#each bytes as byte, column (column)}
        {const offset = $derived(line * BYTES_A_LINE + column)}
        <span
          role="presentation"
          class={['byte', { marked: isMarked(offset), muted: byte === '00' }]}
          onclick={() => onpick(offset)}
        >
          {byte}
        </span>
      {/each}
    </div>
  {/each}
</div>

<style>
  .hex {
    flex: 0 1 auto;
    padding: 4px 10px;
    overflow: auto;
    outline-offset: -2px;
  }
  .hex div {
    display: flex;
    line-height: 18px;
  }
  .offset {
    margin-right: 4px;
  }
  .byte {
    padding: 0 2px;
    cursor: pointer;
  }
  .byte:nth-child(4n + 2) {
    padding-left: 6px;
  }
  .marked {
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 600;
  }
</style>

<script lang="ts">
  import type { RawField } from '../../lib/backend';
  import { holdsByte } from './bytes';

  interface Props {
    hex: string;
    field?: RawField;
    onpick: (offset: number) => void;
  }

  const { hex, field, onpick }: Props = $props();

  const WIDTH_FOR_16_BYTES = 340;

  let width = $state(WIDTH_FOR_16_BYTES);

  const perLine = $derived(width < WIDTH_FOR_16_BYTES ? 8 : 16);
  const all = $derived(hex.match(/../g) ?? []);
  const lines = $derived(
    Array.from({ length: all.length / perLine }, (_, line) => all.slice(line * perLine, (line + 1) * perLine)),
  );
  const isMarked = (offset: number) => !!field && holdsByte(field, offset);

  function revealMarked(element: HTMLElement) {
    // Where both parts do not fit, the later call wins.
    for (const offset of [field?.top_byte_offset ?? [], field?.offset ?? []].flat()) {
      element.children[Math.floor(offset / perLine)]?.scrollIntoView({ block: 'nearest' });
    }
  }
</script>

<!-- It scrolls, so the keyboard must be able to reach it. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  class="hex mono"
  role="group"
  aria-label="Bytes of the report"
  tabindex="0"
  bind:offsetWidth={width}
  {@attach revealMarked}
>
  {#each lines as bytes, line (line)}
    <div>
      <span class="offset muted">{(line * perLine).toString(16).padStart(3, '0')}</span>
      {#each bytes as byte, column (column)}
        {const offset = $derived(line * perLine + column)}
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
    flex: 0 1 345px;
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

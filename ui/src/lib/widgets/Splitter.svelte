<script lang="ts">
  import { drag } from '../drag';
  import { clamp } from '../numbers';

  interface Props {
    label: string;
    /** Where the panel that this resizes lies. */
    panel: 'left' | 'right' | 'below';
    size: number;
    min: number;
    max: number;
  }

  let { label, panel, size = $bindable(), min, max }: Props = $props();
  const sign = $derived(panel === 'left' ? 1 : -1);

  function onpointerdown(event: PointerEvent) {
    const start = clamp(size, min, max);
    drag(event, { move: ({ dx, dy }) => (size = clamp(start + sign * (panel === 'below' ? dy : dx), min, max)) });
  }

  function onkeydown(event: KeyboardEvent) {
    const step = { ArrowLeft: -16, ArrowUp: -16, ArrowRight: 16, ArrowDown: 16 }[event.key];
    if (!step) return;
    event.preventDefault();
    size = clamp(size + sign * step, min, max);
  }
</script>

<!-- A separator that takes focus is a control in ARIA, which these two checks do not know. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-orientation={panel === 'below' ? 'horizontal' : 'vertical'}
  aria-valuenow={Math.round(size)}
  aria-valuemin={min}
  aria-valuemax={Math.round(max)}
  {onpointerdown}
  {onkeydown}
></div>

<style>
  div {
    position: relative;
    z-index: 3;
    flex: 0 0 1px;
    background: var(--border);
    cursor: col-resize;
    outline: 0;
    touch-action: none;
  }
  div[aria-orientation='horizontal'] {
    cursor: row-resize;
  }
  div::after {
    position: absolute;
    inset: -3px;
    content: '';
  }
  div:is(:hover, :active, :focus-visible) {
    background: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>

<script lang="ts">
  /** With no `fraction` the bar only shows that work goes on. */
  const { label, fraction }: { label: string; fraction?: number | null } = $props();
  const percent = $derived(fraction == null ? undefined : Math.round(100 * fraction));
</script>

<div class="progress" role="progressbar" aria-label={label} aria-valuenow={percent}>
  <div class={{ endless: percent === undefined }} style:width="{percent ?? 30}%"></div>
</div>

<style>
  .progress {
    flex: none;
    width: var(--width, 160px);
    height: 3px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--grid);
  }
  .progress div {
    height: 100%;
    background: var(--accent);
    transition: width 0.15s;
  }
  .endless {
    animation: slide 1.2s ease-in-out infinite;
  }
  @keyframes slide {
    from {
      transform: translateX(-100%);
    }
    to {
      transform: translateX(340%);
    }
  }
</style>

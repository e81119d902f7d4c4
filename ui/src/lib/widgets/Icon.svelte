<script lang="ts">
  import { icons, type IconName } from './icons';

  const { name, size = 14 }: { name: IconName; size?: number } = $props();
  const solid = $derived(name === 'record' || name === 'stop' || name === 'play');
</script>

<svg class={{ solid, large: size > 20 }} width={size} height={size} viewBox="0 0 16 16" aria-hidden="true">
  <path d={icons[name]} />
</svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 1.4;
  }
  .solid {
    fill: currentColor;
  }
  .large {
    stroke-width: 0.9;
  }
</style>
